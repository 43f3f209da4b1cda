package scheduler

import (
	"slices"
	"time"
)

// crowdGames is how many games make a crowd, if they write one after another
// within crowdWindows commit windows.
const crowdGames, crowdWindows = 8, 6

// crowd tells moves that trickle in from many games, which gain by sharing a sync,
// from those of a few, which would only wait for each other.
type crowd struct {
	// games holds the last to write, at these times. next is the place of the oldest.
	games [crowdGames]string
	times [crowdGames]time.Time
	next  int
	// fruitless counts the last waits in which no other game came, and respite the
	// commits for which none is made on that account.
	fruitless, respite int
	waited             bool
}

// note counts only what players have sent, as those who connect should not wait for each other.
func (c *crowd) note(batch []parcel) {
	now := time.Now()
	for i := max(0, len(batch)-2*crowdWrites); i < len(batch); i++ {
		if game := batch[i].write.Game; batch[i].isMove() && !slices.Contains(c.games[:], game) {
			c.games[c.next], c.times[c.next], c.next = game, now, (c.next+1)%crowdGames
		}
	}
}

// isMove says whether it stores a step that somebody has asked for.
func (p *parcel) isMove() bool { return p.write.Count > 0 && p.write.Kind == Append && p.reply != nil }

// One client that plays many games in turn looks like a crowd, but waits only for itself.
const maxFruitless, respiteCommits = 6, 100

// worthWaitingFor follows each commit.
func (c *crowd) worthWaitingFor(writes int, window time.Duration) bool {
	if c.waited && writes > 1 {
		c.fruitless = 0
	} else if c.waited {
		c.fruitless++
	}
	if c.fruitless == maxFruitless {
		c.fruitless, c.respite = 0, respiteCommits
	}
	c.respite = max(0, c.respite-1)
	c.waited = c.respite == 0 && writes < crowdWrites && c.span() < crowdWindows*window
	return c.waited
}

// span is how long the last crowdGames took to come.
func (c *crowd) span() time.Duration { return time.Since(c.times[c.next]) }

// A crowd waits for about as long as six more moves take, and at least crowdWait.
// From crowdWrites on, a commit's own size asks for more.
const (
	crowdWait   = 3 * time.Millisecond
	crowdWrites = int(crowdWait / waitForEachWrite)
)

// awaitMoreWrites follows a commit of so many writes.
func (o *outbox) awaitMoreWrites(writes int) {
	timing := &o.scheduler.config.Timing
	if !o.crowd.worthWaitingFor(writes, timing.CommitWindow) {
		timing.AwaitMoreWrites(writes)
		return
	}
	// Moves that trickle in would each wake a thread and find its caches cold, only to
	// wait here. So they wait before their steps, which then run back to back.
	o.gathering.Store(true)
	time.Sleep(min(timing.CommitWindow, max(crowdWait, o.crowd.span()*3/4)))
	o.gathering.Store(false)
	o.runGathered()
}

// gatheredWait is the longest that a commit waits for their steps.
const gatheredWait = time.Millisecond

func (o *outbox) runGathered() {
	patience := time.NewTimer(gatheredWait)
	defer patience.Stop()
	var woken []*thread
	for _, t := range o.scheduler.threads {
		if t.wakeIfMail() {
			woken = append(woken, t)
		}
	}
	for _, t := range woken {
		select {
		case <-t.idle:
		case <-patience.C:
			return
		}
	}
}
