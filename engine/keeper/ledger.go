package keeper

import (
	"time"

	"github.com/moonhall/moonhall/engine/hall"
)

const (
	retryPause = 500 * time.Millisecond
	// maxTicks is how many timers share a batch, so that requests get their turn.
	maxTicks = 256
)

// batch is what the events since the last commit have led to.
type batch struct {
	writes     []hall.Write
	deliveries []func()
}

// post never waits. Work from one goroutine is done in order, unless the keeper closes.
func (k *Keeper) post(work func()) {
	k.posting.Lock()
	if k.ctx.Err() == nil {
		k.mailbox = append(k.mailbox, work)
	}
	k.posting.Unlock()
	select {
	case k.signal <- struct{}{}:
	default:
	}
}

// do is post that returns once the work, and all before it, is stored and told.
func (k *Keeper) do(work func() hall.Outcome) hall.Outcome {
	done := make(chan hall.Outcome, 1)
	k.post(func() {
		outcome := work()
		k.then(func() { done <- outcome })
	})
	select {
	case outcome := <-done:
		return outcome
	case <-k.stopped:
		return hall.Outcome{Err: ErrClosed}
	}
}

func (k *Keeper) submit(event hall.Event) hall.Outcome {
	return k.do(func() hall.Outcome { return k.apply(event) })
}

// apply and then are for posted work.
func (k *Keeper) apply(event hall.Event) hall.Outcome {
	k.reading.Lock()
	outcome := k.hall.Apply(time.Now(), event)
	k.reading.Unlock()
	k.batch.writes = append(k.batch.writes, outcome.Writes...)
	for _, notice := range outcome.Notices {
		if order, ok := notice.(hall.Order); ok {
			k.then(func() { k.runner.Obey(order) })
		} else {
			k.then(k.online.Route(notice))
		}
	}
	return outcome
}

// then notes what to do once the writes so far are stored. It must not wait.
func (k *Keeper) then(delivery func()) { k.batch.deliveries = append(k.batch.deliveries, delivery) }

func (k *Keeper) run() {
	defer close(k.stopped)
	defer k.online.Shutdown()
	alarm := time.NewTimer(time.Hour)
	defer alarm.Stop()
	for last := false; !last; {
		if at, ever := k.hall.Due(); ever {
			alarm.Reset(time.Until(at))
		} else {
			alarm.Stop()
		}
		select {
		case <-k.signal:
		case <-alarm.C:
		case <-k.ctx.Done():
			last = true
		}
		next := k.decide()
		if len(next.writes) > 0 && !k.commit(next.writes) {
			return
		}
		for _, deliver := range next.deliveries {
			deliver()
		}
		k.config.Timing.AwaitMoreWrites(len(next.writes))
	}
}

// decide gives the hall the timers that are due and all that was posted.
func (k *Keeper) decide() batch {
	for range maxTicks {
		if at, ever := k.hall.Due(); !ever || time.Until(at) > 0 {
			break
		}
		k.apply(hall.Tick{})
	}
	k.posting.Lock()
	posted := k.mailbox
	k.mailbox = nil
	k.posting.Unlock()
	for _, work := range posted {
		work()
	}
	next := k.batch
	k.batch = batch{}
	return next
}

// commit tries until the writes are stored, or the keeper closes.
func (k *Keeper) commit(writes []hall.Write) bool {
	for {
		err := k.config.Store.SaveHall(writes)
		switch wasFailing := k.failing.Swap(err != nil); {
		case err == nil:
			if wasFailing {
				k.config.Logger.Info("the store has recovered; the hall resumes")
			}
			return true
		case !wasFailing:
			k.config.Logger.Error("cannot store the hall; it is paused until the store recovers", "error", err)
		}
		select {
		case <-time.After(retryPause):
		case <-k.ctx.Done():
			return false
		}
	}
}
