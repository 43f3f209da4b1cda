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
// which have passed to another owner. Their rooms are closed, send no more
// frames, and answer ErrUnavailable from then on.
type Fenced map[Claim]bool

func (f Fenced) Error() string { return fmt.Sprintf("%d games have another owner", len(f)) }

func (f Fenced) dropRooms(batch []commitItem) {
	for i := range batch {
		item := &batch[i]
		if item.sequence != nil && f[Claim{item.write.Game, item.write.Epoch}] && item.sequence.fail() {
			item.sequence.room.post(item.sequence.room.becomeClosed)
		}
	}
}

// Now is the clock's reading. A claimed game's origin must be moved onto it.
func (s *Scheduler) Now() int64 { return s.clock.now() }

// Checkpoint commits the clock's reading soon, even if no room has a write. If
// that fails, play pauses.
func (s *Scheduler) Checkpoint() {
	s.committer.checkpoint.Store(true)
	s.committer.queue.Wake()
}
