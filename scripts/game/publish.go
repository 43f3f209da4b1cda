package game

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// publisher turns Lua values into nodes under the JSON rules. Given the node
// of the step before, it keeps what has not changed, and patch.go writes down
// the difference.
type publisher struct {
	g *Game
	// name is how the designer would write the root; pointer, how a patch does.
	name, pointer string
	path          []pathStep
	tables        []*lua.LTable
	members       []member
	patch         []byte
	// fresh is above 0 inside a table that is new, and so is sent whole.
	fresh     int
	bytesLeft int
	problem   string
	limit     string
}

// pathStep is a key, or from 1 a position in a list.
type pathStep struct {
	key      string
	position int
}

type member struct {
	key   string
	value lua.LValue
}

var publishers = sync.Pool{New: func() any { return new(publisher) }}

func (g *Game) newPublisher(name string, bytes int) *publisher {
	p := publishers.Get().(*publisher)
	*p = publisher{g: g, name: name, bytesLeft: bytes, path: p.path[:0], tables: p.tables[:0], members: p.members[:0]}
	return p
}

// release returns the problem, if any, as an error at a line of the rules.
func (p *publisher) release(at vm.Position, sizeLimit string, size int) error {
	g, problem, limit, tooLarge, name := p.g, p.problem, p.limit, p.bytesLeft < 0, p.name
	p.g, p.patch = nil, nil
	publishers.Put(p)
	switch {
	case limit != "":
		return g.limitError(at, limit, g.limits.ValueDepth, problem)
	case problem != "":
		return g.sandbox.ErrorAt(at, "%s", problem)
	case tooLarge:
		return g.limitError(at, sizeLimit, size, name+" is more than can be sent")
	}
	return nil
}

// copyValue publishes a value once, as part of the current step.
func (g *Game) copyValue(name string, value lua.LValue, at vm.Position) (node, error) {
	p := g.newPublisher(name, g.step.bytesLeft)
	p.fresh = 1
	copied := p.read(nil, value, false)
	g.step.bytesLeft = p.bytesLeft
	return copied, p.release(at, "step-bytes", g.limits.StepBytes)
}

// sliceValues is how many values are published in about the time of a slice of Lua.
const sliceValues = 1 << 14

func (p *publisher) stopped() bool { return p.problem != "" || p.bytesLeft < 0 }

func (p *publisher) read(old node, value lua.LValue, root bool) node {
	p.bytesLeft -= valueBytes
	if p.g.step.values++; p.g.step.values%sliceValues == 0 {
		p.g.yield()
	}
	switch v := value.(type) {
	case lua.LBool, *lua.LNilType:
	case lua.LString:
		if p.bytesLeft -= len(v); p.g.isCut(string(v)) {
			return p.refuse("%s", cutText)
		}
	case lua.LNumber:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return p.refuse("is %s, which JSON has no number for; look for a division by zero, or send a string", vm.FormatNumber(float64(v)))
		}
	case *lua.LTable:
		if s := p.g.seatOf(v); s != nil {
			return s.value
		}
		return p.readTable(old, v, root)
	default:
		if text, ok := textOf(value); ok {
			p.bytesLeft -= len(text.marked)
			return lua.LString(text.marked)
		}
		return p.refuse("is a %s, which cannot be sent; keep it in a metatable, or send only the plain fields", value.Type())
	}
	return value
}

func (p *publisher) readTable(old node, t *lua.LTable, root bool) node {
	switch {
	case t == p.g.room:
		return p.refuse("is the room, which cannot be sent; send only the plain fields")
	case slices.Contains(p.tables, t):
		return p.refuse("leads back to a table that holds it, and a cycle cannot be sent; store an id instead")
	case len(p.tables) >= p.g.limits.ValueDepth:
		p.limit = "value-depth"
		return p.refuse("is nested too deeply")
	}
	if large, ok := old.(*composite); ok && large.index != nil && p.fresh == 0 {
		if updated := p.readWritten(large, t); updated != nil {
			return updated
		}
	}
	list, base := vm.List(t), len(p.members)
	object := p.collectMembers(t, list, root || p.g.isMap(t))
	if p.stopped() {
		return lua.LNil
	}
	before, same := old.(*composite)
	if same = same && before.object == object; !same {
		before = nothing
		p.fresh++
	}
	p.tables, p.path = append(p.tables, t), append(p.path, pathStep{})
	keys, values, sources, changed := []string(nil), []node(nil), before.sources, false
	if object {
		keys, values, changed = p.readObject(before, base)
	} else {
		values, changed = p.readList(before.values, list, &sources)
	}
	p.tables[len(p.tables)-1] = nil
	p.tables, p.path = p.tables[:len(p.tables)-1], p.path[:len(p.path)-1]
	if !same {
		p.fresh--
	}
	after := before
	if !same || changed {
		after = newComposite(object, keys, values)
		if p.markLarge(after, t); after.index != nil && before.index != nil {
			after.index = before.index
		}
	}
	p.indexIfQuiet(after, list, base)
	clear(p.members[base:])
	p.members = p.members[:base]
	if !after.flat { // a flat one may be shared
		after.sources = sources
	}
	return after
}

const markAsMap = `wrap it in require("moonhall").map(t) to send it as an object`

// collectMembers says whether t is an object, and if so stacks its members,
// sorted, on p.members.
func (p *publisher) collectMembers(t *lua.LTable, list []lua.LValue, marked bool) bool {
	base := len(p.members)
	for key, value := range vm.Fields(t) {
		number, isNumber := key.(lua.LNumber)
		if text, ok := key.(lua.LString); ok {
			if p.g.isCut(string(text)) {
				p.refuse("has the key %.40q, which %s", string(text), cutText)
			}
			p.members = append(p.members, member{asSent(string(text)), value})
		} else if s := p.g.seatOf(key); s != nil {
			p.members = append(p.members, member{strconv.Itoa(s.number), value})
		} else if isNumber && marked {
			p.members = append(p.members, member{vm.FormatNumber(float64(number)), value})
		} else if isNumber {
			p.refuse("has the key %s, so it is not a list from 1 to n; %s", vm.FormatNumber(float64(number)), markAsMap)
		} else {
			p.refuse("has %s as a key; key it by strings or players", p.g.describe(key))
		}
	}
	if !marked && len(p.members) == base {
		return false
	}
	if !marked && len(list) > 0 {
		p.refuse("mixes list items with the key %q; move the items into a field of their own, or %s", p.members[base].key, markAsMap)
	}
	p.bytesLeft -= len(list) / valueBytes
	for i, value := range list {
		if value != lua.LNil {
			p.members = append(p.members, member{strconv.Itoa(i + 1), value})
		}
	}
	members := p.members[base:]
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.key, b.key) })
	for i, m := range members {
		p.bytesLeft -= len(m.key)
		if i > 0 && m.key == members[i-1].key {
			p.refuse("has two keys that are both sent as %q; use one kind of key", m.key)
		}
	}
	return true
}

func (p *publisher) refuse(format string, args ...any) node {
	if p.problem == "" {
		path := p.name
		for _, step := range p.path {
			if step.position > 0 {
				path += fmt.Sprintf("[%d]", step.position)
			} else {
				path += "." + step.key
			}
		}
		p.problem = path + " " + fmt.Sprintf(format, args...)
	}
	return lua.LNil
}
