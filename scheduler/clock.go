package scheduler

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// lateMillis is the most of the server's own slowness that a player may be charged at once.
	lateMillis = 250
	// MinFreeze is how long the process must not have run for that to be an outage,
	// with a grace after it. A shorter stall only stops the clock.
	MinFreeze = 2 * time.Second
)

// clock counts the milliseconds in which play was possible. It goes on from its
// last committed reading after a restart, and stops while commits fail or hang or
// the process does not run, so outages pass no game time.
type clock struct {
	// maxGap is the most time that counts between two beats.
	maxGap time.Duration
	// ceiling is the reading at which the clock waits for the commit under way.
	ceiling atomic.Int64
	// stalledAt is the reading at which a beat last came late.
	stalledAt atomic.Int64
	// lastFreeze is nil until there is one.
	lastFreeze atomic.Pointer[freeze]

	writing sync.Mutex
	state   atomic.Pointer[clockState]
}

type clockState struct {
	// reading is the clock's at the last beat.
	reading time.Duration
	beatAt  time.Time
	paused  bool
}

// freeze is a time in which the process did not run, as when a virtual machine is paused.
type freeze struct {
	// from and until are the clock's readings, which lie close together.
	from, until int64
	length      time.Duration
}

// newClock makes a clock whose beat must be called every heartbeat, unless that is 0.
func newClock(millis int64, heartbeat time.Duration) *clock {
	c := &clock{maxGap: heartbeat + lateMillis*time.Millisecond}
	if heartbeat <= 0 {
		c.maxGap = time.Duration(never)
	}
	c.state.Store(&clockState{reading: time.Duration(millis) * time.Millisecond, beatAt: time.Now()})
	c.ceiling.Store(never)
	c.stalledAt.Store(-lateMillis)
	return c
}

func (c *clock) now() int64 {
	ceiling := c.ceiling.Load() // first, since the state changes before it is lifted
	state := c.state.Load()
	gap := time.Since(state.beatAt)
	if gap > c.maxGap { // the stall is recorded before anyone gets a later reading
		c.beat()
		return c.now()
	}
	return min(ceiling, state.after(gap).Milliseconds())
}

func (s *clockState) after(gap time.Duration) time.Duration {
	if s.paused {
		return s.reading
	}
	return s.reading + gap
}

// beat shows that the process runs.
func (c *clock) beat() { c.update(func(*clockState) {}) }

func (c *clock) pause() { c.update(func(s *clockState) { s.paused = true }) }

func (c *clock) resume() { c.update(func(s *clockState) { s.paused = false }) }

// update brings the state up to the present, and then changes it.
func (c *clock) update(change func(*clockState)) {
	c.writing.Lock()
	defer c.writing.Unlock()
	old, now := c.state.Load(), time.Now()
	gap := now.Sub(old.beatAt)
	state := &clockState{reading: old.after(min(gap, c.maxGap)), beatAt: now, paused: old.paused}
	if ceiling := c.ceiling.Load(); state.reading.Milliseconds() > ceiling {
		state.reading = time.Duration(ceiling) * time.Millisecond
	}
	if gap > c.maxGap {
		c.stalledAt.Store(state.reading.Milliseconds())
	}
	// Only the wall clock sees a machine that was suspended.
	gap = max(gap, now.Round(0).Sub(old.beatAt.Round(0)))
	if gap > c.maxGap && gap >= MinFreeze {
		c.lastFreeze.Store(&freeze{old.reading.Milliseconds(), state.reading.Milliseconds(), gap})
	}
	change(state)
	c.state.Store(state)
}

// during runs a commit, and counts no more than lateMillis of it.
func (c *clock) during(commit func(now int64) error) error {
	now := c.now()
	c.ceiling.Store(now + lateMillis)
	err := commit(now)
	if c.now() >= now+lateMillis {
		c.beat()
	}
	c.ceiling.Store(never)
	return err
}

func (c *clock) paused() bool { return c.state.Load().paused }
