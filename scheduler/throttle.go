package scheduler

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// instructionTime is about how long one instruction of a replay takes. Counting
	// those, and not the time, never bills a user for the server's own load.
	instructionTime = 40 * time.Nanosecond
	// restFactor is how many times as long as their replays a user rests.
	restFactor = 4
	// freeRest is not enforced, so that an ordinary undo delays nothing.
	freeRest = 100 * time.Millisecond
)

// throttle delays the requests of users whose undos and refused inputs cost
// replays, so that none gets more than about a quarter of a core by looping them.
type throttle struct {
	// active spares a move the mutex while nobody rests.
	active atomic.Bool

	mutex    sync.Mutex
	restedAt map[string]time.Time
}

// charge follows a replay.
func (t *throttle) charge(user string, instructions int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	now := time.Now()
	rest := max(0, t.restedAt[user].Sub(now)) + restFactor*instructionTime*time.Duration(instructions)
	t.restedAt[user] = now.Add(rest)
	t.active.Store(true)
}

// delay is how long a user's next request must wait, if it is above 0.
func (t *throttle) delay(user string) time.Duration {
	if !t.active.Load() {
		return 0
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.restedAt, func(_ string, at time.Time) bool { return !at.After(now) })
	t.active.Store(len(t.restedAt) > 0)
	return max(0, t.restedAt[user].Sub(now)) - freeRest
}
