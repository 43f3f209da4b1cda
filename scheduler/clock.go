package scheduler

import (
	"sync/atomic"
	"time"
)

// clock counts the milliseconds in which play was possible. It goes on from its
// last committed reading after a restart, and stops while commits fail, so
// outages pass no game time.
type clock struct{ state atomic.Pointer[clockState] }

type clockState struct {
	millis int64
	since  time.Time // zero while paused
}

func newClock(millis int64) *clock {
	c := &clock{}
	c.state.Store(&clockState{millis, time.Now()})
	return c
}

func (c *clock) now() int64 {
	state := c.state.Load()
	if state.since.IsZero() {
		return state.millis
	}
	return state.millis + time.Since(state.since).Milliseconds()
}

func (c *clock) paused() bool { return c.state.Load().since.IsZero() }

func (c *clock) pause() { c.state.Store(&clockState{millis: c.now()}) }

func (c *clock) resume() { c.state.Store(&clockState{c.now(), time.Now()}) }
