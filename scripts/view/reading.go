package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// reading turns one Lua value into a node under the JSON rules. Given the node
// of the step before, it keeps what has not changed, and patch.go writes down
// the difference.
type reading struct {
	publisher *Publisher
	world     *world.World
	// name and pointer are as a Root's. A value that is published once has no pointer.
	name, pointer string
	// item is its position from 1, if the name is a list's.
	item    int
	path    []pathStep
	tables  []*lua.LTable
	members []member
	values  []Node
	recent  *recent
	patch   *Writer // nil until something has changed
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

var readings = sync.Pool{New: func() any { return &reading{recent: new(recent)} }}

func (p *Publisher) newReading(name string, bytes int) *reading {
	r := readings.Get().(*reading)
	*r = reading{publisher: p, world: p.World, name: name, bytesLeft: bytes, path: r.path[:0], tables: r.tables[:0], members: r.members[:0], values: r.values[:0], recent: r.recent}
	return r
}

// release returns the problem, if any, as an error at a line of the rules.
func (r *reading) release(at vm.Position, sizeLimit string, size int) error {
	w, problem, limit, tooLarge, name := r.world, r.problem, r.limit, r.bytesLeft < 0, r.name
	if tooLarge {
		name = r.fullName()
	}
	r.publisher, r.world, r.patch = nil, nil, nil
	readings.Put(r)
	switch {
	case limit != "":
		return w.LimitError(at, limit, w.Limits.ValueDepth, problem)
	case problem != "":
		return w.Sandbox.ErrorAt(at, "%s", problem)
	case tooLarge:
		return w.LimitError(at, sizeLimit, size, name+" is more than can be sent")
	}
	return nil
}

// sliceValues is how many values are published in about the time of a slice of Lua.
const sliceValues = 1 << 14

func (r *reading) stopped() bool { return r.problem != "" || r.bytesLeft < 0 }

func (r *reading) read(old Node, source *lua.LTable, value lua.LValue, root bool) Node {
	r.bytesLeft -= ValueBytes
	r.publisher.values++
	if r.publisher.values%sliceValues == 0 {
		r.world.Sandbox.Yield()
	}
	switch v := value.(type) {
	case lua.LBool, *lua.LNilType:
	case lua.LString:
		r.bytesLeft -= len(v)
		if r.publisher.Texts.IsCut(string(v)) {
			return r.refuse("%s", text.CutComplaint)
		}
		if r.pointer != "" && r.publisher.Texts.HasPlayersIcon(string(v)) {
			return text.Verbatim(string(v))
		}
	case lua.LNumber:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return r.refuse("is %s, which JSON has no number for; look for a division by zero, or send a string", vm.FormatNumber(float64(v)))
		}
	case *lua.LTable:
		if v == source { // which is no player
			return r.readTable(old, source, v, root)
		}
		if player := r.world.Player(v); player != nil {
			return player.Sent
		}
		return r.readTable(old, source, v, root)
	default:
		if t, ok := text.From(value); ok {
			r.bytesLeft -= t.Bytes()
			return value.(*lua.LUserData).Value.(Node) // which is t, with no copy
		}
		return r.refuse("is a %s, which cannot be sent; keep it in a metatable, or send only the plain fields", value.Type())
	}
	return value
}

func (r *reading) readTable(old Node, source, t *lua.LTable, root bool) Node {
	switch {
	case t == r.world.Room:
		return r.refuse("is the room, which cannot be sent; send only the plain fields")
	case slices.Contains(r.tables, t):
		return r.refuse("leads back to a table that holds it, and a cycle cannot be sent; store an id instead")
	case len(r.tables) >= r.world.Limits.ValueDepth:
		r.limit = "value-depth"
		return r.refuse("is nested too deeply")
	}
	before, same := old.(*Table)
	index := originOf(old).index
	if index != nil && r.fresh == 0 {
		if updated := r.readWritten(before, t); updated != nil {
			return updated
		}
	} else if t == source && r.world.Sandbox.Untouched(t) {
		return r.revisit(before, t)
	}
	if r.pointer != "" {
		vm.Watch(t)
	}
	if !same {
		before = Empty
	}
	list, base := vm.List(t), len(r.members)
	defer r.dropMembers(base)
	keys, object := r.knownKeys(t, before.keys)
	if !object && r.collectMembers(t, list, root || r.world.IsMap(t)) {
		keys, object = r.keysOf(base, before.keys), true
	}
	if r.stopped() {
		return lua.LNil
	}
	if !same || before.object != object {
		before, same = Empty, false
		r.fresh++
	}
	r.enter(t)
	valuesBase, changed := len(r.values), false
	if object {
		changed = r.readObject(before, base)
	} else {
		changed = r.readList(before, list)
	}
	r.leave()
	if !same {
		r.fresh--
	}
	after := before
	if !same || changed {
		after = r.makeTable(object, keys, valuesBase)
	} else {
		r.dropValues(valuesBase)
	}
	if r.pointer == "" || r.stopped() {
		return after
	}
	if !after.flat {
		after.noteOrigin(before, func(place int) lua.LValue {
			if object {
				return r.members[base+place].value
			}
			return list[place]
		})
	}
	r.markLarge(after, t, after != before)
	return after
}

func (r *reading) enter(t *lua.LTable) {
	r.tables, r.path = append(r.tables, t), append(r.path, pathStep{})
}

func (r *reading) leave() {
	r.tables[len(r.tables)-1] = nil
	r.tables, r.path = r.tables[:len(r.tables)-1], r.path[:len(r.path)-1]
}

func (r *reading) dropValues(base int) {
	clear(r.values[base:])
	r.values = r.values[:base]
}

func (r *reading) dropMembers(base int) {
	clear(r.members[base:])
	r.members = r.members[:base]
}

const markAsMap = `wrap it in require("moonhall").map(t) to send it as an object`

// collectMembers says whether t is an object, and if so stacks its members,
// sorted, on r.members.
func (r *reading) collectMembers(t *lua.LTable, list []lua.LValue, marked bool) bool {
	base := len(r.members)
	for key, value := range vm.Fields(t) {
		number, isNumber := key.(lua.LNumber)
		if name, ok := key.(lua.LString); ok {
			if r.publisher.Texts.IsCut(string(name)) {
				r.refuse("has the key %.40q, which %s", string(name), text.CutComplaint)
			}
			r.members = append(r.members, member{asSent(string(name)), value})
		} else if player := r.world.Player(key); player != nil {
			r.members = append(r.members, member{strconv.Itoa(player.Seat), value})
		} else if isNumber && marked {
			r.members = append(r.members, member{vm.FormatNumber(float64(number)), value})
		} else if isNumber {
			r.refuse("has the key %s, so it is not a list from 1 to n; %s", vm.FormatNumber(float64(number)), markAsMap)
		} else {
			r.refuse("has %s as a key; key it by strings or players", r.world.Describe(key))
		}
	}
	if !marked && len(r.members) == base {
		return false
	}
	if !marked && len(list) > 0 {
		r.refuse("mixes list items with the key %q; move the items into a field of their own, or %s", r.members[base].key, markAsMap)
	}
	r.bytesLeft -= len(list) / ValueBytes
	for i, value := range list {
		if value != lua.LNil {
			r.members = append(r.members, member{strconv.Itoa(i + 1), value})
		}
	}
	members := r.members[base:]
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.key, b.key) })
	for i, m := range members {
		r.bytesLeft -= len(m.key)
		if i > 0 && m.key == members[i-1].key {
			r.refuse("has two keys that are both sent as %q; use one kind of key", m.key)
		}
	}
	return true
}

// asSent is a key as a client gets it, and so names it: each byte that is not UTF-8 is U+FFFD.
func asSent(key string) string {
	if utf8.ValidString(key) {
		return key
	}
	return string([]rune(key))
}

func (r *reading) fullName() string {
	if r.item > 0 {
		return fmt.Sprintf("%s[%d]", r.name, r.item)
	}
	return r.name
}

func (r *reading) refuse(format string, args ...any) Node {
	if r.problem == "" {
		path := r.fullName()
		for _, step := range r.path {
			if step.position > 0 {
				path += fmt.Sprintf("[%d]", step.position)
			} else {
				path += "." + step.key
			}
		}
		r.problem = path + " " + fmt.Sprintf(format, args...)
	}
	return lua.LNil
}
