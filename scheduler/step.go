package scheduler

import (
	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// maxCatchUpSteps bounds the overdue timers that run ahead of one input.
	maxCatchUpSteps = 16
	// maxStepsAhead is how far a room that drives itself may outrun the disk.
	// It then looks again after aheadPauseMillis.
	maxStepsAhead    = 64
	aheadPauseMillis = 2
)

// accept applies an input from outside.
func (r *Room) accept(in game.Input, reply func(error)) {
	in.At = r.catchUp()
	r.step(in, reply)
}

// catchUp runs what is due, and returns the time for the input that follows. So
// an answer that races its deadline is either in time or stale, never both.
func (r *Room) catchUp() int64 {
	now := r.now()
	for range maxCatchUpSteps {
		next := r.game.Next()
		if next.At > now {
			return now
		}
		r.step(next, nil)
	}
	return min(now, r.game.Next().At)
}

func (r *Room) step(in game.Input, reply func(error)) {
	out := r.game.Step(in)
	p := parcel{reply: reply}
	if out.Refusal != nil {
		p.verdict = out.Refusal
	}
	if !out.Ran {
		r.send(p)
		return
	}
	r.scheduler.stats.steps.Add(1)
	r.lastActive = r.scheduler.clock.now()
	p.write = Write{
		Game: r.id, Position: r.position, Count: 1, Entries: out.Entry.Append(make([]byte, 0, 48)),
		Due: r.wakeAt(r.game), Origin: r.origin, End: endingOf(r.game),
	}
	r.position++
	p.frames = r.frames(r.game.Frame)
	if out.ControlChanged || p.write.End != nil {
		p.status = r.status()
	}
	r.send(p)

	if failure := r.game.Failure(); failure != nil {
		r.scheduler.config.Logger.Error("a game failed", "game", r.game.Rules().Info.ID, "id", r.id,
			"step", r.position-1, "error", failure.Report())
	}
	if len(out.Printed) > 0 {
		printed := out.Printed
		r.send(parcel{then: func() {
			for _, line := range printed {
				r.listener.GamePrinted(line)
			}
		}})
	}
	r.dispatch(out.Calls)
}

// wakeAt is when a game that is not in memory must be brought back: for its next
// timer, or at once to make its host calls again.
func (r *Room) wakeAt(g *game.Game) int64 {
	if len(g.Calls()) > 0 {
		return 0
	}
	return r.clockAt(g.Next().At)
}

// frames encodes once for each seat, and once for all watchers.
func (r *Room) frames(encode func(viewer int) []byte) []frame {
	frames := make([]frame, 0, len(r.viewers))
	var encoded [game.MaxSeats + 1][]byte
	var done [game.MaxSeats + 1]bool
	for _, v := range r.viewers {
		if !done[v.seat] {
			encoded[v.seat], done[v.seat] = encode(v.seat), true
		}
		if encoded[v.seat] != nil {
			frames = append(frames, frame{v, encoded[v.seat]})
		}
	}
	return frames
}

// endingOf is nil while the game goes on.
func endingOf(g *game.Game) *Ending {
	if g.State() == game.Playing {
		return nil
	}
	ending := &Ending{State: g.State(), Result: g.Result(), Winners: g.Winners()}
	if failure := g.Failure(); failure != nil {
		ending.Problem = failure.Report()
	}
	return ending
}

func (r *Room) status() *Status {
	status := &Status{Ending: Ending{State: game.Playing}, Rules: r.game.Rules(), Controllers: r.game.Controllers()}
	if ending := endingOf(r.game); ending != nil {
		status.Ending = *ending
	}
	return status
}

// nextDue is the clock's reading at which onTimer has something to do.
func (r *Room) nextDue() int64 {
	switch {
	case r.gone || r.busy:
		return never
	case r.game == nil:
		return r.storedDue
	}
	due := min(r.clockAt(r.game.Next().At), r.presenceDue(), r.sleepDue())
	if due != never && r.lane.waiting.Load() > maxStepsAhead {
		return max(due, r.scheduler.clock.now()+aheadPauseMillis)
	}
	return due
}

func (r *Room) onTimer() {
	now := r.scheduler.clock.now()
	if r.game == nil {
		r.load()
		return
	}
	switch next := r.game.Next(); {
	case r.lane.waiting.Load() > maxStepsAhead:
	case r.clockAt(next.At) <= now:
		r.step(next, nil)
	case r.presenceDue() <= now:
		r.reportPresence()
	case r.sleepDue() <= now:
		r.sleep()
	}
}

// sleepDue is when a game that nobody watches gives up its memory.
func (r *Room) sleepDue() int64 {
	if len(r.viewers) > 0 || len(r.calls) > 0 {
		return never
	}
	return r.lastActive + r.scheduler.config.Timing.SleepAfter.Milliseconds()
}

func (r *Room) sleep() {
	write := r.sleepWrite()
	r.storedDue = write.Due
	if r.game.State() == game.Playing {
		r.send(parcel{write: write})
	}
	r.setGame(nil)
}

func (r *Room) sleepWrite() Write {
	return Write{Game: r.id, Kind: Sleep, Position: r.position, Due: r.wakeAt(r.game), Origin: r.origin}
}
