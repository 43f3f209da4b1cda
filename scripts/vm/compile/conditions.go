package compile

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

var comparisons = map[string]struct {
	op               int
	negated, swapped bool
}{
	"==": {op: lua.OP_EQ}, "~=": {op: lua.OP_EQ, negated: true},
	"<": {op: lua.OP_LT}, ">": {op: lua.OP_LT, swapped: true},
	"<=": {op: lua.OP_LE}, ">=": {op: lua.OP_LE, swapped: true},
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// jumpIf returns the jumps that are taken when e's truth is as wanted.
// Otherwise the code falls through.
func (f *function) jumpIf(e syntax.Expression, wanted bool) []int {
	defer f.useRegistersBelow(f.free)
	if value := literal(e); value != nil {
		if lua.LVAsBool(value) != wanted {
			return nil
		}
		return []int{f.jump()}
	}
	if not, ok := e.(*syntax.Unary); ok && not.Operator == "not" {
		return f.jumpIf(not.Operand, !wanted)
	}
	if e, ok := e.(*syntax.Binary); ok {
		if e.Operator == "and" || e.Operator == "or" {
			return f.shortCircuit(e, wanted)
		}
		if comparison, ok := comparisons[e.Operator]; ok {
			left, right := f.operand(e.Left), f.operand(e.Right)
			if comparison.swapped {
				left, right = right, left
			}
			f.line = e.Line
			f.emit(abc(comparison.op, flag(wanted != comparison.negated), left, right))
			return []int{f.jump()}
		}
	}
	f.emit(abc(lua.OP_TEST, f.inRegister(e), 0, flag(wanted)))
	return []int{f.jump()}
}

func (f *function) shortCircuit(e *syntax.Binary, wanted bool) []int {
	decisive := e.Operator == "or"
	decided := f.jumpIf(e.Left, decisive)
	jumps := f.jumpIf(e.Right, wanted)
	if decisive == wanted {
		return append(decided, jumps...)
	}
	f.patchJumpsHere(decided...)
	return jumps
}
