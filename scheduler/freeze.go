package scheduler

import (
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// watchForFreezes keeps the clock beating, and tells the awake rooms of a freeze at
// once. One that sleeps finds out with its next task.
func (s *Scheduler) watchForFreezes() {
	beat := time.NewTicker(s.config.Timing.Heartbeat)
	defer beat.Stop()
	var told *freeze
	for {
		select {
		case <-beat.C:
		case <-s.ctx.Done():
			return
		}
		s.clock.beat()
		last := s.clock.lastFreeze.Load()
		if last == told {
			continue
		}
		told = last
		s.config.Logger.Warn("the process did not run for a while; no game is charged for it", "for", last.length.Round(time.Millisecond))
		s.Unreachable(0) // for those whose sockets turn out to be dead
		for _, t := range s.threads {
			for _, r := range t.awakeRooms() {
				r.post(func() {})
			}
		}
	}
}

// noticeFreeze comes before each of a room's tasks, so that no timer or answer is
// judged without the grace.
func (r *Room) noticeFreeze() {
	last := r.scheduler.clock.lastFreeze.Load()
	if last == r.knownFreeze {
		return
	}
	r.knownFreeze = last
	until := last.until + r.scheduler.config.Timing.RecoveryGrace.Milliseconds()
	for i := range r.seats {
		p, from := &r.seats[i], last.from
		if p.outage.until >= from {
			from = min(from, p.outage.from)
		}
		p.outage, p.returned = outage{from, max(until, p.outage.until)}, p.viewers > 0
	}
	if r.game != nil && !r.busy && r.game.State() == game.Playing {
		if r.welcomeBack() {
			r.send(parcel{write: r.sleepWrite()})
		}
		r.send(parcel{frames: r.frames(r.snapshot)}) // clients have counted down meanwhile
	}
}
