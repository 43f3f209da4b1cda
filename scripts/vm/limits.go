package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// Limits bound what one room's Lua may use. Error.Limit names a field in
// kebab case, as its flag does.
type Limits struct {
	StepInstructions int `help:"Lua instructions that a room may run in one step; library calls count by their work."`
	RoomBytes        int `help:"Bytes of Lua values that a room may keep."`
	StringBytes      int `help:"Length of the longest string that rules may build."`
	CallDepth        int `help:"Depth to which Lua calls may nest."`
	Coroutines       int `help:"Coroutines and branches that a room may have under way."`
}

// DefaultLimits are far above what games need, and stop a runaway step in well
// under a second.
func DefaultLimits() Limits {
	return Limits{
		StepInstructions: 20_000_000,
		RoomBytes:        64 << 20,
		StringBytes:      8 << 20,
		CallDepth:        16_000,
		Coroutines:       1000,
	}
}

// Times returns limits that are n times as wide.
func (l Limits) Times(n int) Limits {
	return Limits{l.StepInstructions * n, l.RoomBytes * n, l.StringBytes * n, l.CallDepth * n, l.Coroutines * n}
}

// What work in Go costs, in instructions.
const (
	bytesPerInstruction = 16   // copied, hashed or compared in bulk
	slotsPerInstruction = 8    // of a list, scanned or moved
	allocationCost      = 12   // a table, a closure or a new key
	switchCost          = 12   // to another Lua thread and back
	slowCallCost        = 250  // a call that takes a few microseconds
	verySlowCallCost    = 1000 // a call that takes over ten
)

// SetLimits changes the limits. What the step has spent stays spent.
func (s *Sandbox) SetLimits(limits Limits) {
	s.reserve += limits.StepInstructions - s.config.Limits.StepInstructions
	s.credit += limits.RoomBytes - s.config.Limits.RoomBytes
	s.config.Limits = limits
}

// BeginStep refills the instruction budget.
func (s *Sandbox) BeginStep() {
	s.Allow(s.config.Limits.StepInstructions)
	// The host hands in values that nobody charged, so count now and then anyway.
	s.credit -= s.config.Limits.RoomBytes / 1024
}

// Charge bills a Go function's work to the step, and raises the limit's error
// when the budget is spent.
func (s *Sandbox) Charge(_ *lua.LState, instructions int) {
	s.credit -= instructions * slotBytes
	s.charge(instructions)
}

func (s *Sandbox) charge(instructions int) {
	s.budget -= instructions
	if s.budget < 0 {
		s.outOfInstructions()
	}
}

func (s *Sandbox) tooDeep() *failure {
	return s.overLimit("call-depth", s.config.Limits.CallDepth, "stack overflow")
}

func (s *Sandbox) overLimit(name string, value int, what string) *failure {
	message := fmt.Sprintf("%s (the limit %s is %d)", what, name, value)
	return &failure{value: lua.LString(message), fatal: true, limit: name}
}

func (s *Sandbox) checkLength(length int) {
	if length > s.config.Limits.StringBytes {
		panic(s.overLimit("string-bytes", s.config.Limits.StringBytes, "string too long"))
	}
}

// chargeString is called before a string of the given length is made.
func (s *Sandbox) chargeString(length int) {
	s.checkLength(length)
	s.charge(2 + length/bytesPerInstruction)
	s.allocate(stringBytes + length)
}
