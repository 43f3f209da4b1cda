// Package turnstile shares one core fairly among long jobs that users ask for, such
// as replays. Each user has one job under way, and the jobs take short turns.
package turnstile

import (
	"context"
	"sync"
	"time"
)

const (
	// maxJobs bounds the memory of the jobs under way.
	maxJobs  = 16
	turnTime = 5 * time.Millisecond
)

// Turnstile is safe for concurrent use. Its channels serve waiters in order.
type Turnstile struct {
	jobs, core chan struct{}

	mutex sync.Mutex
	users map[string]*line
}

// line holds one user's jobs.
type line struct {
	head   chan struct{}
	length int
}

// New makes a Turnstile.
func New() *Turnstile {
	return &Turnstile{jobs: make(chan struct{}, maxJobs), core: make(chan struct{}, 1), users: map[string]*line{}}
}

// Run does a job of a user in its turns. The job calls pause between its steps, and
// stops if that fails, as it does once ctx has ended.
func (t *Turnstile) Run(ctx context.Context, userID string, job func(pause func() error) error) error {
	own := t.join(userID)
	defer t.leave(userID, own)
	for _, gate := range []chan struct{}{own.head, t.jobs, t.core} {
		select {
		case gate <- struct{}{}:
			defer func() { <-gate }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	began := time.Now()
	return job(func() error {
		if time.Since(began) >= turnTime {
			<-t.core
			t.core <- struct{}{}
			began = time.Now()
		}
		return ctx.Err()
	})
}

func (t *Turnstile) join(userID string) *line {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	own := t.users[userID]
	if own == nil {
		own = &line{head: make(chan struct{}, 1)}
		t.users[userID] = own
	}
	own.length++
	return own
}

func (t *Turnstile) leave(userID string, own *line) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	own.length--
	if own.length == 0 {
		delete(t.users, userID)
	}
}
