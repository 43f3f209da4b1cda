package compile

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// all stands for a count of values that is known only at run time.
const all = -1

var arithmetic = map[string]int{
	"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV, "%": lua.OP_MOD, "^": lua.OP_POW,
}

// push evaluates e into the first free register, which it takes and returns.
func (f *function) push(e syntax.Expression) int {
	target := f.free
	f.evaluate(e, target)
	f.useRegistersBelow(target + 1)
	return target
}

// pushAll pushes a list and returns its length, or all if its last spreads.
func (f *function) pushAll(list []syntax.Expression) int {
	for i, e := range list {
		if i == len(list)-1 && syntax.Spreads(e) {
			f.spread(e, all)
			return all
		}
		f.push(e)
	}
	return len(list)
}

// pushExactly pushes a list, cut or padded to count values.
func (f *function) pushExactly(list []syntax.Expression, count int) {
	end := f.free + count
	for i, e := range list {
		if i == len(list)-1 && syntax.Spreads(e) {
			f.spread(e, max(end-f.free, 0))
		} else {
			f.push(e)
		}
	}
	if f.free < end {
		f.emit(abc(lua.OP_LOADNIL, f.free, end-1, 0))
	}
	f.useRegistersBelow(end)
}

// spread pushes count values of a call or of "...".
func (f *function) spread(e syntax.Expression, count int) {
	first := f.free
	if call, ok := e.(*syntax.Call); ok {
		f.call(call, lua.OP_CALL, count)
	} else {
		f.emit(abc(lua.OP_VARARG, first, count+1, 0))
	}
	f.useRegistersBelow(first + max(count, 0))
}

// localRegister returns -1 unless e is one of this function's locals.
func (f *function) localRegister(e syntax.Expression) int {
	if name, ok := e.(*syntax.Name); ok && name.Variable != nil {
		return f.register(name.Variable)
	}
	return -1
}

func (f *function) inRegister(e syntax.Expression) int {
	if register := f.localRegister(e); register >= 0 {
		return register
	}
	return f.push(e)
}

func literal(e syntax.Expression) lua.LValue {
	switch e := e.(type) {
	case syntax.Nil:
		return lua.LNil
	case syntax.Bool:
		return lua.LBool(e)
	case syntax.Number:
		return lua.LNumber(e)
	case syntax.String:
		return lua.LString(e)
	}
	return nil
}

// operand returns a register or a constant that holds e. An upvalue that keeps the literal it began with is a constant.
func (f *function) operand(e syntax.Expression) int {
	value := literal(e)
	if name, ok := e.(*syntax.Name); ok && name.Variable != nil && !name.Variable.Assigned && f.register(name.Variable) < 0 {
		f.upvalue(name.Variable) // for debuggers
		value = literal(name.Variable.Initial)
	}
	if value != nil {
		if index := f.constant(value); index < ConstantBit {
			return index | ConstantBit
		}
	}
	return f.inRegister(e)
}

// key is operand for the key of a table.
func (f *function) key(e syntax.Expression) int {
	if name, ok := e.(syntax.String); ok {
		f.name(string(name), ConstantBit)
	}
	return f.operand(e)
}

func (f *function) origin(e syntax.Expression) Origin {
	switch e := e.(type) {
	case *syntax.Name:
		if e.Variable == nil {
			return Origin{"global", e.Name}
		}
		if f.register(e.Variable) < 0 {
			return Origin{"upvalue", e.Name}
		}
		return Origin{"local", e.Name}
	case *syntax.Index:
		if name, ok := e.Key.(syntax.String); ok {
			return Origin{"field", string(name)}
		}
		return Origin{"field", "?"}
	}
	return Origin{}
}

// evaluate puts e's first value in target, which is a local or the first free
// register. A local is written once, last, since e may read it.
func (f *function) evaluate(e syntax.Expression, target int) {
	free := f.free
	defer f.useRegistersBelow(free)
	if target != free && needsScratch(e) {
		f.emit(abc(lua.OP_MOVE, target, f.push(e), 0))
		return
	}
	switch e := e.(type) {
	case *syntax.Call, syntax.Vararg:
		f.spread(e, 1)
	case *syntax.Single:
		f.evaluate(e.Inner, target)
	case *syntax.Function:
		f.closure(e, target)
	case *syntax.Table:
		f.table(e)
	case *syntax.Name:
		f.variable(e, target)
	case *syntax.Index:
		f.index(e, target)
	case *syntax.Unary:
		f.unary(e, target)
	case *syntax.Binary:
		f.binary(e, target)
	default:
		f.emit(abx(lua.OP_LOADK, target, f.constant(literal(e))))
	}
}

// needsScratch reports whether e is built in place over several instructions.
func needsScratch(e syntax.Expression) bool {
	switch e := e.(type) {
	case *syntax.Call, syntax.Vararg, *syntax.Table:
		return true
	case *syntax.Binary:
		return e.Operator == "and" || e.Operator == "or"
	}
	return false
}

func (f *function) variable(e *syntax.Name, target int) {
	switch register := f.localRegister(e); {
	case register >= 0:
		f.emit(abc(lua.OP_MOVE, target, register, 0))
	case e.Variable != nil:
		f.emit(abc(lua.OP_GETUPVAL, target, f.upvalue(e.Variable), 0))
	default:
		f.line = e.Line
		f.unit.Reads = append(f.unit.Reads, Global{e.Name, e.Line, e.Bare})
		f.global(target, e.Name)
	}
}

func (f *function) index(e *syntax.Index, target int) {
	_, isName := e.Key.(syntax.String)
	origin := f.origin(e.Object)
	table := f.free
	if isName && origin.Kind == "global" && f.unit.IsLibrary(origin.Name) {
		f.line = e.Line
		f.divert(abx(OpLibrary, table, f.constant(lua.LString(origin.Name))))
		f.useRegistersBelow(table + 1)
	} else {
		table = f.inRegister(e.Object)
	}
	key := f.key(e.Key)
	f.line = e.Line
	if isName {
		f.emit(abc(lua.OP_GETTABLEKS, target, table, key), origin)
	} else {
		f.divert(abc(lua.OP_GETTABLE, target, table, key), origin)
	}
}

func (f *function) unary(e *syntax.Unary, target int) {
	operand := f.inRegister(e.Operand)
	f.line = e.Line
	switch e.Operator {
	case "not":
		f.emit(abc(lua.OP_NOT, target, operand, 0))
	case "#":
		f.divert(abc(lua.OP_LEN, target, operand, 0), f.origin(e.Operand))
	case "-":
		f.divert(abc(lua.OP_UNM, target, operand, operand), f.origin(e.Operand))
	}
}

func (f *function) binary(e *syntax.Binary, target int) {
	switch op, isArithmetic := arithmetic[e.Operator]; {
	case isArithmetic:
		left, right := f.operand(e.Left), f.operand(e.Right)
		f.line = e.Line
		f.divert(abc(op, target, left, right), f.origin(e.Left), f.origin(e.Right))
	case e.Operator == "..":
		f.concatenate(e, target)
	case e.Operator == "and" || e.Operator == "or":
		f.evaluate(e.Left, target)
		f.emit(abc(lua.OP_TEST, target, 0, flag(e.Operator == "or")))
		decided := f.jump()
		f.evaluate(e.Right, target)
		f.patchJumpsHere(decided)
	default:
		holds := f.jumpIf(e, true)
		f.emit(abc(lua.OP_LOADBOOL, target, 0, 1))
		f.patchJumpsHere(holds...)
		f.emit(abc(lua.OP_LOADBOOL, target, 1, 0))
	}
}

// concatenate joins a whole chain with one instruction.
func (f *function) concatenate(e *syntax.Binary, target int) {
	first := f.free
	var origins []Origin
	var rest syntax.Expression = e
	for link, ok := e, true; ok && link.Operator == ".."; link, ok = rest.(*syntax.Binary) {
		f.push(link.Left)
		origins, rest = append(origins, f.origin(link.Left)), link.Right
	}
	last := f.push(rest)
	f.line = e.Line
	f.divert(abc(lua.OP_CONCAT, target, first, last), append(origins, f.origin(rest))...)
}

// call leaves the results from the first free register on.
func (f *function) call(e *syntax.Call, op, results int) {
	base, origin := f.free, f.origin(e.Callee)
	if origin.Name == "rawset" && len(e.Arguments) > 1 && f.origin(e.Arguments[0]) == (Origin{"global", "_G"}) {
		if name, isName := e.Arguments[1].(syntax.String); isName {
			f.unit.Writes = append(f.unit.Writes, Global{Name: string(name), Line: e.Line})
		}
	}
	if e.Method == "" {
		f.push(e.Callee)
	} else {
		object := f.inRegister(e.Callee)
		f.useRegistersBelow(base + 1)
		key := f.key(syntax.String(e.Method))
		f.line = e.Line
		f.emit(abc(lua.OP_SELF, base, object, key), origin)
		f.useRegistersBelow(base + 2)
		origin = Origin{"method", e.Method}
	}
	if origin == (Origin{"global", "require"}) && len(e.Arguments) == 1 {
		if module, ok := e.Arguments[0].(syntax.String); ok {
			f.unit.Requires = append(f.unit.Requires, string(module))
		}
	}
	width := 0
	if f.pushAll(e.Arguments) != all {
		width = f.free - base
	}
	f.line = e.Line
	pc := f.emit(abc(op, base, width, results+1), origin)
	if origin.Name != "" {
		f.calls = append(f.calls, lua.DbgCall{Name: origin.Name, Pc: pc})
	}
	f.useRegistersBelow(base)
}
