package keeper

import (
	"cmp"
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
)

const (
	retryPause = 500 * time.Millisecond
	// refusedRetries is how often to retry a batch that the store refuses although it is reachable. Retrying
	// blocks the hall, so it is done at most once in refusedRetriesEvery.
	refusedRetries      = 6
	refusedRetriesEvery = time.Minute
)

// commit stores the tasks' writes in order, and stops at the first task that has to be undone. It returns
// the number of tasks before that one. Its only error is ErrClosed.
func (k *Keeper) commit(tasks []*task) (stored int, err error) {
	var writes []hall.Write
	for stored < len(tasks) && tasks[stored].err == nil {
		writes = append(writes, tasks[stored].writes...)
		stored++
	}
	retries := refusedRetries
	if time.Since(k.lastRefusal) < refusedRetriesEvery {
		retries = 0
	}
	err = k.save(writes, retries)
	if err == nil || errors.Is(err, ErrClosed) {
		return stored, err
	}
	k.lastRefusal = time.Now()
	for i, t := range tasks[:stored] {
		t.err = k.save(t.writes, 0)
		if errors.Is(t.err, ErrClosed) {
			return i, t.err
		} else if t.err != nil {
			k.config.Logger.Error("the store refuses a change to the hall, which is undone", "error", t.err)
			return i, nil
		}
	}
	return stored, nil
}

func (k *Keeper) save(writes []hall.Write, retries int) error {
	if len(writes) == 0 {
		return nil
	}
	return k.retry(retries, func() error { return k.config.Store.SaveHall(writes) })
}

// retry tries for as long as the store is away, and so many times more for any other error.
func (k *Keeper) retry(retries int, use func() error) error {
	for {
		var err error
		panicked := k.guard(func() { err = use() })
		err = cmp.Or(panicked, err)
		away := store.IsAway(err) || errors.Is(err, store.ErrDeposed) // whoever deposed this keeper closes it
		if err != nil && !away && retries == 0 {
			return err
		}
		k.notePause(err)
		if err == nil {
			return nil
		}
		if !away {
			retries--
		}
		if !k.pause() {
			return ErrClosed
		}
	}
}

// notePause pauses the hall for an error, or with nil resumes it.
func (k *Keeper) notePause(err error) {
	wasPaused := k.paused.Swap(err != nil)
	switch {
	case err == nil && wasPaused:
		k.config.Logger.Info("the store has recovered; the hall resumes")
	case err != nil && !wasPaused:
		k.config.Logger.Error("cannot store the hall; it is paused until the store recovers", "error", err)
	}
}

// pause gives false if the keeper closes first.
func (k *Keeper) pause() bool {
	select {
	case <-time.After(retryPause):
		return true
	case <-k.ctx.Done():
		return false
	}
}
