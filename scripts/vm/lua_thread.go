package vm

import (
	"context"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const (
	// A Lua thread's frame table is sized when it is made, so each is kept
	// small, and deep recursion carries on in another. The frames past
	// threadFrames are for metamethods and iterators that the interpreter calls.
	threadFrames    = 256
	spareFrames     = 256
	threadRegisters = 4096
	// maxValues is the most that one call may return from a list or a string.
	maxValues = 50_000
)

// luaThread is a gopher-lua thread on loan to a sandbox. Each protected call gets
// its own, because an error closes every upvalue of the thread that raises it.
//
// A thread is also its LState's context, which is how it gets to see each
// instruction; it answers nothing but Done.
type luaThread struct {
	context.Context
	*Sandbox
	L     *lua.LState
	state *stateMirror

	parent  *luaThread // the one that waits for this one
	base    bool       // the first of a coroutine, where Lua's view of the stack ends
	torn    bool       // it failed in the middle of a call or a return, and cannot be reused
	depth   int        // frames in the threads below
	frames  int        // a call made from this frame or above moves to a new thread
	callee  lua.LValue // of the call that is being moved
	scratch int        // bytes that its library functions hold in Go
	spare   []byte     // for the next buffer
	places  [7]int32   // for next: where among their tables' keys the loops that are under way may stand
}

// deeper stands in for a callee, and runs it on a new thread.
var deeper *lua.LFunction

func init() {
	deeper = builtin(func(t *luaThread) int {
		t.L.Insert(t.callee, 1)
		t.callee = nil
		t.callDeeper(t.L.GetTop()-1, lua.MultRet)
		return t.L.GetTop()
	})
}

func threadOf(L *lua.LState) *luaThread { return L.Context().(*luaThread) }

func builtin(fn func(*luaThread) int) *lua.LFunction {
	return Func(func(L *lua.LState) int { return fn(threadOf(L)) })
}

// height counts the frames of this thread and those below.
func (t *luaThread) height() int {
	if frame := t.state.currentFrame; frame != nil {
		return t.depth + frame.Idx + 1
	}
	return t.depth
}

// values returns the arguments of the running Go function, or the results
// that a finished thread holds. The slice is good until the next push.
func (t *luaThread) values() []lua.LValue {
	reg := t.state.reg
	return reg.array[reg.top-t.L.GetTop() : reg.top]
}

func (t *luaThread) push(values ...lua.LValue) int {
	if len(values) > slotsPerInstruction {
		return copy(t.grow(len(values)), values)
	}
	for _, v := range values {
		t.L.Push(v)
	}
	return len(values)
}

// grow adds registers at once, where pushing would in many steps, and returns them.
func (t *luaThread) grow(count int) []lua.LValue {
	t.budget -= count / 2
	t.credit -= count * slotBytes
	t.L.SetTop(t.L.GetTop() + count)
	reg := t.state.reg
	return reg.array[reg.top-count : reg.top]
}

func (t *luaThread) full(frame *frameMirror) bool {
	return frame.Idx >= t.frames || frame.LocalBase > threadRegisters
}

// call is LState.Call within the limits.
func (t *luaThread) call(arguments, results int) {
	t.charge(2)
	t.checkCallable(t.L.Get(-arguments - 1))
	if t.full(t.state.currentFrame) {
		t.callDeeper(arguments, results)
	} else {
		t.L.Call(arguments, results)
	}
}

// apply calls fn for one result.
func (t *luaThread) apply(fn lua.LValue, arguments ...lua.LValue) lua.LValue {
	t.L.Push(fn)
	t.call(t.push(arguments...), 1)
	result := t.L.Get(-1)
	t.L.Pop(1)
	return result
}

func (t *luaThread) callable(fn lua.LValue) bool {
	if _, ok := fn.(*lua.LFunction); ok {
		return true
	}
	_, ok := rawMetamethod(fn, "__call").(*lua.LFunction)
	return ok
}

func (t *luaThread) checkCallable(fn lua.LValue) {
	if !t.callable(fn) {
		t.throw(t.where(0) + "attempt to call a " + fn.Type().String() + " value")
	}
}

// nested returns a thread for a call that this one will wait for.
func (t *luaThread) nested() *luaThread {
	t.charge(switchCost)
	if t.idle == nil {
		t.allocate(threadBytes + frameBytes)
	}
	return t.acquire(t)
}

func (t *luaThread) callDeeper(arguments, results int) {
	if t.height() >= t.config.Limits.CallDepth {
		panic(t.tooDeep())
	}
	top := t.L.GetTop() - arguments - 1
	child := t.nested()
	child.push(t.values()[top:]...)
	t.L.SetTop(top)
	t.current = child
	child.L.Call(arguments, results)
	t.current = t
	t.push(child.values()...)
	child.release()
}

// run calls fn on this thread, which must be empty. It leaves the results on
// the thread, or releases the thread if the call fails.
func (t *luaThread) run(fn lua.LValue, arguments []lua.LValue) (failed *failure) {
	s, outer := t.Sandbox, t.current
	s.current = t
	defer func() {
		if cause := recover(); cause != nil {
			failed = t.caught(cause)
		}
		s.current = outer
	}()
	if t.frames < 0 {
		panic(t.tooDeep())
	}
	t.checkCallable(fn)
	t.L.Push(fn)
	t.L.Call(t.push(arguments...), lua.MultRet)
	return nil
}

// runForHost is run that also gives up the thread.
func (t *luaThread) runForHost(fn lua.LValue, arguments []lua.LValue) (results []lua.LValue, failed *failure) {
	failed = t.run(fn, arguments)
	if failed != nil {
		return nil, failed
	}
	if t.L.GetTop() > 0 {
		results = slices.Clone(t.values())
	}
	t.release()
	return results, nil
}
