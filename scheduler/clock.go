package scheduler

import (
	"sync/atomic"
	"time"
)

// lateMillis is the most of the server's own slowness that a player may be charged at once.
const lateMillis = 250

// clock counts the milliseconds in which play was possible. It goes on from its
// last committed reading after a restart, and stops while commits fail or hang,
// so outages pass no game time.
type clock struct {
	state atomic.Pointer[clockState]
	// ceiling is the reading at which the clock waits for the commit under way.
	ceiling atomic.Int64
}

type clockState struct {
	millis int64
	since  time.Time // zero while paused
}

func newClock(millis int64) *clock {
	c := &clock{}
	c.state.Store(&clockState{millis, time.Now()})
	c.ceiling.Store(never)
	return c
}

func (c *clock) now() int64 {
	ceiling := c.ceiling.Load() // first, since the state changes before it is lifted
	return min(ceiling, c.state.Load().reading())
}

func (s *clockState) reading() int64 {
	if s.since.IsZero() {
		return s.millis
	}
	return s.millis + time.Since(s.since).Milliseconds()
}

// during runs a commit, and counts no more than lateMillis of it.
func (c *clock) during(commit func(now int64) error) error {
	now := c.now()
	c.ceiling.Store(now + lateMillis)
	err := commit(now)
	if c.state.Load().reading() > now+lateMillis {
		c.resume()
	}
	c.ceiling.Store(never)
	return err
}

func (c *clock) paused() bool { return c.state.Load().since.IsZero() }

func (c *clock) pause() { c.state.Store(&clockState{millis: c.now()}) }

func (c *clock) resume() { c.state.Store(&clockState{c.now(), time.Now()}) }
