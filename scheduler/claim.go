package scheduler

import (
	"fmt"
)

// Claim is the right to write a game that several schedulers could run. Each new
// owner has a higher epoch.
type Claim struct {
	Game  string
	Epoch int64
}

// Fenced is the error of a commit that stored all but the writes of these claims,
// which have passed to another owner. Their rooms are dropped with nothing more
// said, and answer ErrUnavailable from then on.
type Fenced map[Claim]bool

func (f Fenced) Error() string { return fmt.Sprintf("%d games have another owner", len(f)) }

func (f Fenced) dropRooms(batch []parcel) {
	for i := range batch {
		p := &batch[i]
		if p.lane == nil || !f[Claim{p.write.Game, p.write.Epoch}] || p.lane.broken.Swap(true) {
			continue
		}
		r := p.lane.room
		r.post(func() {
			r.gone, r.viewers = true, nil
			r.setGame(nil)
			r.resume()
		})
	}
}

// Now is the clock's reading. A claimed game's origin must be moved onto it.
func (s *Scheduler) Now() int64 { return s.clock.now() }

// Checkpoint commits the clock's reading soon, even if no room has a write. If
// that fails, play pauses.
func (s *Scheduler) Checkpoint() {
	s.outbox.checkpoint.Store(true)
	s.outbox.queue.Wake()
}
