package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// What gopher-lua's values take on the heap, near enough.
const (
	slotBytes      = 16
	numberBytes    = 8
	stringBytes    = 16
	tableBytes     = 144
	hashBytes      = 480 // once a table has any field
	keyBytes       = 128
	functionBytes  = 64
	upvalueBytes   = 56
	coroutineBytes = 384
	threadBytes    = 2048 // besides its registers
	strandBytes    = 8192 // a goroutine's stack
	frameBytes     = 512  // with its share of the Go stack
	chunkBytes     = 1024
	sourceBytes    = 64 // for each byte of a chunk
	// sharedStringBytes is the length from which strings are checked for being one and the same.
	sharedStringBytes = 64
	// sliceVisits is how many values are counted in about the time of a slice.
	sliceVisits = SliceInstructions / 4
)

// allocate is told of memory that is about to be used. Go cannot say what a
// room holds, so when enough has been allocated that the room could be over its
// limit, everything that it can reach is counted.
func (s *Sandbox) allocate(bytes int) {
	s.credit -= bytes
	if s.credit < 0 {
		s.audit(bytes)
	}
}

// Sized is a host's value that holds memory.
type Sized interface{ Bytes() int }

// NewUserData wraps a value, which then counts as the room's memory.
func (s *Sandbox) NewUserData(value Sized, metatable *lua.LTable) *lua.LUserData {
	s.allocate(functionBytes + value.Bytes())
	return &lua.LUserData{Value: value, Metatable: metatable}
}

// Bytes is the most that the room's values take. Call it between steps. It counts
// them afresh only once much has been allocated. That moves the next audit, so it
// is not for a game whose steps must repeat.
func (s *Sandbox) Bytes() int {
	const slackBytes = 256 << 10
	limit := s.config.Limits.RoomBytes
	if limit-s.credit > 2*s.countedBytes+slackBytes {
		s.countedBytes = s.measure().bytes
		s.credit = limit - s.countedBytes
	}
	return limit - s.credit
}

func (s *Sandbox) audit(wanted int) {
	limit := s.config.Limits.RoomBytes
	census := s.measure()
	reachable, abandoned := census.bytes, census.abandoned()
	if reachable+wanted > limit {
		panic(s.overLimit("room-bytes", limit, "the rules use too much memory"))
	}
	for _, st := range abandoned {
		census.strand(st)
	}
	census.drain()
	if census.bytes+wanted > limit {
		stopAll(abandoned)
		census.bytes = reachable
	}
	// Near the limit, allow a little over rather than count all the time.
	s.credit = max(limit-census.bytes-wanted, limit/4)
}

// census is one walk over a room's values.
type census struct {
	sandbox *Sandbox
	bytes   int
	visits  int
	yieldAt int
	seen    map[any]struct{}
	pending []lua.LValue
}

func (s *Sandbox) measure() *census {
	c := &census{sandbox: s, yieldAt: sliceVisits, seen: map[any]struct{}{}}
	for _, table := range append([]*lua.LTable{s.globals, s.environment, s.stringMeta, s.loaded}, s.libraries[:]...) {
		if table != nil {
			c.visit(table)
		}
	}
	c.threads(s.current)
	for _, st := range s.strands {
		if st.isTask || st.status != suspended {
			c.strand(st)
		}
	}
	if s.config.Roots != nil {
		s.config.Roots(c.visit)
	}
	c.drain()
	s.budget -= c.visits/slotsPerInstruction + len(c.seen)*allocationCost
	return c
}

func (c *census) first(identity any) bool {
	before := len(c.seen)
	c.seen[identity] = struct{}{}
	return len(c.seen) > before
}

func (c *census) visit(value lua.LValue) {
	c.visits++
	if c.visits >= c.yieldAt {
		c.yieldAt += sliceVisits
		c.sandbox.yield() // Lua hears of an abort at its own next slice
	}
	switch v := value.(type) {
	case lua.LNumber:
		c.bytes += numberBytes
	case lua.LString:
		if len(v) < sharedStringBytes || c.first(stringIdentity(v)) {
			c.bytes += stringBytes + len(v)
		}
	case *lua.LTable, *lua.LFunction, *lua.LUserData, *lua.LState:
		if c.first(value) {
			c.pending = append(c.pending, value)
		}
	}
}

func (c *census) visitAll(values []lua.LValue) {
	for _, value := range values {
		c.visit(value)
	}
}

func (c *census) drain() {
	for len(c.pending) > 0 {
		value := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		switch v := value.(type) {
		case *lua.LTable:
			c.table(v)
		case *lua.LFunction:
			c.function(v)
		case *lua.LUserData:
			c.bytes += functionBytes
			if value, ok := v.Value.(Sized); ok {
				c.bytes += value.Bytes()
			}
			c.visit(v.Metatable)
		case *lua.LState:
			if co := coroutineOf(v); co != nil {
				c.bytes += coroutineBytes
				c.strand(&co.strand)
			}
		}
	}
}

func (c *census) table(t *lua.LTable) {
	in := inside(t)
	c.bytes += tableBytes + cap(in.array)*slotBytes
	c.visit(t.Metatable)
	c.visitAll(in.array)
	if len(in.keys) == 0 {
		return
	}
	c.bytes += hashBytes + len(in.keys)*keyBytes
	c.visits += len(in.keys) * slotsPerInstruction
	for _, key := range in.keys {
		// keyBytes covers a short key. A deleted one still holds its memory.
		if text, ok := key.(lua.LString); !ok || len(text) >= sharedStringBytes {
			c.visit(key)
		}
	}
	for _, value := range in.strdict {
		c.visit(value)
	}
	for _, value := range in.dict {
		c.visit(value)
	}
}

func (c *census) function(fn *lua.LFunction) {
	c.bytes += functionBytes + len(fn.Upvalues)*upvalueBytes
	if fn.Env != nil {
		c.visit(fn.Env)
	}
	for _, upvalue := range fn.Upvalues {
		if upvalue != nil {
			c.visit(upvalue.Value())
		}
	}
	if fn.IsG {
		return
	}
	if file := fileOf(fn.Proto); file.program == nil && c.first(file) {
		c.bytes += chunkBytes + len(file.source)*sourceBytes
	}
}

func (c *census) strand(st *strand) {
	if !c.first(st) {
		return
	}
	c.visit(st.fn)
	c.visitAll(st.values)
	if st.next != nil {
		c.bytes += strandBytes
	}
	// The threads of the others lie under the running one or under a parked task's top.
	if st.status == suspended {
		c.threads(st.top)
	}
	if st.failed != nil && st.failed.at != nil {
		c.visit(st.failed.value)
		c.luaThread(st.failed.at)
	}
}

func (c *census) threads(t *luaThread) {
	for t != nil && c.luaThread(t) {
		t = t.parent
	}
}

// thread reports whether t was new to the census.
func (c *census) luaThread(t *luaThread) bool {
	if !c.first(t) {
		return false
	}
	reg := t.state.reg
	c.bytes += threadBytes + len(reg.array)*slotBytes + t.scratch
	c.visitAll(reg.array[:reg.top])
	for frame := t.state.currentFrame; frame != nil; frame = frame.Parent {
		c.bytes += frameBytes
		c.visit(frame.Fn)
	}
	return true
}

// abandoned returns the coroutines that nothing can resume. Go cannot collect
// their goroutines, so they stay until they are stopped.
func (c *census) abandoned() []*strand {
	return slices.DeleteFunc(slices.Clone(c.sandbox.strands), func(st *strand) bool {
		_, reached := c.seen[st]
		return reached
	})
}

func stopAll(strands []*strand) {
	for _, st := range strands {
		st.sandbox.budget -= verySlowCallCost
		st.stop()
	}
}
