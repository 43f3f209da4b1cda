package scheduler

import (
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// gameClock turns the clock's readings into a game's time. Time that the server
// took is given back by moving the origin, so the rules never see it, and no
// clock of theirs can charge it.
type gameClock struct {
	// origin is the clock's reading at game time 0, had time never stood still.
	origin int64
	// floor is the game time that stands until the clock has caught up with it.
	floor int64
	// heldFor lists the asks that it stands for.
	heldFor []game.OpenAsk
}

func (c *gameClock) timeAt(reading int64) int64 { return max(c.floor, reading-c.origin) }

// clockAt is the clock's reading at which a game time has come.
func (c *gameClock) clockAt(gameTime int64) int64 {
	switch {
	case gameTime == never:
		return never
	case c.heldFor != nil && gameTime <= c.floor:
		return 0
	}
	return c.origin + gameTime
}

// now is the game time.
func (r *Room) now() int64 { return r.timeAt(r.scheduler.clock.now()) }

func (r *Room) snapshot(viewer int) []byte {
	reading := r.scheduler.clock.now()
	now := r.timeAt(reading)
	return r.game.HeldSnapshot(viewer, now, now-(reading-r.origin))
}

// outage is a time, in the clock's readings, from when the server cut a player off
// until they have had their chance to come back.
type outage struct{ from, until int64 }

func (s *Scheduler) outageSince(from int64) outage {
	return outage{from, s.clock.now() + s.config.Timing.RecoveryGrace.Milliseconds()}
}

// Unreachable says that for so long, and until now, nobody who is offline could
// have come back. None of them runs out of time before a grace has passed.
func (s *Scheduler) Unreachable(since time.Duration) {
	s.outage.Store(new(s.outageSince(s.clock.now() - since.Milliseconds())))
}

func (r *Room) outageOf(seat int) outage {
	p := &r.seats[seat-1]
	if shared := r.scheduler.outage.Load(); p.viewers == 0 && shared.until > p.outage.until {
		from := max(shared.from, min(p.offlineAt, r.at))
		if p.outage.until >= shared.from {
			from = min(from, p.outage.from)
		}
		return outage{from, shared.until}
	}
	return p.outage
}

// welcomeBack gives those who have returned from an outage the time that it took
// from them, and at least the grace. It says whether there was any to give.
func (r *Room) welcomeBack() (given bool) {
	now, grace := r.scheduler.clock.now(), r.scheduler.config.Timing.RecoveryGrace.Milliseconds()
	for i := range r.seats {
		p := &r.seats[i]
		if !p.returned {
			continue
		}
		from := p.outage.from
		p.returned, p.outage = false, outage{}
		turn, asked := r.game.TurnOf(i + 1)
		if !asked || turn.Deadline == never {
			continue
		}
		at := max(r.game.Now(), min(r.timeAt(from), turn.Deadline-1))
		origin := max(r.origin, now-at+max(0, grace-(turn.Deadline-at)))
		given = given || origin > r.origin
		r.gameClock, r.doubt = gameClock{origin, at, r.game.Asks()}, nil
	}
	return given
}

// keepTime follows a step. Time goes on once the asks that it stood for have
// closed, and what the step began counts from its end if that came late.
func (r *Room) keepTime(out game.Output) {
	now := r.scheduler.clock.now()
	if r.heldFor != nil && !slices.ContainsFunc(r.game.Asks(), func(a game.OpenAsk) bool { return slices.Contains(r.heldFor, a) }) {
		r.origin, r.heldFor = min(r.origin, now-r.floor), nil
	}
	if late := now - r.origin - r.game.Now(); out.BeganWait && late > lateMillis {
		r.origin += late
	}
}

// Remote is a Sink whose connection is on another node, which may have failed unnoticed.
type Remote interface {
	Sink
	// Confirm calls done once that node has answered, or been given up on.
	Confirm(done func(reached bool))
}

// doubt holds back an input that penalises a player, until it is sure that no
// answer of theirs is stuck inside the server.
type doubt struct {
	input       game.Input
	unconfirmed int
	until       int64
}

func (d *doubt) isOf(in game.Input) bool {
	return d != nil && d.input.Kind == in.Kind && d.input.Seat == in.Seat && d.input.ID == in.ID
}

// next is the game's next input, with the clock's reading at which it may run.
func (r *Room) next() (in game.Input, due int64) {
	in = r.game.Next()
	due = r.clockAt(in.At)
	seat := r.game.Penalised(in)
	switch {
	case seat == game.Watcher || due == never:
		return in, due
	case !r.doubt.isOf(in):
	case r.doubt.unconfirmed > 0:
		return in, never
	default:
		due = max(due, r.doubt.until)
	}
	return in, max(due, r.outageOf(seat).until)
}

// doubts says whether an input that is due must wait after all.
func (r *Room) doubts(in game.Input, due int64) bool {
	seat := r.game.Penalised(in)
	if seat == game.Watcher || r.doubt.isOf(in) {
		return false
	}
	d := &doubt{input: in}
	for _, v := range r.viewers {
		if v.seat != seat {
			continue
		}
		if r.at-due > lateMillis || r.at < r.scheduler.clock.stalledAt.Load()+lateMillis { // sockets may be unread after a stall
			d.until = r.at + lateMillis
		}
		if v.remote != nil {
			d.unconfirmed++
			v.remote.Confirm(func(reached bool) { r.post(func() { r.onConfirmed(d, seat, reached) }) })
		}
	}
	r.doubt = d
	return d.unconfirmed > 0 || d.until > 0
}

func (r *Room) onConfirmed(d *doubt, seat int, reached bool) {
	d.unconfirmed--
	if p := &r.seats[seat-1]; !reached && r.doubt == d && p.outage.until < r.at {
		p.outage = r.scheduler.outageSince(r.at)
	}
}
