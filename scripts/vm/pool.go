package vm

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

// A gopher-lua thread takes microseconds and kilobytes to make, so rooms share
// idle ones. A closure keeps hold of the thread that made it, so a thread must
// be wiped before it leaves a room, or other rooms would keep that one alive.

var (
	idleThreads sync.Pool
	// origin is never run. All threads share its Global, which nothing writes.
	origin *lua.LState
	// overwriteFrames takes the first of the frames that a thread keeps, and clears the others.
	overwriteFrames *lua.LFunction
	dropCaller      = Func(func(L *lua.LState) int {
		L.RemoveCallerFrame()
		return 0
	})
)

// firstRegisters is how many a thread begins with, and grows by. A waiting room holds them all.
const firstRegisters = 64

func init() {
	origin = lua.NewState(lua.Options{
		SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: threadFrames + spareFrames,
		RegistrySize: 128, RegistryGrowStep: firstRegisters, RegistryMaxSize: 8 * maxValues,
	})
	origin.G.MainThread, origin.Options.RegistrySize = origin, firstRegisters // fewer than NewState allows
	origin.SetMetatable(lua.LString(""), tableOf(entry{"__index", builtin(indexString)}))
	overwriteFrames = Func(func(L *lua.LState) int {
		clear(stateOf(L).framesAbove())
		return 0
	})
}

// acquire returns an empty thread whose frames count as lying on top of parent's.
func (s *Sandbox) acquire(parent *luaThread) *luaThread {
	t := s.idle
	if t != nil {
		s.idle = t.parent
	} else if pooled, ok := idleThreads.Get().(*luaThread); ok {
		t = pooled
	} else {
		L, _ := origin.NewThread()
		t = &luaThread{L: L, state: stateOf(L)}
		L.SetContext(t)
		L.Panic = rephrase
	}
	t.Sandbox, t.parent, t.base, t.depth = s, parent, false, 0
	if parent != nil {
		t.depth = parent.height()
	}
	t.frames = min(threadFrames, s.config.Limits.CallDepth-t.depth-1)
	return t
}

// shrink gives an empty thread the registers of a new one, as others may have made it grow.
func (t *luaThread) shrink() {
	if reg := t.state.reg; len(reg.array) > firstRegisters {
		reg.array = make([]lua.LValue, firstRegisters)
	}
}

// release keeps a thread that has no frames for the room's next call.
func (t *luaThread) release() {
	t.L.SetTop(0)
	t.parent, t.idle = t.idle, t
}

// unwind drops the frames that an error left on a thread. gopher-lua has no
// call for that, so it is pieced together from those that it has.
func (t *luaThread) unwind() {
	frame := t.state.currentFrame
	if frame == nil {
		return
	}
	frames := frame.Idx + 1
	t.L.Panic = func(*lua.LState) {}
	t.L.Error(lua.LString(""), 0) // closes every upvalue
	t.L.SetTop(0)
	for ; frames > 1; frames-- {
		t.L.RemoveCallerFrame()
	}
	t.L.Push(dropCaller)
	t.L.Call(0, 0)
	t.L.Panic = rephrase
}

// maxPooledRegisters keeps a thread that once grew large from making a small room large.
const maxPooledRegisters = 512

// afterRun flushes what was printed and gives idle threads back to the pool, unless Lua is still running.
func (s *Sandbox) afterRun() {
	if s.current != nil {
		return
	}
	if len(s.unprinted) > 0 {
		s.emit("")
	}
	for s.idle != nil {
		t := s.idle
		s.idle, t.parent, t.Sandbox = t.parent, nil, nil
		t.L.Push(overwriteFrames)
		t.L.Call(0, 0)
		if len(t.state.reg.array) <= maxPooledRegisters {
			idleThreads.Put(t)
		}
	}
}
