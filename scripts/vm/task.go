package vm

import (
	"errors"
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

type status uint8

const (
	suspended status = iota
	running
	normal // it resumed another
	dead
)

// pause is why a fiber handed control back.
type pause uint8

const (
	yielded pause = iota
	parked
)

// fiber is Lua that runs in a Go coroutine: a Task, or a coroutine of the rules.
type fiber struct {
	sandbox *Sandbox
	status  status
	fn      lua.LValue
	values  []lua.LValue // in transit: arguments, yielded values or results
	failed  *failure
	first   *luaThread
	top     *luaThread // the innermost, while it is suspended
	deepest int        // the most frames that it has been suspended with
	isTask  bool

	next  func() (pause, bool)
	halt  func()
	yield func(pause) bool
}

// addFiber counts a fiber against the limit, first dropping any coroutines that
// the rules can no longer reach if there is no room.
func (s *Sandbox) addFiber(f *fiber) *failure {
	limit := s.config.Limits.Coroutines
	if len(s.fibers) >= limit {
		stopAll(s.measure().abandoned())
	}
	if len(s.fibers) >= limit {
		return s.overLimit("coroutines", limit, "too many coroutines")
	}
	s.fibers = append(s.fibers, f)
	s.credit -= fiberBytes + threadBytes
	return nil
}

// advance runs the fiber, on top of resumer, until it pauses or ends.
func (f *fiber) advance(resumer *luaThread) (why pause, alive bool) {
	s := f.sandbox
	if f.next == nil {
		f.first = s.acquire(nil)
		f.first.base = true
		if f.isTask {
			f.first.shrink()
		}
		f.top = f.first
		f.next, f.halt = iter.Pull(f.body)
	}
	f.status, f.first.parent, s.current = running, resumer, f.top
	why, alive = f.next()
	s.current = resumer
	if !alive {
		f.end()
	}
	return why, alive
}

func (f *fiber) body(yield func(pause) bool) {
	f.yield = yield
	fn, arguments := f.fn, f.values
	f.fn, f.values = nil, nil
	f.values, f.failed = f.first.runForHost(fn, arguments)
}

// suspend is called from inside the fiber, and returns when it is advanced again.
func (f *fiber) suspend(why pause) {
	s := f.sandbox
	f.top = s.current
	if height := f.top.height(); height > f.deepest {
		s.credit -= (height - f.deepest) * frameBytes
		f.deepest = height
	}
	if !f.yield(why) {
		s.Abort(nil)
	}
}

// stop unwinds a fiber that is not running, without running any Lua.
func (f *fiber) stop() {
	if f.status == dead {
		return
	}
	if s := f.sandbox; f.halt != nil {
		current, task, coroutine, budget, reserve := s.current, s.task, s.coroutine, s.budget, s.reserve
		s.current = f.top
		f.halt()
		s.current, s.task, s.coroutine, s.budget, s.reserve = current, task, coroutine, budget, reserve
	}
	f.end()
	f.values, f.failed = nil, nil
}

func (f *fiber) end() {
	s := f.sandbox
	if i := slices.Index(s.fibers, f); i >= 0 {
		s.fibers = slices.Delete(s.fibers, i, i+1)
	}
	*f = fiber{sandbox: s, status: dead, values: f.values, failed: f.failed}
}

// Task is a function that may wait.
type Task struct{ fiber }

// Spawn returns a task that has not started. It may be called from a Go function.
func (s *Sandbox) Spawn(fn lua.LValue, args ...lua.LValue) (*Task, error) {
	t := &Task{fiber{sandbox: s, fn: fn, values: slices.Clone(args), isTask: true}}
	if failed := s.addFiber(&t.fiber); failed != nil {
		failed.at = s.current
		return nil, s.explain(failed)
	}
	return t, nil
}

// Resume runs the task until it parks or ends. It is called from outside Lua.
// The error is an *Error or ErrAborted, and ends the task.
func (t *Task) Resume() (done bool, results []lua.LValue, err error) {
	s := t.sandbox
	if t.status != suspended || s.current != nil {
		return t.status == dead, nil, errors.New("lua: only a waiting task can be resumed, and only from outside Lua")
	}
	s.task = t
	_, alive := t.advance(nil)
	s.task, s.coroutine = nil, nil
	defer s.afterRun()
	if alive {
		t.status = suspended
		return false, nil, nil
	}
	results, failed := t.values, t.failed
	t.values, t.failed = nil, nil
	if failed != nil {
		return true, nil, s.explain(failed)
	}
	return true, results, nil
}

// Stop unwinds a parked or unstarted task without running Lua. It is called
// from outside Lua, and does nothing to a task that has ended.
func (t *Task) Stop() {
	t.stop()
	t.sandbox.afterRun()
}

// CanPark reports whether the running Go function may call Park.
func (s *Sandbox) CanPark() bool { return s.task != nil }

// Park suspends the current task from a Go function, whatever lies between
// the two, and returns on the next Resume.
func (s *Sandbox) Park(L *lua.LState) {
	if !s.CanPark() {
		threadOf(L).fail("cannot wait here")
	}
	s.passOutward()
}

// passOutward parks the innermost fiber. If that is a coroutine, its resumer
// calls this in turn, and so on down to the task.
func (s *Sandbox) passOutward() {
	co := s.coroutine
	if co == nil {
		s.task.suspend(parked)
		return
	}
	co.suspend(parked)
}
