package room

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/branch"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/world"
)

// timers holds the ends of delays, of waits and of races' holds.
type timers struct {
	*core
	running  []*timer
	sleepers []*sleeper
	count    int
}

type timer struct {
	id, serial int
	due        int64
	fire       func()
}

func (ts *timers) start(millis int64, fire func()) *timer {
	ts.count++
	t := &timer{id: ts.count, serial: ts.nextSerial(), due: ts.after(millis), fire: fire}
	ts.running = append(ts.running, t)
	ts.step.digest = ts.step.digest.String("timer").Word(uint64(millis))
	return t
}

func (ts *timers) stop(t *timer) {
	if t != nil {
		ts.running = slices.DeleteFunc(ts.running, func(other *timer) bool { return other == t })
	}
}

func (ts *timers) next() (next journal.Input, serial int) {
	next = journal.Input{Kind: journal.Timer, At: Never}
	for _, t := range ts.running {
		if t.due < next.At {
			next.At, next.ID, serial = t.due, t.id, t.serial
		}
	}
	return next, serial
}

// delayed says whether a delay or a race's hold is running.
func (ts *timers) delayed() bool {
	return slices.ContainsFunc(ts.running, func(t *timer) bool {
		return !slices.ContainsFunc(ts.sleepers, func(s *sleeper) bool { return s.timer == t })
	})
}

func (ts *timers) admitTimer(in journal.Input) (work, *Refusal) {
	index := slices.IndexFunc(ts.running, func(t *timer) bool { return t.id == in.ID })
	if index < 0 {
		return nil, ErrStale
	}
	t := ts.running[index]
	return func() error {
		ts.stop(t)
		t.fire()
		return nil
	}, nil
}

// sleeper is a branch in room:delay, or with a name in room:wait.
type sleeper struct {
	timers *timers
	branch *branch.Branch
	name   string
	timer  *timer
	data   lua.LValue // nil until woken
}

// Abandon is branch.Wait's.
func (s *sleeper) Abandon() {
	s.timers.stop(s.timer)
	s.timers.sleepers = slices.DeleteFunc(s.timers.sleepers, func(other *sleeper) bool { return other == s })
}

func (ts *timers) sleep(L *lua.LState, s *sleeper, what string, seconds lua.LValue) {
	if seconds != nil {
		millis, err := ts.world.Millis(what, seconds)
		ts.world.Must(L, err)
		s.timer = ts.start(millis, func() { ts.branches.Resume(s.branch) })
	}
	if s.name != "" {
		ts.sleepers = append(ts.sleepers, s)
	}
	ts.branches.Park(L, s)
}

// delay is room:delay.
func (ts *timers) delay(L *lua.LState) int {
	ts.sleep(L, &sleeper{timers: ts, branch: ts.branches.BeginWait(L, "room:delay")}, "the length of a delay", L.Get(2))
	return 0
}

// wait is room:wait.
func (ts *timers) wait(L *lua.LState) int {
	s := &sleeper{timers: ts, branch: ts.branches.BeginWait(L, "room:wait"), name: ts.world.CheckName(L, "room:wait")}
	var seconds lua.LValue
	if lua.LVAsBool(L.Get(3)) {
		seconds = L.Get(3)
	}
	ts.sleep(L, s, "the timeout of a wait", seconds)
	if s.data == nil {
		return push(L, lua.LNil, howTimeout)
	}
	return push(L, s.data, lua.LString("woken"))
}

func (ts *timers) awaits(name string) bool {
	return slices.ContainsFunc(ts.sleepers, func(s *sleeper) bool { return s.name == name })
}

// wake resumes every branch that waits for a name, and says if there was one.
func (ts *timers) wake(name string, data lua.LValue) (woke bool) {
	for _, s := range slices.Clone(ts.sleepers) {
		if s.name == name {
			s.data, woke = data, true
			ts.branches.Resume(s.branch)
		}
	}
	return woke
}

func (ts *timers) admitWake(in journal.Input) (work, *Refusal) {
	if !ts.awaits(in.Name) {
		return nil, &Refusal{Code: CodeStale, Message: "the rules are not waiting for that"}
	}
	data, err := ts.freeValue(in.Value, world.ParseUsable)
	if err != nil {
		return nil, invalid(err)
	}
	return func() error {
		ts.wake(in.Name, data)
		return nil
	}, nil
}
