package compile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

const (
	maxLocals    = 200
	maxRegisters = 250
	maxUpvalues  = 255
	// maxNamed bounds the constants handed to lua.Compile, which is quadratic in them.
	maxNamed = 1024
)

// function is the state of one function being compiled.
type function struct {
	unit *unit
	tree *syntax.Function
	info *Info

	code []Instruction
	// diverted lists places in code.
	diverted []int
	lines    []int
	line     int
	calls    []lua.DbgCall
	children []*lua.FunctionProto

	constants []lua.LValue
	indexes   map[any]int
	named     int // the interpreter reads constants below this as names

	locals    []local // the nth lives in register n
	upvalues  []*syntax.Variable
	free      int // the first unused register
	registers int // the most ever in use
	loop      *loop
}

type local struct {
	*syntax.Variable
	debug int // index in info.Locals
}

type loop struct {
	locals int // how many are declared outside it
	breaks []int
}

func compileFunction(u *unit, tree *syntax.Function) *function {
	f := &function{
		unit: u, tree: tree, line: max(tree.Line, 1), registers: 1, indexes: map[any]int{},
		info: &Info{
			Owner: u.Owner, Name: tree.Name, Operands: map[int][]Origin{}, FileLocals: map[int]string{}, IteratorLines: map[int]int{},
			Records: [][]lua.LValue{nil},
		},
	}
	f.declare(tree.Parameters...)
	if tree.Arg != nil {
		f.declare(tree.Arg)
	}
	f.statements(tree.Body)
	f.line = tree.EndLine
	f.emit(abc(lua.OP_RETURN, 0, 1, 0))
	f.forget(0)
	return f
}

func (f *function) fail(format string, args ...any) {
	panic(&syntax.Error{Line: f.line, Message: fmt.Sprintf(format, args...)})
}

// emit adds an instruction, and notes where its operands came from.
func (f *function) emit(i Instruction, operands ...Origin) int {
	pc := len(f.code)
	if slices.ContainsFunc(operands, func(o Origin) bool { return o.Kind != "" }) {
		f.info.Operands[pc] = operands
	}
	f.code, f.lines = append(f.code, i), append(f.lines, f.line)
	return pc
}

// divert adds an instruction that the sandbox carries out.
func (f *function) divert(i Instruction, operands ...Origin) {
	f.diverted = append(f.diverted, f.emit(i, operands...))
}

// jump adds a jump whose target patchJumps or patchJumpsHere will set.
func (f *function) jump() int { return f.emit(abx(lua.OP_JMP, 0, 0)) }

func (f *function) patchJumps(target int, jumps ...int) {
	for _, pc := range jumps {
		distance := target - pc - 1
		if distance < -jumpBias || distance > jumpBias {
			f.fail("control structure too long")
		}
		f.code[pc] |= Instruction(distance + jumpBias)
	}
}

func (f *function) patchJumpsHere(jumps ...int) { f.patchJumps(len(f.code), jumps...) }

// useRegistersBelow marks the registers below end as in use, and all others as free.
func (f *function) useRegistersBelow(end int) {
	if end > maxRegisters {
		f.fail("function or expression too complex")
	}
	f.free, f.registers = end, max(f.registers, end)
}

func (f *function) constant(value lua.LValue) int {
	var key any = value
	if x, ok := value.(lua.LNumber); ok {
		key = math.Float64bits(float64(x)) // 0 and -0 are different constants
	}
	index, known := f.indexes[key]
	if !known {
		index = len(f.constants)
		if index >= maxBx {
			f.fail("constant table overflow")
		}
		if text, ok := value.(lua.LString); ok {
			value = lua.LString(f.unit.literal(string(text)))
		}
		f.constants, f.indexes[key] = append(f.constants, value), index
	}
	return index
}

// literal copies a string, since Go shares short ones with all others of that content.
func (u *unit) literal(text string) string {
	if _, known := u.Literals[text]; !known {
		text = strings.Clone(text)
		u.Literals[text] = text
	}
	return u.Literals[text]
}

// name returns the index of a string constant, and whether the interpreter
// can use it as a name, which needs it below limit.
func (f *function) name(text string, limit int) (int, bool) {
	index := f.constant(lua.LString(text))
	if index < limit {
		f.named = max(f.named, index+1)
	}
	return index, index < limit
}

// declare gives the next registers, which already hold their values, to variables.
func (f *function) declare(variables ...*syntax.Variable) {
	for _, v := range variables {
		if len(f.locals) == maxLocals {
			f.fail("function has more than %d local variables", maxLocals)
		}
		f.info.Locals = append(f.info.Locals, Local{Name: v.Name, Register: len(f.locals), Start: len(f.code)})
		f.locals = append(f.locals, local{v, len(f.info.Locals) - 1})
	}
	f.useRegistersBelow(len(f.locals))
}

// forget ends the scope of all but the first keep locals.
func (f *function) forget(keep int) {
	for _, l := range f.locals[keep:] {
		f.info.Locals[l.debug].End = len(f.code)
	}
	f.locals = f.locals[:keep]
	f.useRegistersBelow(keep)
}

func (f *function) captures(from int) bool {
	return slices.ContainsFunc(f.locals[from:], func(l local) bool { return l.Captured })
}

// release hands the locals past the first keep over to the closures that use them.
func (f *function) release(keep int) {
	if f.captures(keep) {
		f.emit(abc(lua.OP_CLOSE, keep, 0, 0))
	}
}

// register returns where a variable lives, or -1 if it is not this function's.
func (f *function) register(v *syntax.Variable) int {
	return slices.IndexFunc(f.locals, func(l local) bool { return l.Variable == v })
}

func (f *function) upvalue(v *syntax.Variable) int {
	if index := slices.Index(f.upvalues, v); index >= 0 {
		return index
	}
	if len(f.upvalues) == maxUpvalues {
		f.fail("function has more than %d upvalues", maxUpvalues)
	}
	f.upvalues = append(f.upvalues, v)
	return len(f.upvalues) - 1
}

func (f *function) closure(tree *syntax.Function, target int) {
	child := compileFunction(f.unit, tree)
	if len(f.children) > maxBx {
		f.fail("too many functions")
	}
	f.emit(abx(lua.OP_CLOSURE, target, len(f.children)))
	f.children = append(f.children, child.finish())
	for _, v := range child.upvalues {
		if register := f.register(v); register >= 0 {
			f.emit(abc(lua.OP_MOVE, 0, register, 0))
		} else {
			f.emit(abc(lua.OP_GETUPVAL, 0, f.upvalue(v), 0))
		}
	}
	for index, v := range child.upvalues {
		if v.Assigned && f.register(v) >= 0 {
			f.divert(abc(OpOwnUpvalue, target, index, 0))
		}
	}
}

// global reads a global variable into a register.
func (f *function) global(register int, name string) {
	if index, ok := f.name(name, maxNamed); ok {
		f.emit(abx(lua.OP_GETGLOBAL, register, index))
	} else {
		f.divert(abx(OpGetGlobal, register, index))
	}
}

// cover marks the start of a statement or a condition.
func (f *function) cover(line int) {
	f.line = line
	if f.unit.Cover && line <= maxBx {
		f.unit.Lines = append(f.unit.Lines, line)
		f.divert(abx(OpCover, 0, line))
	}
}
