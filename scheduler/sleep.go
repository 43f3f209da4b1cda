package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// nextDue is the clock's reading at which onTimer has something to do.
func (r *Room) nextDue() int64 {
	switch {
	case r.gone || r.busy:
		return never
	case r.game == nil:
		return r.storedDue
	}
	_, due := r.next()
	due = min(due, r.presenceDue(), r.sleepDue())
	if due != never && r.lane.waiting.Load() > maxStepsAhead {
		return max(due, r.scheduler.clock.now()+aheadPauseMillis)
	}
	return due
}

func (r *Room) onTimer() {
	switch {
	case r.game == nil:
		r.load()
	case r.lane.waiting.Load() > maxStepsAhead:
	case r.playDue():
	case r.presenceDue() <= r.at:
		r.reportPresence()
	case r.sleepDue() <= r.at:
		r.sleep()
	}
}

// A sleep must last so many times SleepAfter to be worth the commits of a wake,
// and once more for so many instructions of its replay. By default that is a
// minute, and then a replay takes about a five-thousandth of the time slept.
const (
	shortestSleep        = 6
	instructionsPerSleep = 60_000
)

// sleepDue is when a game that nobody watches gives up its memory, if that is
// cheaper than the replay for its next timer.
func (r *Room) sleepDue() int64 {
	if len(r.viewers) > 0 || len(r.calls) > 0 || r.presenceDue() != never {
		return never
	}
	idle := r.scheduler.config.Timing.SleepAfter.Milliseconds()
	due := r.lastActive + idle
	if r.wakeAt(r.game)-due <= idle*int64(shortestSleep+r.game.Work()/instructionsPerSleep) {
		return never
	}
	return due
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
