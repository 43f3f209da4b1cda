package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
	"github.com/moonhall/moonhall/scripts/vm/number"
)

// Done is called by the interpreter before each instruction, to ask whether to
// stop. It always says no, and uses the moment to charge for the instruction
// and to carry it out if the compiler diverted it.
func (t *thread) Done() <-chan struct{} {
	s := t.Sandbox
	if s.budget--; s.budget < 0 {
		s.outOfInstructions()
	}
	frame := t.state.currentFrame
	code := frame.Fn.Proto.Code
	switch i := compile.Instruction(code[frame.Pc-1]); i.Op() {
	case lua.OP_NOP:
		t.execute(frame, compile.Instruction(code[i.Target()]), i.Target())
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
	case lua.OP_SETTABLEKS:
		s.budget -= allocationCost / 2
		s.allocate(keyBytes)
		s.touchField(t.operand(frame, i.A()))
	case lua.OP_SETGLOBAL:
		s.touchField(frame.Fn.Env)
	case lua.OP_NEWTABLE:
		s.budget -= allocationCost + i.B()/slotsPerInstruction + i.C()*allocationCost
		s.allocate(tableBytes + hashBytes + i.B()*slotBytes)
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
	case lua.OP_SETLIST:
		s.allocate(t.listItems(frame, i) * 2 * slotBytes)
	case lua.OP_FORPREP:
		t.prepareLoop(frame, i.A())
	case lua.OP_TFORLOOP:
		s.budget -= 2
	}
	return nil
}

// operand reads a register, or a constant if it has the ConstantBit.
func (t *thread) operand(frame *frameMirror, n int) lua.LValue {
	if n >= compile.ConstantBit {
		return frame.Fn.Proto.Constants[n-compile.ConstantBit]
	}
	return t.state.reg.array[frame.LocalBase+n]
}

// store writes a register of the running function.
func (t *thread) store(frame *frameMirror, register int, value lua.LValue) {
	above := frame.LocalBase + register - t.state.reg.top
	if above < 0 {
		t.L.Replace(register+1, value)
		return
	}
	for ; above >= 0; above-- {
		t.L.Push(value)
	}
}

// execute carries out the diverted instruction i, which is at index in the code.
func (t *thread) execute(frame *frameMirror, i compile.Instruction, index int) {
	var result lua.LValue
	switch op := i.Op(); op {
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW, lua.OP_UNM:
		a, b := t.operand(frame, i.B()), t.operand(frame, i.C())
		x, isNumber := a.(lua.LNumber)
		if y, both := b.(lua.LNumber); isNumber && both {
			result = box(t.calculate(op, float64(x), float64(y)))
		} else {
			result = t.arithmetic(op, a, b)
		}
	case lua.OP_GETTABLE:
		result = t.index(t.operand(frame, i.B()), t.operand(frame, i.C()))
	case lua.OP_SETTABLE:
		t.assign(t.operand(frame, i.A()), t.operand(frame, i.B()), t.operand(frame, i.C()))
		return
	case lua.OP_LEN:
		result = t.lengthOf(t.operand(frame, i.B()))
	case lua.OP_CONCAT:
		result = t.concatenate(frame, i.B(), i.C())
	case compile.OpLibrary:
		result = t.peekLibrary(frame.Fn.Env, frame.Fn.Proto.Constants[i.Bx()])
	case lua.OP_GETGLOBAL:
		result = t.index(frame.Fn.Env, frame.Fn.Proto.Constants[i.Bx()])
	case lua.OP_SETGLOBAL:
		t.assign(frame.Fn.Env, frame.Fn.Proto.Constants[i.Bx()], t.operand(frame, i.A()))
		return
	case lua.OP_SETLIST:
		first, batch := frame.LocalBase+i.A()+1, int(frame.Fn.Proto.Code[index+1])
		items := t.state.reg.array[first : first+t.listItems(frame, i)]
		t.setItems(t.operand(frame, i.A()).(*lua.LTable), (batch-1)*compile.ListBatch, items)
		return
	case compile.OpCover:
		t.budget++ // coverage must not change where a limit falls
		fileOf(frame.Fn.Proto).reached[i.Bx()].Store(true)
		return
	}
	t.store(frame, i.A(), result)
}

func (t *thread) calculate(op int, x, y float64) float64 {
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

// listItems counts the values that an OP_SETLIST stores.
func (t *thread) listItems(frame *frameMirror, i compile.Instruction) int {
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
func (t *thread) moveCall(frame *frameMirror, register int) {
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
func (t *thread) chargeComparison(a lua.LString, other lua.LValue, ordering bool) {
	b, _ := other.(lua.LString)
	if ordering {
		t.charge(min(len(a), len(b)) / slotsPerInstruction)
	} else if len(a) == len(b) {
		t.charge(len(a) / bytesPerInstruction)
	}
}

// checkEquality refuses an __eq that the interpreter would silently ignore.
func (t *thread) checkEquality(a, b lua.LValue) {
	if rawMetatable(b) == nil || a == b {
		return
	}
	if method := rawMetamethod(a, "__eq"); !isNil(method) && method.Type() != lua.LTFunction && method == rawMetamethod(b, "__eq") {
		t.fail("__eq must be a function")
	}
}

// prepareLoop turns the range of a numeric for into numbers.
func (t *thread) prepareLoop(frame *frameMirror, first int) {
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
