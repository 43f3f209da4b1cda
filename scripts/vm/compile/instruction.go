package compile

import lua "github.com/yuin/gopher-lua"

// Instruction is one word of gopher-lua's bytecode.
//
// Where its interpreter would give a wrong or unbounded result, the code holds
// a no-op that points at the real instruction, which is stored past the
// function's last. The sandbox sees every instruction before it runs, and
// carries out these diverted ones itself.
type Instruction uint32

// Operations that only ever appear diverted.
const (
	// OpLibrary reads a global whose only use is the field read that follows.
	OpLibrary = lua.OP_NOP + 1 + iota
	// OpCover marks the line Bx as run.
	OpCover
)

const (
	// ConstantBit marks a B or C operand as a constant rather than a register.
	ConstantBit = 1 << 8
	// ListBatch is how many list items one OP_SETLIST stores.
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

// Target is the index in the code of the instruction that a no-op stands for.
func (i Instruction) Target() int { return int(i) & (1<<26 - 1) }

func abc(op, a, b, c int) Instruction { return Instruction(op<<26 | a<<18 | c<<9 | b) }
func abx(op, a, bx int) Instruction   { return Instruction(op<<26 | a<<18 | bx) }
