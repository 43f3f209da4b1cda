package scheduler

import (
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	// maxCatchUpSteps bounds the overdue timers that run ahead of one input.
	maxCatchUpSteps = 16
	// A room with more than maxStepsAhead uncommitted steps runs no timers, and checks
	// again after aheadPauseMillis.
	maxStepsAhead    = 64
	aheadPauseMillis = 2
)

// accept applies an input from outside.
func (r *Room) accept(in game.Input, reply func(error)) {
	in.At = r.catchUp()
	r.step(in, reply)
}

// catchUp runs the timers that are due, and returns the game time for the next input. An answer that races
// its deadline is thus clearly either in time or too late.
func (r *Room) catchUp() int64 {
	for range maxCatchUpSteps {
		if !r.playDue() {
			break
		}
	}
	next := r.game.Next()
	if r.game.Penalised(next) != game.Watcher {
		next.At-- // an input that comes while a timeout is held back is in time
	}
	return min(r.timeAt(r.at), next.At)
}

// playDue runs the game's next input, and says whether it was due.
func (r *Room) playDue() bool {
	in, due := r.next()
	if due > r.at || r.holdsPenalty(in, due) {
		return false
	}
	if thought := r.game.BeginThought(in); thought != nil {
		r.think(thought, in)
	} else {
		r.step(in, nil)
	}
	return true
}

func (r *Room) step(in game.Input, reply func(error)) {
	out := r.game.Step(in)
	if out.ReplayedWork > 0 {
		r.chargeReplay(out.ReplayedWork)
	}
	if out.Survived != nil {
		r.logMistake("the rules failed, so the game went back", out.Survived)
	}
	if out.Again {
		r.commitStep(out, nil)
		r.step(in, reply)
	} else {
		r.commitStep(out, reply)
	}
}

// commitStep sends a step's entry to the journal, and its frames and reply behind that.
func (r *Room) commitStep(out game.Output, reply func(error)) {
	item := commitItem{reply: reply}
	if out.Refusal != nil {
		item.err = out.Refusal
	}
	if !out.Ran {
		r.send(item)
		return
	}
	r.scheduler.stats.steps.Add(1)
	r.adjustClock(out)
	if out.Entry.Kind != game.Away {
		r.lastActive = r.scheduler.clock.now()
	}
	misled := r.vacations.afterStep(out.Entry.Input)
	item.frames = r.devices.around(r.frames)
	if misled != nil {
		item.frames = append(item.frames, r.views(misled)...)
	}
	item.write = Write{
		Game: r.id, Position: r.position, Count: 1, Entries: out.Stored,
		Due: r.wakeAt(r.game), Origin: r.origin, Turns: r.changedTurns(), End: endingOf(r.game),
	}
	r.position++
	if out.ControlChanged || out.Entry.Kind == game.Leave || out.Entry.Kind == game.Forfeit || item.write.End != nil || item.write.Turns != nil {
		item.status = r.status()
	}
	r.send(item)

	if failure := r.game.Failure(); failure != nil {
		r.logMistake("a game failed", failure)
	} else if out.Forgiven != nil && r.game.State() == game.Finished && len(r.game.Left()) > 0 {
		r.logMistake("a seat forfeited", out.Forgiven)
	} else if out.Forgiven != nil {
		r.logMistake("a bot failed, so a legal draw stood in", out.Forgiven)
	}
	if len(out.Printed) > 0 {
		printed := out.Printed
		r.send(commitItem{after: func() {
			for _, line := range printed {
				r.listener.GamePrinted(line)
			}
		}})
	}
	r.dispatch(out.Calls)
}

func (r *Room) logMistake(what string, mistake *vm.Error) {
	r.scheduler.config.Logger.Error(what, "game", r.game.Rules().Info.ID, "id", r.id, "step", r.position-1, "error", mistake.Report())
}

// wakeAt is when a game that is not in memory must be brought back: for its next
// timer, or at once to make its host calls again.
func (r *Room) wakeAt(g *game.Game) int64 {
	if len(g.Calls()) > 0 {
		return 0
	}
	due := g.Due()
	if r.vacations.holds(due) {
		return max(r.clockAt(due), min(r.vacations.endDue(), r.scheduler.clock.now()+shortestRestMillis))
	}
	return r.clockAt(due)
}

// framesFor encodes once for each seat, and once for all watchers.
func framesFor(viewers []*Viewer, encode func(viewer int) []byte) []frame {
	frames := make([]frame, 0, len(viewers))
	var encoded [game.MaxSeats + 1][]byte
	var done [game.MaxSeats + 1]bool
	for _, v := range viewers {
		if !done[v.shown] {
			encoded[v.shown], done[v.shown] = encode(v.shown), true
		}
		if encoded[v.shown] != nil {
			frames = append(frames, frame{v, encoded[v.shown]})
		}
	}
	return frames
}

// endingOf is nil while the game goes on.
func endingOf(g *game.Game) *Ending {
	if g.State() == game.Playing {
		return nil
	}
	ending := &Ending{State: g.State(), Result: g.Result(), Winners: g.Winners(), Left: g.Left(), Unrated: g.EndedEarly()}
	if failure := g.Failure(); failure != nil {
		ending.Problem = failure.Report()
	}
	if g.State() == game.Finished {
		ending.Saved = g.Saved().Changes()
	}
	return ending
}

func (r *Room) status() *Status {
	status := &Status{Ending: Ending{State: game.Playing, Left: r.game.Left()}, Rules: r.game.Rules(), Controllers: r.game.Controllers(), Turns: r.turns()}
	if ending := endingOf(r.game); ending != nil {
		status.Ending = *ending
		status.Saved = nil
	}
	return status
}
