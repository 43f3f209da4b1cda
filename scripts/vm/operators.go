package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxDelegation is how long a chain of __index or __newindex tables may be.
const maxDelegation = 100

var arithmeticEvents = [...]string{
	lua.OP_ADD: "__add", lua.OP_SUB: "__sub", lua.OP_MUL: "__mul", lua.OP_DIV: "__div",
	lua.OP_MOD: "__mod", lua.OP_POW: "__pow", lua.OP_UNM: "__unm",
}

func rawMetatable(value lua.LValue) (metatable *lua.LTable) {
	switch value := value.(type) {
	case *lua.LTable:
		metatable, _ = value.Metatable.(*lua.LTable)
	case *lua.LUserData:
		metatable, _ = value.Metatable.(*lua.LTable)
	}
	return metatable
}

func rawMetamethod(value lua.LValue, event string) lua.LValue {
	if metatable := rawMetatable(value); metatable != nil {
		return metatable.RawGetString(event)
	}
	return lua.LNil
}

// metamethod also knows the room's own metatable for strings.
func (s *Sandbox) metamethod(value lua.LValue, event string) lua.LValue {
	switch _, isString := value.(lua.LString); {
	case !isString:
		return rawMetamethod(value, event)
	case s.stringMeta != nil:
		return s.stringMeta.RawGetString(event)
	case event == "__index":
		return s.readLibrary(stringIndex)
	}
	return lua.LNil
}

func (s *Sandbox) binaryMetamethod(a, b lua.LValue, event string) lua.LValue {
	if method := s.metamethod(a, event); !isNil(method) {
		return method
	}
	return s.metamethod(b, event)
}

// indexString is the __index that the interpreter sees on every room's strings.
func indexString(t *luaThread) int {
	return t.push(t.index(t.L.Get(1), t.L.Get(2)))
}

// index is object[key].
func (t *luaThread) index(object, key lua.LValue) lua.LValue {
	operand := 0
	for range maxDelegation {
		table, isTable := object.(*lua.LTable)
		if isTable {
			if value := t.get(table, key); !isNil(value) || isNil(table.Metatable) {
				return value
			}
		}
		handler := t.metamethod(object, "__index")
		if _, ok := handler.(*lua.LFunction); ok {
			return t.apply(handler, object, key)
		}
		if isNil(handler) {
			if !isTable {
				t.failOn("index", object, operand)
			}
			return lua.LNil
		}
		t.budget--
		object, operand = handler, unnamed
	}
	t.fail("loop in gettable")
	return nil
}

// assign is object[key] = value.
func (t *luaThread) assign(object, key, value lua.LValue) {
	if table := t.receiverOf(object, key, value, costOfKey(key), 1); table != nil {
		t.set(table, key, value)
	}
}

// assignNamed is object.name = value, which has one price however it goes.
func (t *luaThread) assignNamed(object, name, value lua.LValue) {
	table, isTable := object.(*lua.LTable)
	if !isTable || !isNil(table.Metatable) {
		table = t.receiverOf(object, name, value, 0, 0)
		if table == nil {
			return
		}
	}
	t.Touch(table)
	Set(table, name, value)
}

// receiverOf follows __newindex to the table that an assignment changes. It gives nil
// once a function has taken the assignment instead.
func (t *luaThread) receiverOf(object, key, value lua.LValue, lookupCost, delegationCost int) *lua.LTable {
	operand := 0
	for range maxDelegation {
		handler := t.metamethod(object, "__newindex")
		if table, ok := object.(*lua.LTable); ok {
			if isNil(handler) {
				return table
			}
			t.budget -= lookupCost
			if !isNil(Get(table, key)) {
				return table
			}
			t.checkKey(key)
		}
		if _, ok := handler.(*lua.LFunction); ok {
			t.apply(handler, object, key, value)
			return nil
		}
		if isNil(handler) {
			t.failOn("index", object, operand)
		}
		t.budget -= delegationCost
		object, operand = handler, unnamed
	}
	t.fail("loop in settable")
	return nil
}

// arithmetic handles operands that are not both numbers.
func (t *luaThread) arithmetic(op int, a, b lua.LValue) lua.LValue {
	x, firstIsNumber := t.toNumber(a)
	if y, ok := t.toNumber(b); ok && firstIsNumber {
		return box(t.calculate(op, x, y))
	}
	method := t.binaryMetamethod(a, b, arithmeticEvents[op])
	if isNil(method) && firstIsNumber {
		t.failOn("perform arithmetic on", b, 1)
	} else if isNil(method) {
		t.failOn("perform arithmetic on", a, 0)
	}
	return t.apply(method, a, b)
}

// lengthOf is #value. Lua 5.1 ignores __len on tables.
func (t *luaThread) lengthOf(value lua.LValue) lua.LValue {
	switch value := value.(type) {
	case *lua.LTable:
		return boxInt(t.length(value))
	case lua.LString:
		return boxInt(len(value))
	}
	method := rawMetamethod(value, "__len")
	if isNil(method) {
		t.failOn("get length of", value, 0)
	}
	return t.apply(method, value, lua.LNil)
}

// concatenate joins a range of registers, from the right.
func (t *luaThread) concatenate(frame *frameMirror, first, last int) lua.LValue {
	for last > first {
		a, b := t.operand(frame, last-1), t.operand(frame, last)
		if lua.LVCanConvToString(a) && lua.LVCanConvToString(b) {
			start := last - 1
			for start > first && lua.LVCanConvToString(t.operand(frame, start-1)) {
				start--
			}
			t.store(frame, start, t.join(t.state.reg.array[frame.LocalBase+start:frame.LocalBase+last+1], ""))
			last = start
			continue
		}
		method := t.binaryMetamethod(a, b, "__concat")
		if isNil(method) && lua.LVCanConvToString(a) {
			t.failOn("concatenate", b, last-first)
		} else if isNil(method) {
			t.failOn("concatenate", a, last-first-1)
		}
		last--
		t.store(frame, last, t.apply(method, a, b))
	}
	return t.operand(frame, first)
}

// join takes only strings and numbers.
func (t *luaThread) join(values []lua.LValue, separator string) lua.LValue {
	var few [8]string
	parts, size := few[:0], -len(separator)
	for _, value := range values {
		part, _ := t.toString(value)
		parts, size = append(parts, part), size+len(part)+len(separator)
		t.charge(1)
	}
	t.chargeString(max(size, 0))
	return lua.LString(strings.Join(parts, separator))
}

// less is a < b.
func (t *luaThread) less(a, b lua.LValue) bool {
	switch a := a.(type) {
	case lua.LNumber:
		if b, ok := b.(lua.LNumber); ok {
			return a < b
		}
	case lua.LString:
		if b, ok := b.(lua.LString); ok {
			t.charge(min(len(a), len(b)) / bytesPerInstruction)
			return a < b
		}
	}
	method := rawMetamethod(a, "__lt")
	if a.Type() != b.Type() || isNil(method) || method != rawMetamethod(b, "__lt") {
		t.failComparison(a, b)
	}
	return lua.LVAsBool(t.apply(method, a, b))
}
