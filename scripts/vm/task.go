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

// pause is why a strand handed control back.
type pause uint8

const (
	yielded pause = iota
	parked
)

// strand is Lua that runs in a Go coroutine: a Task, or a coroutine of the rules.
type strand struct {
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

// enlist counts a strand against the limit, first dropping any coroutines that
// the rules can no longer reach if there is no room.
func (s *Sandbox) enlist(st *strand) *failure {
	limit := s.config.Limits.Coroutines
	if len(s.strands) >= limit {
		stopAll(s.measure().abandoned())
	}
	if len(s.strands) >= limit {
		return s.overLimit("coroutines", limit, "too many coroutines")
	}
	s.strands = append(s.strands, st)
	s.credit -= strandBytes + threadBytes
	return nil
}

// advance runs the strand, on top of resumer, until it pauses or ends.
func (st *strand) advance(resumer *luaThread) (why pause, alive bool) {
	s := st.sandbox
	if st.next == nil {
		st.first = s.acquire(nil)
		st.first.base = true
		st.top = st.first
		st.next, st.halt = iter.Pull(st.body)
	}
	st.status, st.first.parent, s.current = running, resumer, st.top
	why, alive = st.next()
	s.current = resumer
	if !alive {
		st.end()
	}
	return why, alive
}

func (st *strand) body(yield func(pause) bool) {
	st.yield = yield
	fn, arguments := st.fn, st.values
	st.fn, st.values = nil, nil
	st.values, st.failed = st.first.runForHost(fn, arguments)
}

// suspend is called from inside the strand, and returns when it is advanced again.
func (st *strand) suspend(why pause) {
	s := st.sandbox
	st.top = s.current
	if height := st.top.height(); height > st.deepest {
		s.credit -= (height - st.deepest) * frameBytes
		st.deepest = height
	}
	if !st.yield(why) {
		s.Abort(nil)
	}
}

// stop unwinds a strand that is not running, without running any Lua.
func (st *strand) stop() {
	if st.status == dead {
		return
	}
	if s := st.sandbox; st.halt != nil {
		current, task, coroutine, budget, reserve := s.current, s.task, s.coroutine, s.budget, s.reserve
		s.current = st.top
		st.halt()
		s.current, s.task, s.coroutine, s.budget, s.reserve = current, task, coroutine, budget, reserve
	}
	st.end()
	st.values, st.failed = nil, nil
}

func (st *strand) end() {
	s := st.sandbox
	if i := slices.Index(s.strands, st); i >= 0 {
		s.strands = slices.Delete(s.strands, i, i+1)
	}
	*st = strand{sandbox: s, status: dead, values: st.values, failed: st.failed}
}

// Task is a function that may wait.
type Task struct{ strand }

// Spawn returns a task that has not started. It may be called from a Go function.
func (s *Sandbox) Spawn(fn lua.LValue, args ...lua.LValue) (*Task, error) {
	t := &Task{strand{sandbox: s, fn: fn, values: slices.Clone(args), isTask: true}}
	if failed := s.enlist(&t.strand); failed != nil {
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
	defer s.rest()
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
	t.sandbox.rest()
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

// passOutward parks the innermost strand. If that is a coroutine, its resumer
// calls this in turn, and so on down to the task.
func (s *Sandbox) passOutward() {
	co := s.coroutine
	if co == nil {
		s.task.suspend(parked)
		return
	}
	co.suspend(parked)
}
