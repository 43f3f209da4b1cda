package vm

import (
	"slices"
	"unsafe"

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
	fiberBytes     = 8192 // a goroutine's stack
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
		s.checkMemory(bytes)
	}
}

// Sized is a host's value that holds memory.
type Sized interface{ Bytes() int }

// NewUserData wraps a value, which then counts as the room's memory.
func (s *Sandbox) NewUserData(value Sized, metatable *lua.LTable) *lua.LUserData {
	s.allocate(functionBytes + value.Bytes())
	data := &lua.LUserData{Value: value, Metatable: metatable}
	if s.checkpoint != nil {
		s.checkpoint.ignore(userDataIdentity(data))
	}
	return data
}

// UserDataChanges is HostChanges for the value in one, which matters only if that is older than the Tentatively.
func (s *Sandbox) UserDataChanges(data *lua.LUserData) {
	if s.checkpoint != nil && s.checkpoint.ignore(userDataIdentity(data)) {
		s.HostChanges()
	}
}

func userDataIdentity(data *lua.LUserData) uintptr { return uintptr(unsafe.Pointer(data)) }

// Bytes is the most that the room's values take. Call it between steps. It counts
// them afresh only once much has been allocated. That moves the next check, so it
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

func (s *Sandbox) checkMemory(wanted int) {
	limit := s.config.Limits.RoomBytes
	walk := s.measure()
	reachable, abandoned := walk.bytes, walk.abandoned()
	if reachable+wanted > limit {
		panic(s.overLimit("room-bytes", limit, "the rules use too much memory"))
	}
	for _, f := range abandoned {
		walk.fiber(f)
	}
	walk.drain()
	if walk.bytes+wanted > limit {
		stopAll(abandoned)
		walk.bytes = reachable
	}
	// Near the limit, allow a little over rather than count all the time.
	s.credit = max(limit-walk.bytes-wanted, limit/4)
}

// heapWalk is one walk over a room's values.
type heapWalk struct {
	sandbox *Sandbox
	bytes   int
	visits  int
	yieldAt int
	seen    map[any]struct{}
	pending []lua.LValue
}

func (s *Sandbox) measure() *heapWalk {
	w := &heapWalk{sandbox: s, yieldAt: sliceVisits, seen: map[any]struct{}{}}
	for _, table := range append([]*lua.LTable{s.globals, s.environment, s.stringMeta, s.loaded}, s.libraries[:]...) {
		if table != nil {
			w.visit(table)
		}
	}
	w.threads(s.current)
	for _, f := range s.fibers {
		if f.isTask || f.status != suspended {
			w.fiber(f)
		}
	}
	if s.config.Roots != nil {
		s.config.Roots(w.visit)
	}
	w.drain()
	s.budget -= w.visits/slotsPerInstruction + len(w.seen)*allocationCost
	return w
}

func (w *heapWalk) first(identity any) bool {
	before := len(w.seen)
	w.seen[identity] = struct{}{}
	return len(w.seen) > before
}

func (w *heapWalk) visit(value lua.LValue) {
	w.visits++
	if w.visits >= w.yieldAt {
		w.yieldAt += sliceVisits
		w.sandbox.yield() // Lua hears of an abort at its own next slice
	}
	switch v := value.(type) {
	case lua.LNumber:
		w.bytes += numberBytes
	case lua.LString:
		if len(v) < sharedStringBytes || w.first(stringIdentity(v)) {
			w.bytes += stringBytes + len(v)
		}
	case *lua.LTable, *lua.LFunction, *lua.LUserData, *lua.LState:
		if w.first(value) {
			w.pending = append(w.pending, value)
		}
	}
}

func (w *heapWalk) visitAll(values []lua.LValue) {
	for _, value := range values {
		w.visit(value)
	}
}

func (w *heapWalk) drain() {
	for len(w.pending) > 0 {
		value := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		switch v := value.(type) {
		case *lua.LTable:
			w.table(v)
		case *lua.LFunction:
			w.function(v)
		case *lua.LUserData:
			w.bytes += functionBytes
			if value, ok := v.Value.(Sized); ok {
				w.bytes += value.Bytes()
			}
			w.visit(v.Metatable)
		case *lua.LState:
			if co := coroutineOf(v); co != nil {
				w.bytes += coroutineBytes
				w.fiber(&co.fiber)
			}
		}
	}
}

func (w *heapWalk) table(t *lua.LTable) {
	in := mirrorOf(t)
	w.bytes += tableBytes + cap(in.array)*slotBytes
	w.visit(t.Metatable)
	w.visitAll(in.array)
	if len(in.keys) == 0 {
		return
	}
	w.bytes += hashBytes + len(in.keys)*keyBytes
	if len(in.keys) <= maxScannedKeys { // they have no index
		w.bytes -= len(in.keys) * keyBytes / 2
	}
	w.visits += len(in.keys) * slotsPerInstruction
	for _, key := range in.keys {
		// keyBytes covers a short key. A deleted one still holds its memory.
		if text, ok := key.(lua.LString); !ok || len(text) >= sharedStringBytes {
			w.visit(key)
		}
	}
	for _, value := range in.strdict {
		w.visit(value)
	}
	for _, value := range in.dict {
		w.visit(value)
	}
}

func (w *heapWalk) function(fn *lua.LFunction) {
	w.bytes += functionBytes + len(fn.Upvalues)*upvalueBytes
	if fn.Env != nil {
		w.visit(fn.Env)
	}
	for _, upvalue := range fn.Upvalues {
		if upvalue != nil {
			w.visit(upvalue.Value())
		}
	}
	if fn.IsG {
		return
	}
	if file := fileOf(fn.Proto); file.program == nil && w.first(file) {
		w.bytes += chunkBytes + len(file.source)*sourceBytes
	}
}

func (w *heapWalk) fiber(f *fiber) {
	if !w.first(f) {
		return
	}
	w.visit(f.fn)
	w.visitAll(f.values)
	if f.next != nil {
		w.bytes += fiberBytes
	}
	// The threads of the others lie under the running one or under a parked task's top.
	if f.status == suspended {
		w.threads(f.top)
	}
	if f.failed != nil && f.failed.at != nil {
		w.visit(f.failed.value)
		w.luaThread(f.failed.at)
	}
}

func (w *heapWalk) threads(t *luaThread) {
	for t != nil && w.luaThread(t) {
		t = t.parent
	}
}

// luaThread reports whether t was new to the walk.
func (w *heapWalk) luaThread(t *luaThread) bool {
	if !w.first(t) {
		return false
	}
	reg := t.state.reg
	w.bytes += threadBytes + len(reg.array)*slotBytes + t.scratch
	w.visitAll(reg.array[:reg.top])
	for frame := t.state.currentFrame; frame != nil; frame = frame.Parent {
		w.bytes += frameBytes
		w.visit(frame.Fn)
	}
	return true
}

// abandoned returns the coroutines that nothing can resume. Go cannot collect
// their goroutines, so they stay until they are stopped.
func (w *heapWalk) abandoned() []*fiber {
	return slices.DeleteFunc(slices.Clone(w.sandbox.fibers), func(f *fiber) bool {
		_, reached := w.seen[f]
		return reached
	})
}

func stopAll(fibers []*fiber) {
	for _, f := range fibers {
		f.sandbox.budget -= verySlowCallCost
		f.stop()
	}
}
