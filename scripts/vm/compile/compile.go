// Package compile turns Lua 5.1 into bytecode for gopher-lua's interpreter.
//
// It stands in for gopher-lua's code generator, which gets multiple
// assignment, and/or, break and table constructors wrong. Temporaries follow a
// strict stack discipline, because the interpreter wipes every register above
// the results of a call.
package compile

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// Options say how to compile a chunk.
type Options struct {
	Name      string                 // shown in error messages
	Owner     any                    // comes back in each function's Info
	IsLibrary func(name string) bool // which globals are read with OpLibrary
	Cover     bool                   // emit OpCover
}

// Chunk is a compiled file. Rooms may share it.
type Chunk struct {
	Proto         *lua.FunctionProto
	Reads, Writes []Global
	Requires      []string // the modules that it names outright
	// Literals has the one copy of each of its strings, by content.
	Literals map[string]string
	Lines    []int // those that OpCover can report, ascending
}

// Global is one use of a global variable.
type Global struct {
	Name string
	Line int
	Bare bool // a read that neither indexes nor calls it
}

// Info is what error messages and debuggers need to know of a function.
type Info struct {
	Owner  any
	Name   string
	Locals []Local
	// FileLocals names, by index, the upvalues that are locals of the file itself.
	FileLocals map[int]string
	// IteratorLines has the line of a generic for's values, for the instruction that calls them.
	IteratorLines map[int]int
	// Operands names, for an instruction that can fail, where its operands came from.
	Operands map[int][]Origin
	// Records has the names in each table constructor, in order. The first is empty.
	Records [][]lua.LValue
}

// Local is a variable that lives in Register from pc Start until before End.
type Local struct {
	Name                 string
	Register, Start, End int
}

// Origin is the variable that a value was read from, if Kind is set.
type Origin struct {
	Kind string // local, upvalue, global, field or method
	Name string
}

// InfoOf returns the Info of a function that this package compiled.
func InfoOf(proto *lua.FunctionProto) *Info {
	return proto.Constants[len(proto.Constants)-1].(*lua.LUserData).Value.(*Info)
}

// Compile returns a chunk or a *syntax.Error.
func Compile(source string, options Options) (chunk *Chunk, err error) {
	tree, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	defer syntax.Catch(&err)
	unit := &unit{Options: options, Chunk: Chunk{Literals: map[string]string{}}}
	unit.Proto = compileFunction(unit, tree).finish()
	slices.Sort(unit.Lines)
	unit.Lines = slices.Compact(unit.Lines)
	return &unit.Chunk, nil
}

type unit struct {
	Options
	Chunk
}

func (f *function) finish() *lua.FunctionProto {
	proto := protoWithNames(f.constants[:f.named])
	proto.SourceName = f.unit.Name
	proto.LineDefined, proto.LastLineDefined = f.tree.Line, f.tree.EndLine
	proto.NumUpvalues, proto.NumParameters = uint8(len(f.upvalues)), uint8(len(f.tree.Parameters))
	// The interpreter drops the last register in a tail call.
	proto.NumUsedRegisters = uint8(f.registers + 1)
	proto.IsVarArg = 0
	if f.tree.Vararg {
		proto.IsVarArg = lua.VarArgIsVarArg
	}
	if f.tree.NeedsArg {
		proto.IsVarArg |= lua.VarArgNeedsArg
	}
	proto.Code = f.bothHalves()
	proto.Constants = append(f.constants, &lua.LUserData{Value: f.info})
	proto.FunctionPrototypes = f.children
	proto.DbgSourcePositions, proto.DbgCalls = f.lines, f.calls
	proto.DbgLocals, proto.DbgUpvalues = nil, nil
	for i, v := range f.upvalues {
		if v.TopLevel {
			f.info.FileLocals[i] = v.Name
		}
	}
	return proto
}

// bothHalves returns what the interpreter fetches, followed by the Program.
func (f *function) bothHalves() []uint32 {
	own := f.divertJumps()
	joined := make([]uint32, len(f.code))
	for pc, i := range f.code {
		joined[pc] = uint32(i)
	}
	code := append(make([]uint32, len(joined), 2*len(joined)), joined...)
	joinMoves(joined, f.children)
	for pc := range joined {
		code[pc] = joined[own[pc]]
	}
	return code
}

// divertJumps turns jumps into OpJump. It returns, for each place, the first that the
// interpreter runs from there on.
func (f *function) divertJumps() (own []int) {
	own = make([]int, len(f.code))
	for _, pc := range f.diverted {
		own[pc] = -1
	}
	target := func(pc int) int { return pc + 1 + f.code[pc].Distance() }
	isJump := func(pc int) bool { return f.code[pc].Op() == lua.OP_JMP }
	divert := func(pc int) { f.code[pc] = abx(OpJump, 0, f.code[pc].Bx()) }
	for pc := range slices.Backward(own) { // a function ends with a return, which is the interpreter's
		switch {
		case own[pc] < 0:
			own[pc] = own[pc+1]
		case isJump(pc) && target(pc) > pc:
			divert(pc)
			own[pc] = own[target(pc)]
		default:
			own[pc] = pc
		}
	}
	// A loop keeps its jump back if it has nothing else for the interpreter, or if OP_TFORLOOP reads it.
	for pc := range own {
		if isJump(pc) && !isJump(own[target(pc)]) && f.code[max(pc-1, 0)].Op() != lua.OP_TFORLOOP {
			divert(pc)
			own[pc] = own[target(pc)]
		}
	}
	for pc := range own {
		for own[own[pc]] != own[pc] {
			own[pc] = own[own[pc]]
		}
	}
	return own
}

// joinMoves lets the interpreter make a row of moves in one turn. Each stays in
// its place, for a jump that lands among them.
func joinMoves(code []uint32, children []*lua.FunctionProto) {
	for pc := 0; pc < len(code); pc++ {
		switch i := Instruction(code[pc]); {
		case i.Op() == lua.OP_CLOSURE: // what follows names its upvalues
			pc += int(children[i.Bx()].NumUpvalues)
		case i.Op() == lua.OP_MOVE:
			more := 0
			for more < maxJoinedMoves && Instruction(code[pc+more+1]).Op() == lua.OP_MOVE {
				more++
			}
			if more > 0 {
				code[pc] = uint32(abc(lua.OP_MOVEN, i.A(), i.B(), more))
			}
		}
	}
}

// maxJoinedMoves bounds the work that is charged as one instruction.
const maxJoinedMoves = 7

// protoWithNames returns a prototype whose private copy of the string
// constants, which the interpreter reads for globals and fields, matches the
// given ones. Only lua.Compile fills that copy, so it gets a chunk that
// mentions them in order, with distinct numbers in the other places.
func protoWithNames(constants []lua.LValue) *lua.FunctionProto {
	chunk := make([]ast.Stmt, len(constants))
	for i, constant := range constants {
		var mention ast.Expr = &ast.NumberExpr{Value: strconv.Itoa(i)}
		if name, ok := constant.(lua.LString); ok {
			mention = &ast.StringExpr{Value: string(name)}
		}
		chunk[i] = &ast.ReturnStmt{Exprs: []ast.Expr{mention}}
	}
	proto, err := lua.Compile(chunk, "")
	if err != nil {
		panic(err)
	}
	return proto
}
