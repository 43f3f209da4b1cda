package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

func (f *function) statements(block syntax.Block) {
	for _, s := range block {
		f.cover(s.Line)
		f.statement(s)
		f.useRegistersBelow(len(f.locals))
	}
}

// block compiles a scope that begins with the given variables.
func (f *function) block(block syntax.Block, variables ...*syntax.Variable) {
	outer := len(f.locals)
	f.declare(variables...)
	f.statements(block)
	f.release(outer)
	f.forget(outer)
}

func (f *function) statement(statement syntax.Statement) {
	switch s := statement.Action.(type) {
	case *syntax.Call:
		f.call(s, lua.OP_CALL, 0)
	case *syntax.Local:
		f.pushExactly(s.Values, len(s.Variables))
		f.declare(s.Variables...)
	case *syntax.LocalFunction:
		f.declare(s.Variable)
		f.closure(s.Function, f.free-1)
	case *syntax.Assign:
		f.assign(s)
	case *syntax.Do:
		f.block(s.Body)
	case *syntax.If:
		f.ifStatement(s)
	case *syntax.While:
		f.inLoop(func() { f.while(s) })
	case *syntax.Repeat:
		f.inLoop(func() { f.repeat(s) })
	case *syntax.NumericFor:
		f.inLoop(func() { f.numericFor(s, statement.Line) })
	case *syntax.GenericFor:
		f.inLoop(func() { f.genericFor(s, statement.Line) })
	case *syntax.Break:
		f.release(f.loop.locals)
		f.loop.breaks = append(f.loop.breaks, f.jump())
	case *syntax.Return:
		f.returnStatement(s.Values)
	}
}

func (f *function) ifStatement(s *syntax.If) {
	var exits []int
	for i, branch := range s.Branches {
		if i > 0 {
			f.cover(branch.Line)
		}
		skips := f.jumpIf(branch.Condition, false)
		f.block(branch.Body)
		if i < len(s.Branches)-1 || s.Else != nil {
			exits = append(exits, f.jump())
		}
		f.patchJumpsHere(skips...)
	}
	f.block(s.Else)
	f.patchJumpsHere(exits...)
}

func (f *function) inLoop(compile func()) {
	outer := f.loop
	f.loop = &loop{locals: len(f.locals)}
	compile()
	f.forget(f.loop.locals)
	f.patchJumpsHere(f.loop.breaks...)
	f.loop = outer
}

func (f *function) while(s *syntax.While) {
	start := len(f.code)
	exits := f.jumpIf(s.Condition, false)
	f.block(s.Body)
	f.line = s.Line
	f.patchJumps(start, f.jump())
	f.patchJumpsHere(exits...)
}

func (f *function) repeat(s *syntax.Repeat) {
	start, outer := len(f.code), len(f.locals)
	f.statements(s.Body)
	f.cover(s.Line)
	if !f.captures(outer) {
		f.patchJumps(start, f.jumpIf(s.Condition, false)...)
		return
	}
	exits := f.jumpIf(s.Condition, true)
	f.release(outer)
	f.patchJumps(start, f.jump())
	f.patchJumpsHere(exits...)
	f.release(outer)
}

// loopState puts a for loop's three hidden values in registers, and returns the first.
func (f *function) loopState(values []syntax.Expression, line int) int {
	f.pushExactly(values, 3)
	f.line = line
	f.declare(&syntax.Variable{}, &syntax.Variable{}, &syntax.Variable{})
	return f.free - 3
}

func (f *function) numericFor(s *syntax.NumericFor, line int) {
	state := f.loopState([]syntax.Expression{s.Range[0], s.Range[1], &syntax.Single{Inner: s.Range[2]}}, line)
	prepare := f.emit(abx(lua.OP_FORPREP, state, 0))
	f.block(s.Body, s.Variable)
	f.patchJumpsHere(prepare)
	f.line = line
	f.patchJumps(prepare+1, f.emit(abx(lua.OP_FORLOOP, state, 0)))
}

func (f *function) genericFor(s *syntax.GenericFor, line int) {
	state := f.loopState(s.Values, line)
	enter := f.jump()
	f.block(s.Body, s.Variables...)
	f.patchJumpsHere(enter)
	f.line = line
	f.useRegistersBelow(state + 6) // the call to the iterator
	for _, op := range []int{OpNext, lua.OP_TFORLOOP} {
		f.info.IteratorLines[f.emit(abc(op, state, 0, len(s.Variables)))] = s.Line
	}
	f.patchJumps(enter+1, f.jump())
}

func (f *function) returnStatement(values []syntax.Expression) {
	if len(values) == 1 {
		if call, ok := values[0].(*syntax.Call); ok {
			f.call(call, lua.OP_TAILCALL, all)
			return
		}
		if !syntax.Spreads(values[0]) {
			f.emit(abc(lua.OP_RETURN, f.inRegister(values[0]), 2, 0))
			return
		}
	}
	first := f.free
	f.emit(abc(lua.OP_RETURN, first, f.pushAll(values)+1, 0))
}

// place is the target of an assignment, with its table and key evaluated.
type place struct {
	target     syntax.Expression
	table, key int
}

// assign evaluates the targets, then the values, then stores from right to left.
func (f *function) assign(s *syntax.Assign) {
	single := len(s.Targets) == 1 && len(s.Values) == 1
	if register := f.localRegister(s.Targets[0]); single && register >= 0 {
		f.evaluate(s.Values[0], register)
		return
	}
	// A local that this statement assigns is copied where it names a table or key.
	safe := func(e syntax.Expression, otherwise func(syntax.Expression) int) int {
		register := f.localRegister(e)
		if register >= 0 && slices.ContainsFunc(s.Targets, func(t syntax.Expression) bool { return f.localRegister(t) == register }) {
			return f.push(e)
		}
		return otherwise(e)
	}
	if len(s.Targets) > maxRegisters {
		f.fail("function or expression too complex")
	}
	places := make([]place, len(s.Targets))
	for i, target := range s.Targets {
		places[i].target = target
		if index, ok := target.(*syntax.Index); ok {
			places[i].table = safe(index.Object, f.inRegister)
			places[i].key = safe(index.Key, f.key)
		}
	}
	first := f.free
	if _, isField := s.Targets[0].(*syntax.Index); single && isField {
		first = f.operand(s.Values[0])
	} else {
		f.pushExactly(s.Values, len(places))
	}
	f.line = s.Line
	for i, place := range slices.Backward(places) {
		f.store(place, first+i)
	}
}

func (f *function) store(to place, value int) {
	switch target := to.target.(type) {
	case *syntax.Index:
		f.setField(to.table, target.Key, to.key, value, f.origin(target.Object))
	case *syntax.Name:
		switch register := f.localRegister(target); {
		case register >= 0:
			f.emit(abc(lua.OP_MOVE, register, value, 0))
		case target.Variable != nil:
			f.emit(abc(lua.OP_SETUPVAL, value, f.upvalue(target.Variable), 0))
		default:
			f.unit.Writes = append(f.unit.Writes, Global{Name: target.Name, Line: target.Line})
			f.divert(abx(OpSetGlobal, value, f.constant(lua.LString(target.Name))))
		}
	}
}

func (f *function) setField(table int, key syntax.Expression, keyOperand, value int, origin Origin) {
	name, isName := key.(syntax.String)
	if !isName {
		f.divert(abc(lua.OP_SETTABLE, table, keyOperand, value), origin)
		return
	}
	if origin == (Origin{"global", "_G"}) {
		f.unit.Writes = append(f.unit.Writes, Global{Name: string(name), Line: f.line})
	}
	f.divert(abc(lua.OP_SETTABLEKS, table, keyOperand, value), origin)
}
