package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// nextDue is the clock's reading at which onTimer has something to do.
func (r *Room) nextDue() int64 {
	if r.state == stateAsleep {
		return r.stored.due
	}
	if r.state != stateAwake {
		return never
	}
	_, due := r.next()
	due = min(due, r.people.reportDue(r.at), r.sleepDue(), r.vacations.endDue())
	if due != never && r.sequence.waiting.Load() > maxStepsAhead {
		return max(due, r.scheduler.clock.now()+aheadPauseMillis)
	}
	return due
}

func (r *Room) onTimer() {
	switch {
	case r.state != stateAwake:
		r.load()
	case r.sequence.waiting.Load() > maxStepsAhead:
	case r.playDue():
	case r.people.reportDue(r.at) <= r.at:
		r.reportPresence()
	case r.sleepDue() <= r.at:
		r.sleep()
	}
}

// A game sleeps only if its next timer is far enough away to make waking worth the cost. That is
// shortestSleep times SleepAfter, a minute by default, plus one SleepAfter for each instructionsPerSleep
// of its replay. A replay then takes about 1/5000 of the time slept.
const (
	shortestSleep        = 6
	instructionsPerSleep = 60_000
)

// sleepDue is when a game that nobody watches gives up its memory, if that is
// cheaper than the replay for its next timer.
func (r *Room) sleepDue() int64 {
	if len(r.people.viewers) > 0 || len(r.calls) > 0 || r.people.reportDue(r.at) != never {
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
	r.stored.due, r.stored.dueLowered = write.Due, false
	if r.game.State() == game.Playing {
		r.send(commitItem{write: write})
	}
	r.becomeAsleep()
}

func (r *Room) sleepWrite() Write {
	write := Write{Game: r.id, Kind: Sleep, Position: r.position, Due: r.wakeAt(r.game), Origin: r.origin}
	if r.vacations != nil && r.game.State() == game.Playing {
		write.Turns = r.changedTurns()
	}
	return write
}

// adoptLeadMillis is how long before its timer, and before the grace, a game that was closed asleep must be
// adopted again. So a start near its deadline treats it like any other.
const adoptLeadMillis = 60_000

// SleepsFor says whether the room can be closed without loss, as its game sleeps and all of it is committed.
// It gives the time within which the game must then be adopted again, or game.Never; and 0 for no.
func (r *Room) SleepsFor(reply func(millis int64)) {
	r.post(func() {
		millis, lead := never, adoptLeadMillis+r.scheduler.config.Timing.RecoveryGrace.Milliseconds()
		switch {
		case r.state == stateClosed && (r.stored.ended || r.forcedEnding != nil):
		case r.state != stateAsleep || r.stored.dueLowered:
			millis = 0
		case r.stored.due != never:
			millis = r.stored.due - r.scheduler.clock.now() - lead
		}
		r.send(commitItem{reply: func(err error) {
			if err != nil || millis < adoptLeadMillis {
				millis = 0
			}
			reply(millis)
		}})
	})
}
