package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
)

// attended has a bit for each operation that needs more than its charge.
const attended = diverted | 1<<lua.OP_CALL | 1<<lua.OP_VARARG | 1<<lua.OP_RETURN | 1<<lua.OP_CLOSURE |
	1<<lua.OP_FORPREP | 1<<lua.OP_TFORLOOP | 1<<compile.OpNext | 1<<lua.OP_SETUPVAL | 1<<lua.OP_EQ | 1<<lua.OP_LT | 1<<lua.OP_LE

// Done is called by the interpreter before each instruction, to ask whether to
// stop. It always says no, and uses the moment to carry out the diverted
// instructions that come first, and to charge for them all.
func (t *luaThread) Done() <-chan struct{} {
	s, frame := t.Sandbox, t.state.currentFrame
	i := compile.At(frame.Fn.Proto, frame.Pc-1)
	if diverted&(1<<i.Op()) != 0 {
		i = t.catchUp(frame, i)
	}
	s.charge(1)
	if attended&(1<<i.Op()) == 0 {
		return nil
	}
	switch i.Op() {
	case lua.OP_CALL:
		if t.full(frame) {
			t.moveCall(frame, i.A())
		}
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		switch a := t.operand(frame, i.B()).(type) {
		case lua.LString:
			t.chargeComparison(a, t.operand(frame, i.C()), i.Op() != lua.OP_EQ)
		case *lua.LTable, *lua.LUserData:
			t.checkEquality(a, t.operand(frame, i.C()))
		}
	case lua.OP_SETUPVAL:
		if s.checkpoint != nil {
			s.checkpoint.saveUpvalue(frame.Fn.Upvalues[i.B()])
		}
	case lua.OP_CLOSURE:
		upvalues := int(frame.Fn.Proto.FunctionPrototypes[i.Bx()].NumUpvalues)
		s.budget -= allocationCost + upvalues
		s.allocate(functionBytes + upvalues*upvalueBytes)
	case lua.OP_VARARG:
		s.chargeValues(frame.NArgs)
	case lua.OP_RETURN:
		if i.B() == 0 {
			s.chargeValues(t.state.reg.top - frame.LocalBase - i.A())
		}
	case compile.OpNext:
		t.nextOfLoop(frame, i)
	case lua.OP_FORPREP:
		t.prepareLoop(frame, i.A())
	case lua.OP_TFORLOOP:
		s.budget -= 2
	}
	return nil
}

// operand reads a register, or a constant if it has the ConstantBit.
func (t *luaThread) operand(frame *frameMirror, n int) lua.LValue {
	if n >= compile.ConstantBit {
		return frame.Fn.Proto.Constants[n-compile.ConstantBit]
	}
	return t.state.reg.array[frame.LocalBase+n]
}

// store writes a register of the running function.
func (t *luaThread) store(frame *frameMirror, register int, value lua.LValue) {
	if reg := t.state.reg; frame.LocalBase+register < reg.top {
		reg.array[frame.LocalBase+register] = value
	} else {
		t.storeAbove(frame.LocalBase+register, value)
	}
}

// storeAbove is for a register that the end of a call has given up.
func (t *luaThread) storeAbove(index int, value lua.LValue) {
	for t.state.reg.top <= index {
		t.L.Push(value)
	}
}

// listItems counts the values that an OpSetItems stores.
func (t *luaThread) listItems(frame *frameMirror, i compile.Instruction) int {
	if i.B() > 0 {
		return i.B()
	}
	return t.state.reg.top - frame.LocalBase - i.A() - 1
}

// chargeValues is for passing on a list of arguments or results.
func (s *Sandbox) chargeValues(count int) {
	if count > maxValues {
		panic(s.overLimit("call-depth", s.config.Limits.CallDepth, "stack overflow: too many arguments or results"))
	}
	s.budget -= count / 2
	s.allocate(count * 2 * slotBytes)
}

// moveCall makes the call that is about to start run on a new thread.
func (t *luaThread) moveCall(frame *frameMirror, register int) {
	callee := t.operand(frame, register)
	// A Go function adds one frame, and checks for itself before it calls on.
	if fn, ok := callee.(*lua.LFunction); ok && fn.IsG || !t.callable(callee) {
		return
	}
	t.allocate(threadFrames * frameBytes / 4)
	t.callee = callee
	t.store(frame, register, deeper)
}

// chargeComparison allows for the interpreter ordering strings byte by byte.
func (t *luaThread) chargeComparison(a lua.LString, other lua.LValue, ordering bool) {
	b, _ := other.(lua.LString)
	if ordering {
		t.charge(min(len(a), len(b)) / slotsPerInstruction)
	} else if len(a) == len(b) {
		t.charge(len(a) / bytesPerInstruction)
	}
}

// checkEquality refuses an __eq that the interpreter would silently ignore.
func (t *luaThread) checkEquality(a, b lua.LValue) {
	if rawMetatable(b) == nil || a == b {
		return
	}
	if method := rawMetamethod(a, "__eq"); !isNil(method) && method.Type() != lua.LTFunction && method == rawMetamethod(b, "__eq") {
		t.fail("__eq must be a function")
	}
}

// nextOfLoop takes a step of pairs or ipairs, and leaves any other to the OP_TFORLOOP that follows.
func (t *luaThread) nextOfLoop(frame *frameMirror, i compile.Instruction) {
	first := frame.LocalBase + i.A()
	state := t.state.reg.array[first : first+3]
	iterator, _ := state[0].(*lua.LFunction)
	table, isTable := state[1].(*lua.LTable)
	var key, value lua.LValue
	switch last, counts := state[2].(lua.LNumber); {
	case isTable && iterator == nextItem && counts && last == lua.LNumber(int32(last)):
		key, value = boxInt(int(last)+1), getInt(table, int(last)+1)
	case isTable && iterator == nextEntry:
		key, value = t.next(table, state[2], &t.places[first%len(t.places)])
	default:
		t.budget++
		return
	}
	t.budget -= 2
	back := compile.At(frame.Fn.Proto, frame.Pc+1)
	frame.Pc += 2
	if isNil(value) {
		return
	}
	frame.Pc += back.Distance()
	state[2] = key
	t.store(frame, i.A()+3, key)
	for n := 1; n < i.C(); n++ {
		t.store(frame, i.A()+3+n, value)
		value = lua.LNil
	}
}

// prepareLoop turns the range of a numeric for into numbers.
func (t *luaThread) prepareLoop(frame *frameMirror, first int) {
	for i, role := range [...]string{"initial value", "limit", "step"} {
		value := t.operand(frame, first+i)
		if _, ok := value.(lua.LNumber); ok {
			continue
		}
		x, ok := t.toNumber(value)
		if !ok {
			t.fail("'for' %s must be a number", role)
		}
		t.store(frame, first+i, box(x))
	}
}
