package compile

import lua "github.com/yuin/gopher-lua"

// Instruction is one word of gopher-lua's bytecode.
//
// Where its interpreter would give a wrong or unbounded result, an instruction is
// diverted: the sandbox, which is called before each one, carries it out instead.
// That costs the interpreter no turn, since in its place it finds a copy of the
// next one that is its own, and the sandbox catches up to that. So a function's
// code has two halves: what the interpreter fetches, and then the Program.
type Instruction uint32

// Operations that only ever appear diverted, as arithmetic, length, concatenation,
// computed keys and writes to fields do.
const (
	// OpLibrary reads a global whose only use is the field read that follows.
	OpLibrary = lua.OP_NOP + 1 + iota
	// OpCover marks the line Bx as run.
	OpCover
	// OpGetGlobal is for a name that the interpreter does not have.
	OpGetGlobal
	// OpSetGlobal is OP_SETGLOBAL.
	OpSetGlobal
	// OpSetItems is OP_SETLIST, with a C of 1 for a table with computed keys. The Bx of an
	// OpBatch after it numbers the batch.
	OpSetItems
	OpBatch
	// OpTable is OP_NEWTABLE with room for B items, and for the fields of Info.Records[C].
	OpTable
	// OpJump is an OP_JMP that the interpreter need not spend a turn on.
	OpJump
	// OpOwnUpvalue says that the upvalue B of the new closure in A is a local of
	// the running function, and may be assigned to.
	OpOwnUpvalue
)

// OpNext stands before an OP_TFORLOOP, with the same operands. The interpreter does
// nothing for it. If the loop is one of pairs or ipairs, the sandbox takes its step without a call.
const OpNext = lua.OP_NOP

// Program returns the instructions of a function that this package compiled, as they run.
func Program(proto *lua.FunctionProto) []uint32 { return proto.Code[len(proto.Code)/2:] }

// At returns one of them.
func At(proto *lua.FunctionProto, pc int) Instruction {
	return Instruction(proto.Code[len(proto.Code)/2+pc])
}

const (
	// ConstantBit marks a B or C operand as a constant rather than a register.
	ConstantBit = 1 << 8
	// ListBatch is how many list items one OpSetItems stores.
	ListBatch = 50

	maxOperand = 1<<9 - 1
	maxBx      = 1<<18 - 1
	jumpBias   = maxBx >> 1
)

func (i Instruction) Op() int { return int(i >> 26) }
func (i Instruction) A() int  { return int(i>>18) & 0xff }
func (i Instruction) B() int  { return int(i) & maxOperand }
func (i Instruction) C() int  { return int(i>>9) & maxOperand }
func (i Instruction) Bx() int { return int(i) & maxBx }

// Distance is how far a jump goes, from the instruction after it.
func (i Instruction) Distance() int { return i.Bx() - jumpBias }

func abc(op, a, b, c int) Instruction { return Instruction(op<<26 | a<<18 | c<<9 | b) }
func abx(op, a, bx int) Instruction   { return Instruction(op<<26 | a<<18 | bx) }
