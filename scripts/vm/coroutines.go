package vm

import (
	"cmp"
	"context"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// coroutine is what coroutine.create makes. Lua holds it by its handle, an
// LState that never runs, whose context points back here.
type coroutine struct {
	context.Context
	fiber
	handle lua.LState
}

func coroutineOf(value lua.LValue) *coroutine {
	if handle, ok := value.(*lua.LState); ok {
		co, _ := handle.Context().(*coroutine)
		return co
	}
	return nil
}

var statusNames = [...]lua.LString{suspended: "suspended", running: "running", normal: "normal", dead: "dead"}

func coroutineLibrary() []entry {
	return []entry{
		{"create", builtin(func(t *luaThread) int { return t.push(&t.newCoroutine().handle) })},
		{"resume", builtin(coroutineResume)},
		{"running", builtin(coroutineRunning)},
		{"status", builtin(func(t *luaThread) int { return t.push(statusNames[t.checkCoroutine(1).status]) })},
		{"wrap", builtin(coroutineWrap)},
		{"yield", builtin(coroutineYield)},
	}
}

func (t *luaThread) newCoroutine() *coroutine {
	fn, ok := t.L.Get(1).(*lua.LFunction)
	if !ok || fn.IsG {
		t.failArgument(1, "Lua function expected")
	}
	t.charge(2 * allocationCost)
	t.allocate(coroutineBytes)
	co := &coroutine{fiber: fiber{sandbox: t.Sandbox, fn: fn}}
	co.handle.SetContext(co)
	if t.checkpoint != nil {
		t.checkpoint.ignore(coroutineIdentity(co))
	}
	return co
}

func (t *luaThread) checkCoroutine(n int) *coroutine {
	co := coroutineOf(t.L.Get(n))
	if co == nil {
		t.failArgument(n, "coroutine expected")
	}
	return co
}

// resume returns what the coroutine yields or returns, or an error that Lua may catch.
func (t *luaThread) resume(co *coroutine, arguments []lua.LValue) ([]lua.LValue, *failure) {
	if co.status != suspended {
		return nil, &failure{value: "cannot resume " + statusNames[co.status] + " coroutine"}
	}
	t.charge(2*switchCost + len(arguments))
	if t.checkpoint != nil && t.checkpoint.ignore(coroutineIdentity(co)) {
		t.changeForGood()
	}
	if co.next == nil {
		t.charge(slowCallCost)
		t.allocate(0)
		if failed := t.addFiber(&co.fiber); failed != nil {
			panic(failed)
		}
	}
	co.values = slices.Clone(arguments)
	t.drive(co)
	values := co.values
	co.values = nil
	if co.failed != nil && co.failed.fatal {
		panic(co.failed)
	}
	return values, co.failed
}

// drive runs a coroutine until it yields or ends. When it parks instead, its
// resumer parks too.
func (t *luaThread) drive(co *coroutine) {
	s, outer := t.Sandbox, t.coroutine
	stopped := true
	defer func() {
		if stopped {
			co.stop()
			s.current = t
		}
	}()
	for {
		if outer != nil {
			outer.status = normal
		}
		s.coroutine = co
		why, alive := co.advance(t)
		s.coroutine = outer
		if !alive {
			break
		}
		if why == yielded {
			co.status, co.first.parent = suspended, nil
			break
		}
		s.current = co.top // so that the task's stack starts where it waits
		s.passOutward()
	}
	stopped = false
	if outer != nil {
		outer.status = running
	}
}

func coroutineResume(t *luaThread) int {
	values, failed := t.resume(t.checkCoroutine(1), t.values()[1:])
	if failed != nil {
		return t.push(lua.LFalse, failed.value)
	}
	return t.push(lua.LTrue) + t.push(values...)
}

func coroutineWrap(t *luaThread) int {
	return t.push(t.closure(resumeWrapped, &t.newCoroutine().handle))
}

func resumeWrapped(L *lua.LState) int {
	t := threadOf(L)
	values, failed := t.resume(coroutineOf(t.upvalue(0)), t.values())
	if failed != nil {
		passed := *failed
		if text, ok := asString(failed.value); ok {
			t.chargeString(len(text))
			passed.cause = cmp.Or(failed.cause, failed.value)
			passed.value = lua.LString(t.where(1) + text)
		}
		panic(&passed)
	}
	return t.push(values...)
}

func coroutineYield(t *luaThread) int {
	co := t.coroutine
	if co == nil {
		t.throw("attempt to yield across metamethod/C-call boundary")
	}
	t.charge(t.L.GetTop())
	co.values = slices.Clone(t.values())
	co.suspend(yielded)
	values := co.values
	co.values = nil
	return t.push(values...)
}

func coroutineRunning(t *luaThread) int {
	if t.coroutine == nil {
		return t.push(lua.LNil)
	}
	return t.push(&t.coroutine.handle)
}
