package vm

import (
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// Native is a call of a library's function that is written in Go. Its methods do what
// Lua's operators do, with their metamethods, errors and charges.
type Native struct{ t *luaThread }

// Natives are the functions of a module, by name. Each returns how many values it has pushed.
type Natives map[string]func(Native) int

// NewLibrary returns a program whose modules may have a part in Go. Such a module's
// file gets that as a table after its name. Rooms share the table, so the file must not hand it out.
func NewLibrary(read func(path string) ([]byte, error), modules map[string]Natives) *Program {
	p := NewProgram(read)
	p.natives = map[string]*lua.LTable{}
	for module, natives := range modules {
		p.natives[module] = NewTable(0, len(natives))
		for name, fn := range natives {
			SetField(p.natives[module], name, Func(func(L *lua.LState) int { return fn(Native{threadOf(L)}) }))
		}
	}
	return p
}

// nativesFor returns nil unless a module's loader is the library's own.
func (s *Sandbox) nativesFor(loader lua.LValue, module string) *lua.LTable {
	if chunk, ok := loader.(*lua.LFunction); ok && !chunk.IsG && chunk.Proto.LineDefined == 0 {
		if program := fileOf(chunk.Proto).program; program != nil {
			return program.natives[module]
		}
	}
	return nil
}

// Argument returns one, from 1.
func (n Native) Argument(index int) lua.LValue { return n.t.L.Get(index) }

// Push adds results, and returns their number. Until the call ends, they count as the room's memory.
func (n Native) Push(values ...lua.LValue) int { return n.t.push(values...) }

// Pop drops the latest that were pushed.
func (n Native) Pop(count int) { n.t.L.Pop(count) }

// Charge bills work to the step.
func (n Native) Charge(instructions int) { n.t.charge(instructions) }

// Fail is error(message, 0).
func (n Native) Fail(message string) { n.t.throw(message) }

// Call returns the first result of a function, which may wait or yield.
func (n Native) Call(fn lua.LValue, arguments ...lua.LValue) lua.LValue {
	return n.t.apply(fn, arguments...)
}

// CallArgument is Call for an argument, which an error names.
func (n Native) CallArgument(index int, item lua.LValue) lua.LValue {
	fn := n.Argument(index)
	if !n.t.callable(fn) {
		n.t.failType(index, "function")
	}
	return n.t.apply(fn, item)
}

// Index is object[key].
func (n Native) Index(object, key lua.LValue) lua.LValue { return n.t.index(object, key) }

// Length is #value.
func (n Native) Length(value lua.LValue) int {
	length, _ := n.t.lengthOf(value).(lua.LNumber)
	return int(length)
}

// Less is a < b.
func (n Native) Less(a, b lua.LValue) bool { return n.t.less(a, b) }

// Equal is a == b.
func (n Native) Equal(a, b lua.LValue) bool {
	switch a := a.(type) {
	case lua.LString:
		n.t.chargeComparison(a, b, false)
	case *lua.LTable, *lua.LUserData:
		n.t.checkEquality(a, b)
	}
	return n.t.L.Equal(a, b)
}

// ToString is tostring(value), which a __tostring may make any value of.
func (n Native) ToString(value lua.LValue) lua.LValue { return n.t.display(value) }

// String charges for a short one.
func (n Native) String(text string) lua.LValue { return n.t.newString(text) }

// Number is quicker than a conversion, for a small whole one.
func (n Native) Number(x float64) lua.LValue { return box(x) }

// PushList pushes a new table with room for so many items.
func (n Native) PushList(items int) *lua.LTable {
	list := n.t.newTable(items, nil)
	n.t.L.Push(list)
	return list
}

// Set is rawset.
func (n Native) Set(table *lua.LTable, key, value lua.LValue) { n.t.set(table, key, value) }

// Append adds a value to a list that has no holes.
func (n Native) Append(list *lua.LTable, value lua.LValue) {
	n.t.set(list, boxInt(n.t.length(list)+1), value)
}

// itemCost is about what a turn of a loop in Lua costs.
const itemCost = 4

// Items is ipairs over an argument.
func (n Native) Items(argument int) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(index, item lua.LValue) bool) {
		loop := n.t.beginItems(argument)
		for n.t.nextItem(&loop) && yield(loop.index, loop.item) {
		}
	}
}

type itemLoop struct {
	// list is nil if the rules have an ipairs of their own, as some do to honour __ipairs.
	list                         *lua.LTable
	count                        int
	iterator, state, index, item lua.LValue
}

var ipairsName lua.LValue = lua.LString("ipairs")

func (t *luaThread) beginItems(argument int) itemLoop {
	own := t.globals.RawGetH(ipairsName)
	if fn, _ := own.(*lua.LFunction); fn == ipairs || isNil(own) {
		return itemLoop{list: t.checkTable(argument)}
	}
	t.call(t.push(own, t.L.Get(argument))-1, 3)
	loop := itemLoop{iterator: t.L.Get(-3), state: t.L.Get(-2), index: t.L.Get(-1)}
	t.L.Pop(3)
	return loop
}

func (t *luaThread) nextItem(loop *itemLoop) bool {
	t.charge(itemCost)
	if loop.list != nil {
		loop.count++
		loop.index, loop.item = boxInt(loop.count), getInt(loop.list, loop.count)
		return !isNil(loop.item)
	}
	t.call(t.push(loop.iterator, loop.state, loop.index)-1, 2)
	loop.index, loop.item = t.L.Get(-2), t.L.Get(-1)
	t.L.Pop(2)
	return !isNil(loop.index)
}
