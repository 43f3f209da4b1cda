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
	// floor is the least game time. Time stands still there while the origin is ahead.
	floor int64
	// heldFor lists the asks whose players were given time by that.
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
	return r.game.HeldSnapshot(viewer, now, now-(reading-r.origin)+r.vacations.heldMillis())
}

// frames encodes the last step for the viewers.
func (r *Room) frames() []frame {
	heldMillis := r.vacations.heldMillis()
	if r.heldFor != nil {
		reading := r.scheduler.clock.now()
		heldMillis += r.timeAt(reading) - (reading - r.origin)
	}
	frames := r.game.Frames(heldMillis)
	return framesFor(r.people.viewers, frames.For)
}

// outage is a time, in the clock's readings, from when the server cut a player off
// until they have had their chance to come back.
type outage struct{ from, until int64 }

func (s *Scheduler) outageSince(from int64) outage {
	return outage{from, s.clock.now() + s.config.Timing.RecoveryGrace.Milliseconds()}
}

// Unreachable reports an outage that ends now and lasted for the given time. Offline players could not
// come back during it, so none of them runs out of time until the grace period has passed.
func (s *Scheduler) Unreachable(since time.Duration) {
	s.outage.Store(new(s.outageSince(s.clock.now() - since.Milliseconds())))
}

// creditOutages gives those who have returned from an outage the time that it took
// from them, and at least the grace. It says whether there was any to give.
func (r *Room) creditOutages() (given bool) {
	now, grace := r.scheduler.clock.now(), r.scheduler.config.Timing.RecoveryGrace.Milliseconds()
	for i := range r.people.seats {
		p := &r.people.seats[i]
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
		r.gameClock, r.penalty = gameClock{origin, at, r.game.Asks()}, nil
	}
	return given
}

// adjustClock follows a step. It lets game time run again once the asks that it was
// held for have closed. If the step was late, the waits that it began count from now.
func (r *Room) adjustClock(out game.Output) {
	now := r.scheduler.clock.now()
	if r.heldFor != nil && !slices.ContainsFunc(r.game.Asks(), func(a game.OpenAsk) bool { return slices.Contains(r.heldFor, a) }) {
		r.origin, r.heldFor = min(r.origin, now-r.floor), nil
	}
	if late := now - r.origin - r.game.Now(); out.BeganWait && late > lateMillis {
		r.origin += late
	}
}
