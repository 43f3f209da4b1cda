package game

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Never is the time of what is not going to happen.
const Never int64 = math.MaxInt64

// timer is the end of a delay, of a wait or of a race's hold.
type timer struct {
	id, serial int
	due        int64
	fire       func()
}

func (g *Game) after(millis int64) int64 {
	if millis == Never {
		return Never
	}
	return g.now + millis
}

func (g *Game) startTimer(millis int64, fire func()) *timer {
	g.timerCount++
	g.serial++
	t := &timer{id: g.timerCount, serial: g.serial, due: g.after(millis), fire: fire}
	g.timers = append(g.timers, t)
	g.step.digest = g.step.digest.text("timer").word(uint64(millis))
	return t
}

func (g *Game) stopTimer(t *timer) {
	if t != nil {
		g.timers = slices.DeleteFunc(g.timers, func(other *timer) bool { return other == t })
	}
}

func (g *Game) admitTimer(in Input) (func() error, *Refusal) {
	index := slices.IndexFunc(g.timers, func(t *timer) bool { return t.id == in.ID })
	if index < 0 {
		return nil, ErrStale
	}
	t := g.timers[index]
	return func() error {
		g.stopTimer(t)
		t.fire()
		return nil
	}, nil
}

// Next returns the input that the game is due to get if nothing else comes
// first: a timeout, a bot's turn, a timer or the end of a long absence. Its time
// is Never if there is none. Of those due at once, the oldest comes first.
func (g *Game) Next() Input {
	next, serial := g.nextTimer()
	for _, a := range g.asks {
		kind, due := Timeout, a.deadline
		if botDue := g.botDue(a); botDue <= due {
			kind, due = BotTurn, botDue
		}
		if g.thought != nil && (g.needsThought(a, kind) || g.askOf(g.thought.input) == a) {
			continue
		}
		if due < next.At || due == next.At && due != Never && a.serial < serial {
			next, serial = Input{Kind: kind, At: due, Seat: a.seat.number, ID: a.number}, a.serial
		}
	}
	if absence := g.nextAbsence(); absence.At < next.At && g.state == Playing && g.thought == nil {
		return absence
	}
	return next
}

// Due is the time of Next, also of what a thought that is out keeps waiting.
func (g *Game) Due() int64 {
	if g.thought != nil {
		return min(g.thought.input.At, g.Next().At)
	}
	return g.Next().At
}

// NextTimer is Next, but only of the ends of delays, waits and holds.
func (g *Game) NextTimer() Input {
	next, _ := g.nextTimer()
	return next
}

// Delayed says whether a delay or a race's hold is running.
func (g *Game) Delayed() bool {
	return slices.ContainsFunc(g.timers, func(t *timer) bool {
		return !slices.ContainsFunc(g.sleepers, func(s *sleeper) bool { return s.timer == t })
	})
}

func (g *Game) nextTimer() (next Input, serial int) {
	next = Input{Kind: Timer, At: Never}
	for _, t := range g.timers {
		if t.due < next.At {
			next.At, next.ID, serial = t.due, t.id, t.serial
		}
	}
	return next, serial
}

// sleeper is a branch in room:delay, or with a name in room:wait.
type sleeper struct {
	branch *branch
	name   string
	timer  *timer
	data   lua.LValue // nil until woken
}

func (s *sleeper) abandon(g *Game) {
	g.stopTimer(s.timer)
	g.sleepers = slices.DeleteFunc(g.sleepers, func(other *sleeper) bool { return other == s })
}

func (g *Game) sleep(L *lua.LState, s *sleeper, what string, seconds lua.LValue) {
	if seconds != nil {
		millis, err := g.millis(what, seconds)
		g.must(L, err)
		s.timer = g.startTimer(millis, func() { g.resume(s.branch) })
	}
	if s.name != "" {
		g.sleepers = append(g.sleepers, s)
	}
	g.park(L, s)
}

func roomDelay(L *lua.LState) int {
	g := checkRoom(L, "delay")
	g.sleep(L, &sleeper{branch: g.beginWait(L, "room:delay")}, "the length of a delay", L.Get(2))
	return 0
}

func roomWait(L *lua.LState) int {
	g := checkRoom(L, "wait")
	s := &sleeper{branch: g.beginWait(L, "room:wait"), name: g.checkName(L, 2, "room:wait")}
	var seconds lua.LValue
	if lua.LVAsBool(L.Get(3)) {
		seconds = L.Get(3)
	}
	g.sleep(L, s, "the timeout of a wait", seconds)
	if s.data == nil {
		L.Push(lua.LNil)
		L.Push(howTimeout)
	} else {
		L.Push(s.data)
		L.Push(lua.LString("woken"))
	}
	return 2
}

func roomWake(L *lua.LState) int {
	g := checkRoom(L, "wake")
	L.Push(lua.LBool(g.wake(g.checkName(L, 2, "room:wake"), L.Get(3))))
	return 1
}

// wake resumes every branch that waits for a name, and says if there was one.
func (g *Game) wake(name string, data lua.LValue) (woke bool) {
	for _, s := range slices.Clone(g.sleepers) {
		if s.name == name {
			s.data, woke = data, true
			g.resume(s.branch)
		}
	}
	return woke
}

func (g *Game) admitWake(in Input) (func() error, *Refusal) {
	if !slices.ContainsFunc(g.sleepers, func(s *sleeper) bool { return s.name == in.Name }) {
		return nil, &Refusal{Code: CodeStale, Message: "the rules are not waiting for that"}
	}
	data, err := g.freeValue(in.Value)
	if err != nil {
		return nil, &Refusal{Code: CodeInvalid, Message: err.Error()}
	}
	return func() error {
		g.wake(in.Name, data)
		return nil
	}, nil
}
