package text

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

const (
	maxDepth  = 16
	maxValues = 64
	// A template costs fillInstructions, and one more for so many bytes.
	fillInstructions, bytesPerInstruction = 20, 8
)

// Make is moonhall.text.
func (r *Reader) Make(L *lua.LState) int {
	t := r.Template(L, 1, "moonhall.text")
	if r.IsCut(t.shown) {
		L.RaiseError("the text %s", CutComplaint)
	}
	L.Push(r.World.Sandbox.NewUserData(t, metatable))
	return 1
}

// Template reads a function's argument at an index, and the table of values after it if there is one.
func (r *Reader) Template(L *lua.LState, index int, function string) Text {
	given, args := L.Get(index), L.Get(index+1)
	if t, ok := From(given); ok && args == lua.LNil {
		return t
	}
	template, ok := world.String(given)
	values, isTable := args.(*lua.LTable)
	if !ok || args != lua.LNil && (!isTable || r.World.Player(args) != nil) || L.Get(index+2) != lua.LNil {
		L.RaiseError(`%s takes a string, and perhaps a table of its values: "{who} takes {n}", { who = p, n = 3 }`, function)
	}
	t := Plain(template).Listed()
	if isTable {
		t = r.fill(L, template, values)
	}
	if r.mayBeAPlayers(template) {
		return Verbatim(t.shown)
	}
	if r.Watcher != nil {
		r.note(template, r.World.Sandbox.Where(L))
	}
	return t
}

func (r *Reader) fill(L *lua.LState, template string, values *lua.LTable) Text {
	b := builders.Get().(*builder)
	defer b.release()
	b.world, b.recipe = r.World, beginRecipe(b.recipe, template)
	b.filled = lang.AppendFilled(b.filled, lang.English, template, func(name string) (string, bool) {
		value := values.RawGetString(name)
		if b.err != nil || value == lua.LNil && !r.needsEveryValue(template) {
			return "", false
		}
		if r.Watcher != nil {
			r.notePlain(L, name, value)
		}
		return b.fill(name, value), true
	})
	r.World.Must(L, b.err)
	shown := template // which then still counts as written by the rules
	if strings.IndexByte(template, '}') >= 0 {
		shown = string(b.filled)
	}
	r.World.Sandbox.Charge(L, fillInstructions+(len(shown)+len(b.recipe))/bytesPerInstruction)
	return Text{shown: shown, recipe: string(append(b.recipe, '}')), listed: true, depth: b.depth + 1}
}

// notePlain tells of the plain strings in a template's value.
func (r *Reader) notePlain(L *lua.LState, name string, value lua.LValue) {
	items := []lua.LValue{value}
	if value.Type() == lua.LTTable {
		items, _ = r.World.List("", value) // the builder refuses what is no list
	}
	for _, item := range items {
		if words, isString := item.(lua.LString); isString && r.World.Sandbox.Wrote(string(words)) {
			r.Watcher.Filled(name, string(words), r.World.Sandbox.Where(L))
		}
	}
}

// needsEveryValue is false of a template that the rules have put together, whose braces may be a player's.
func (r *Reader) needsEveryValue(template string) bool {
	switch r.Mode {
	case ReplayOfFailure:
		return true
	case ReplayOfSuccess:
		// Stored games went on past any missing value once a player had sent a brace.
		if r.typedBrace || slices.ContainsFunc(r.World.Players, func(p world.Player) bool { return strings.Contains(p.Name, "{") }) {
			return false
		}
	}
	return r.World.Sandbox.Wrote(template)
}

// builder gathers the values of one template.
type builder struct {
	world          *world.World
	recipe, filled []byte
	names, shown   []string
	bytes          int
	depth          uint8
	err            error
}

var builders = sync.Pool{New: func() any { return new(builder) }}

func (b *builder) release() {
	clear(b.names)
	clear(b.shown)
	*b = builder{recipe: b.recipe[:0], filled: b.filled[:0], names: b.names[:0], shown: b.shown[:0]}
	if cap(b.recipe)+cap(b.filled) <= 64<<10 {
		builders.Put(b)
	}
}

func (b *builder) fill(name string, value lua.LValue) string {
	index := slices.Index(b.names, name)
	if index < 0 {
		index = len(b.names)
		if index > 0 {
			b.recipe = append(b.recipe, ',')
		}
		b.recipe = append(wire.AppendString(b.recipe, name), ':')
		b.names, b.shown = append(b.names, name), append(b.shown, b.add(name, value, false))
	}
	b.bytes += len(b.shown[index])
	if b.tooLong() {
		b.err = errors.New("this text is more than a step can send")
	}
	return b.shown[index]
}

func (b *builder) tooLong() bool {
	return b.bytes+len(b.recipe) > max(b.world.Limits.StepBytes, 1<<16) || len(b.names) > maxValues
}

// add writes a value into the recipe, and returns how it reads.
func (b *builder) add(name string, value lua.LValue, inList bool) string {
	if player := b.world.Player(value); player != nil {
		b.recipe = wire.AppendString(b.recipe, player.Name)
		return player.Name
	}
	if words, ok := world.String(value); ok {
		number, isNumber := value.(lua.LNumber)
		if isNumber && math.Abs(float64(number)) < 1e14 && float64(number) == math.Trunc(float64(number)) {
			b.recipe = wire.AppendNumber(b.recipe, float64(number))
		} else {
			b.recipe = wire.AppendString(b.recipe, words)
		}
		return words
	}
	if t, ok := From(value); ok {
		return b.addText(t)
	}
	list, err := b.world.List("", value)
	if err != nil || inList {
		b.err = fmt.Errorf("the text needs %s to be a string, a number, a player, a moonhall.text or a list of those, not %s", name, b.world.Describe(value))
		return ""
	}
	items := make([]string, 0, 8)
	b.recipe = append(b.recipe, '[')
	for i := 0; i < len(list) && !b.tooLong(); i++ {
		if i > 0 {
			b.recipe = append(b.recipe, ',')
		}
		items = append(items, b.add(name, list[i], true))
	}
	b.recipe = append(b.recipe, ']')
	return strings.Join(items, ", ")
}

func (b *builder) addText(t Text) string {
	b.depth = max(b.depth, t.depth)
	if b.depth >= maxDepth {
		b.err = fmt.Errorf("texts are nested more than %d deep; pass a list of them as one value", maxDepth)
	}
	b.recipe = append(append(b.recipe, '{'), t.recipe...)
	if t.recipe == "" {
		b.recipe = wire.AppendString(append(b.recipe, `"template":`...), t.shown)
	}
	b.recipe = append(b.recipe, '}')
	return t.shown
}
