package keeper

import (
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// Rooms wake at the start of a batch, when the store has all that the hall has written, and go to sleep at
// its end. So what is read for a batch holds for all of it, and no event waits for another's read.

// shortestSleepCheck stands in for a SleepAfter of 0.
const shortestSleepCheck = 10 * time.Millisecond

func (k *Keeper) sleepers() store.Sleepers { return store.SleepersIn(k.config.Store) }

// SleepingRooms counts those that are only in the store.
func (k *Keeper) SleepingRooms() int { return withHall(k, (*hall.Hall).SleepingRooms) }

func (k *Keeper) checkSleep(check hall.CheckSleep) {
	k.runner.SleepsFor(check.GameID, func(millis int64) {
		if millis == 0 {
			return
		}
		asleep := hall.Asleep{CheckSleep: check, Until: game.Never}
		if millis != game.Never { // a game's clock may stop, but never runs ahead, so this is not too late
			asleep.Until = time.Now().UnixMilli() + millis
		}
		k.hasSlept.Store(true)
		k.postTask(&task{work: func() { k.apply(asleep) }, last: true})
	})
}

// withWaking puts a batch in order, behind a task that wakes what it needs. If the store cannot give
// that, the tasks that can be refused are, and the others go on without. Its only error is ErrClosed.
func (k *Keeper) withWaking(tasks []*task) ([]*task, error) {
	var wanted hall.Wanted
	var first, last, wanting []*task
	now := time.Now()
	for _, t := range tasks {
		wants := false
		for _, event := range t.events {
			wants = wanted.Want(k.hall, now, event) || wants
		}
		if wants {
			wanting = append(wanting, t)
		}
		if t.last {
			last = append(last, t)
		} else {
			first = append(first, t)
		}
	}
	if len(wanting) == 0 {
		return append(first, last...), nil
	}
	var woken hall.Woken
	err := k.retry(0, func() (err error) {
		woken.Saved, err = k.sleepers().Read(wanted)
		return err
	})
	if err == nil {
		return slices.Concat([]*task{{work: func() { k.apply(woken) }}}, first, last), nil
	} else if k.ctx.Err() != nil {
		return nil, ErrClosed
	}
	k.notePause(nil)
	k.config.Logger.Error("cannot read sleeping rooms", "error", err)
	for _, t := range wanting {
		if t.failed != nil {
			t.work = func() {}
			t.deliveries = []delivery{{send: func() { t.failed(scheduler.ErrUnavailable) }}}
		}
	}
	return append(first, last...), nil
}
