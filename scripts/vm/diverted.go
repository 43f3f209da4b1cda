package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
	"github.com/moonhall/moonhall/scripts/vm/number"
)

// diverted has a bit for each operation that the sandbox carries out.
const diverted uint64 = 1<<lua.OP_ADD | 1<<lua.OP_SUB | 1<<lua.OP_MUL | 1<<lua.OP_DIV | 1<<lua.OP_MOD | 1<<lua.OP_POW |
	1<<lua.OP_UNM | 1<<lua.OP_GETTABLE | 1<<lua.OP_SETTABLE | 1<<lua.OP_SETTABLEKS | 1<<lua.OP_LEN | 1<<lua.OP_CONCAT | (1<<64 - 1<<compile.OpLibrary)

// catchUp carries out a run of diverted instructions, of which i is the first, and
// returns the interpreter's own that follows. Numbers and items of lists, which
// are most of the work, take a short way.
func (t *luaThread) catchUp(frame *frameMirror, i compile.Instruction) compile.Instruction {
	program, reg := compile.Program(frame.Fn.Proto), t.state.reg
	for {
		t.charge(1)
		var result lua.LValue
		switch op := i.Op(); op {
		case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW, lua.OP_UNM:
			a, b := t.operand(frame, i.B()), t.operand(frame, i.C())
			x, isNumber := a.(lua.LNumber)
			switch y, both := b.(lua.LNumber); {
			case !isNumber || !both:
				result = t.arithmetic(op, a, b)
			case op == lua.OP_ADD:
				result = box(float64(x + y))
			case op == lua.OP_SUB:
				result = box(float64(x - y))
			default:
				result = box(t.calculate(op, float64(x), float64(y)))
			}
		case lua.OP_GETTABLE:
			object, key := t.operand(frame, i.B()), t.operand(frame, i.C())
			if item := listItem(object, key); item != nil && !isNil(*item) {
				result = *item
			} else {
				result = t.index(object, key)
			}
		case lua.OP_SETTABLE:
			object, key, value := t.operand(frame, i.A()), t.operand(frame, i.B()), t.operand(frame, i.C())
			if item := listItem(object, key); item != nil && !isNil(*item) {
				t.Touch(object.(*lua.LTable))
				*item = value
			} else if table, ok := object.(*lua.LTable); ok && isNil(table.Metatable) {
				t.set(table, key, value)
			} else {
				t.assign(object, key, value)
			}
		case lua.OP_SETTABLEKS:
			t.budget -= allocationCost / 2
			t.allocate(keyBytes)
			t.assignNamed(t.operand(frame, i.A()), t.operand(frame, i.B()), t.operand(frame, i.C()))
		case lua.OP_LEN:
			result = t.lengthOf(t.operand(frame, i.B()))
		case lua.OP_CONCAT:
			result = t.concatenate(frame, i.B(), i.C())
		case compile.OpJump:
			frame.Pc += i.Distance()
		case compile.OpTable:
			result = t.newTable(i.B(), compile.InfoOf(frame.Fn.Proto).Records[i.C()])
		case compile.OpLibrary:
			result = t.peekLibrary(frame.Fn.Env, frame.Fn.Proto.Constants[i.Bx()])
		default:
			result = t.executeRare(frame, i)
		}
		if result != nil {
			if at := frame.LocalBase + i.A(); at < reg.top {
				reg.array[at] = result
			} else {
				t.storeAbove(at, result)
			}
		}
		i = compile.Instruction(program[frame.Pc])
		frame.Pc++
		if diverted&(1<<i.Op()) == 0 {
			return i
		}
	}
}

// listItem finds object[key] if that lies in a table's list. Unless it is nil, no
// metamethod has a say.
func listItem(object, key lua.LValue) *lua.LValue {
	table, isTable := object.(*lua.LTable)
	x, _ := key.(lua.LNumber)
	if n := int(x); isTable && lua.LNumber(n) == x && uint(n-1) < uint(len(mirrorOf(table).array)) {
		return &mirrorOf(table).array[n-1]
	}
	return nil
}

// executeRare returns what belongs in the register A, or nil.
func (t *luaThread) executeRare(frame *frameMirror, i compile.Instruction) lua.LValue {
	proto := frame.Fn.Proto
	switch i.Op() {
	case compile.OpGetGlobal:
		return t.index(frame.Fn.Env, proto.Constants[i.Bx()])
	case compile.OpSetGlobal:
		t.assignNamed(frame.Fn.Env, proto.Constants[i.Bx()], t.operand(frame, i.A()))
	case compile.OpSetItems:
		first, batch := frame.LocalBase+i.A()+1, compile.At(proto, frame.Pc).Bx()
		items := t.state.reg.array[first : first+t.listItems(frame, i)]
		table := t.operand(frame, i.A()).(*lua.LTable)
		if i.C() == 0 {
			frame.Pc++ // past the OpBatch
			t.allocate(len(items) * 2 * slotBytes)
			mirrorOf(table).array = append(mirrorOf(table).array, items...)
		} else {
			t.setItems(table, (batch-1)*compile.ListBatch, items)
		}
	case compile.OpOwnUpvalue:
		t.budget++
		if t.checkpoint != nil {
			t.checkpoint.ignore(upvalueIdentity(t.operand(frame, i.A()).(*lua.LFunction).Upvalues[i.B()]))
		}
	case compile.OpCover:
		t.budget++ // coverage must not change where a limit falls
		fileOf(proto).reached[i.Bx()].Store(true)
	}
	return nil
}

func (t *luaThread) calculate(op int, x, y float64) float64 {
	switch op {
	case lua.OP_ADD:
		return x + y
	case lua.OP_SUB:
		return x - y
	case lua.OP_MUL:
		return x * y
	case lua.OP_DIV:
		return x / y
	case lua.OP_MOD:
		return number.Mod(x, y)
	case lua.OP_POW:
		return t.pow(x, y)
	}
	return -x
}
