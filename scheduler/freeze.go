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
	var handled *freeze
	for {
		select {
		case <-beat.C:
		case <-s.ctx.Done():
			return
		}
		s.clock.beat()
		last := s.clock.lastFreeze.Load()
		if last == handled {
			continue
		}
		handled = last
		s.config.Logger.Warn("the process did not run for a while; no game is charged for it", "for", last.length.Round(time.Millisecond))
		s.Unreachable(0) // for those whose sockets turn out to be dead
		for _, t := range s.threads {
			for _, r := range t.awakeRooms() {
				r.post(func() {})
			}
		}
	}
}

// SimulateFreeze makes it seem to the clock that nothing has run for so long. It is for
// tests, which cannot stop their own process.
func (s *Scheduler) SimulateFreeze(length time.Duration) {
	s.clock.update(func(state *clockState) { state.beatAt = state.beatAt.Add(-length) })
}

// noticeFreeze comes before each of a room's tasks, so that no timer or answer is
// judged without the grace.
func (r *Room) noticeFreeze() {
	frozen := r.people.noticeFreeze()
	if frozen && r.state == stateAwake && r.game.State() == game.Playing {
		r.sendViews(r.people.viewers, nil) // clients have counted down meanwhile
	}
}
