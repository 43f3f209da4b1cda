package scheduler

import (
	"slices"
	"time"
)

const (
	// Commits wait for more moves once busyGames different games have moved within
	// busyWindows commit windows.
	busyGames, busyWindows = 8, 6
	// They wait about as long as six more moves take, and at least minWait.
	minWait = 3 * time.Millisecond
	// largeCommitWrites is the size from which Timing.AwaitMoreWrites waits longer than that.
	largeCommitWrites = int(minWait / waitForEachWrite)
	// One client that plays many games in turn looks like many, but would wait only for
	// itself. So after maxEmptyWaits in a row that bring nothing, cooldownCommits do not wait.
	maxEmptyWaits, cooldownCommits = 6, 100
	// heldStepsWait is the longest that a commit waits for the steps of held moves.
	heldStepsWait = time.Millisecond
)

const (
	// On a thread with busyTimers, those that are longTimerMillis away end together, every timerWindows commit windows.
	busyTimers, longTimerMillis, timerWindows = 32, 1000, 4
)

// sharedDue lets the steps of many rooms' timers share a commit, which costs far more than one of them.
// A step's game time is still that at which it was due, and any input runs it first.
func (t *Timing) sharedDue(due, now int64, timers int) int64 {
	every := min(timerWindows*t.CommitWindow.Milliseconds(), longTimerMillis/20)
	if due == never || timers < busyTimers || every == 0 || due-now < longTimerMillis {
		return due
	}
	return (due + every - 1) / every * every
}

// pacer decides whether the next commit should wait for more moves. Moves that trickle
// in from many games gain by sharing a sync; those of a few would only delay each other.
type pacer struct {
	// games is a ring of the last to move, at these times. next is the oldest.
	games [busyGames]string
	times [busyGames]time.Time
	next  int

	emptyWaits, cooldown int
	waited               bool
}

// note counts only players' moves, since those who connect should not wait for each other.
func (p *pacer) note(batch []commitItem) {
	now := time.Now()
	for i := max(0, len(batch)-2*largeCommitWrites); i < len(batch); i++ {
		if game := batch[i].write.Game; batch[i].isMove() && !slices.Contains(p.games[:], game) {
			p.games[p.next], p.times[p.next], p.next = game, now, (p.next+1)%busyGames
		}
	}
}

// shouldWait follows each commit.
func (p *pacer) shouldWait(writes int, window time.Duration) bool {
	if p.waited && writes > 1 {
		p.emptyWaits = 0
	} else if p.waited {
		p.emptyWaits++
	}
	if p.emptyWaits == maxEmptyWaits {
		p.emptyWaits, p.cooldown = 0, cooldownCommits
	}
	p.cooldown = max(0, p.cooldown-1)
	p.waited = p.cooldown == 0 && writes < largeCommitWrites && p.span() < busyWindows*window
	return p.waited
}

// span is how long the last busyGames took to move.
func (p *pacer) span() time.Duration { return time.Since(p.times[p.next]) }

// awaitMoreWrites follows a commit of so many writes.
func (c *committer) awaitMoreWrites(writes int) {
	timing := &c.scheduler.config.Timing
	if !c.pacer.shouldWait(writes, timing.CommitWindow) {
		timing.AwaitMoreWrites(writes)
		return
	}
	// Each move would wake a thread with cold caches, only to wait here afterwards. So
	// moves are held before their steps, which then run back to back.
	c.holdingMoves.Store(true)
	time.Sleep(min(timing.CommitWindow, max(minWait, c.pacer.span()*3/4)))
	c.holdingMoves.Store(false)
	c.runHeldMoves()
}

func (c *committer) runHeldMoves() {
	timeout := time.NewTimer(heldStepsWait)
	defer timeout.Stop()
	var woken []*thread
	for _, t := range c.scheduler.threads {
		if t.wakeIfNeeded() {
			woken = append(woken, t)
		}
	}
	for _, t := range woken {
		select {
		case <-t.idle:
		case <-timeout.C:
			return
		}
	}
}
