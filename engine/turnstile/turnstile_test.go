package turnstile

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneUsersLongJobsDoNotHoldAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := New()
		job := func(steps int) func(func() error) error {
			return func(pause func() error) (err error) {
				for i := 0; i < steps && err == nil; i++ {
					time.Sleep(time.Millisecond)
					err = pause()
				}
				return err
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		var greedy sync.WaitGroup
		for range 2 * maxJobs {
			greedy.Go(func() {
				if err := turns.Run(ctx, "greedy", job(4500)); !errors.Is(err, context.Canceled) {
					t.Error(err)
				}
			})
		}
		time.Sleep(time.Second)
		began := time.Now()
		// It shares the core with one job, so it takes twice its own time.
		if err := turns.Run(t.Context(), "modest", job(20)); err != nil || time.Since(began) > 40*time.Millisecond+2*turnTime {
			t.Errorf("it took %v, with %v", time.Since(began), err)
		}
		cancel()
		greedy.Wait()
		if len(turns.users) != 0 {
			t.Error("users are remembered")
		}
	})
}
