package vm

import (
	"maps"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// sources returns the text of each file that has been compiled, and their paths in order.
func (p *Program) sources() (paths []string, sources map[string]string) {
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	sources = map[string]string{}
	for path, f := range p.files {
		sources[path] = f.source
	}
	return slices.Sorted(maps.Keys(sources)), sources
}

// Mentions returns where each string and each name of a field stands in the compiled files.
func (p *Program) Mentions() map[string][]Position {
	mentions := map[string][]Position{}
	paths, sources := p.sources()
	for _, path := range paths {
		for _, word := range syntax.Words(sources[path]) {
			mentions[word.Value] = append(mentions[word.Value], Position{path, word.Line})
		}
	}
	return mentions
}

var identifier = regexp.MustCompile(`\w+`)

// Locate finds the constructor that is most like a table, and in it the first
// field that a complaint names. It gives the zero Position if none is like it.
func (p *Program) Locate(t *lua.LTable, complaint string) (at Position) {
	var best *syntax.Table
	paths, sources := p.sources()
	most := 0
	for _, path := range paths {
		for _, written := range syntax.Tables(sources[path]) {
			if score := likeness(written, t); score > most {
				best, most, at = written, score, Position{path, written.Line}
			}
		}
	}
	if best == nil {
		return at
	}
	for _, word := range identifier.FindAllString(complaint, -1) {
		for _, field := range best.Fields {
			if field.Key == syntax.String(word) {
				return Position{at.File, field.FirstLine}
			}
		}
	}
	return at
}

// likeness counts what a constructor and a value agree on. It is below 0 if they disagree on anything.
func likeness(written syntax.Expression, value lua.LValue) (score int) {
	var literal lua.LValue
	switch e := written.(type) {
	case syntax.String:
		literal = lua.LString(e)
	case syntax.Number:
		literal = lua.LNumber(e)
	case syntax.Bool:
		literal = lua.LBool(e)
	case *syntax.Table:
		return tableLikeness(e, value)
	default:
		return 0
	}
	if literal != value {
		return -1
	}
	return 1
}

func tableLikeness(written *syntax.Table, value lua.LValue) (score int) {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return -1
	}
	items := 0
	for _, field := range written.Fields {
		var item lua.LValue
		if name, named := field.Key.(syntax.String); named {
			item = t.RawGetString(string(name))
		} else if field.Key == nil {
			items++
			item = t.RawGetInt(items)
		} else {
			continue
		}
		inner := likeness(field.Value, item)
		if inner < 0 {
			return -1
		}
		if item != lua.LNil {
			score += 1 + inner
		}
	}
	return score
}
