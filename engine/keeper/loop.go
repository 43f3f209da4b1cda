package keeper

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scheduler/mailbox"
)

const (
	// maxTicks is how many timers share a batch, so that requests get their turn.
	maxTicks = 256
	// longestSleep lets the keeper tell a frozen process from an idle one.
	longestSleep = time.Second
)

// task is work for the keeper's goroutine, with what came of it.
type task struct {
	work func()
	// events lists those that the work may give the hall, so that the rooms that they need are woken first.
	events []hall.Event
	// last says that it puts a room to sleep, and so must follow the other tasks of its batch.
	last bool
	// failed, unless nil, hears that the work has been undone. It must not wait.
	failed func(error)

	writes     []hall.Write
	deliveries []delivery
	// err says why the work cannot stand: it panicked, or the store will never take it.
	err error
}

type delivery struct {
	send func()
	// always says that it is also due if its task is undone.
	always bool
}

// post never waits. Work from one goroutine is done in order, unless the keeper closes.
// events is as in task.
func (k *Keeper) post(work func(), events ...hall.Event) {
	k.postTask(&task{work: work, events: events})
}

func (k *Keeper) postTask(t *task) {
	if k.ctx.Err() == nil {
		k.mailbox.Post(t)
	}
}

// do is post that returns once the work, and all before it, is stored and sent.
func (k *Keeper) do(work func() hall.Outcome, events ...hall.Event) hall.Outcome {
	done := make(chan hall.Outcome, 1)
	k.postTask(&task{
		events: events,
		work: func() {
			outcome := work()
			k.then(func() { done <- outcome })
		},
		failed: func(err error) { done <- hall.Outcome{Err: err} },
	})
	select {
	case outcome := <-done:
		return outcome
	case <-k.stopped:
		return hall.Outcome{Err: ErrClosed}
	}
}

func (k *Keeper) submit(event hall.Event) hall.Outcome {
	return k.do(func() hall.Outcome { return k.apply(event) }, event)
}

// apply gives the hall an event. Like then and always, it is for the work of a task.
func (k *Keeper) apply(event hall.Event) hall.Outcome {
	outcome := withHall(k, func(h *hall.Hall) hall.Outcome { return h.Apply(time.Now(), event) })
	k.current.writes = append(k.current.writes, outcome.Writes...)
	for _, notice := range outcome.Notices {
		if order, ok := notice.(hall.Order); ok {
			k.then(func() { k.execute(order) })
		} else {
			k.then(k.online.Route(notice))
		}
	}
	if slices.ContainsFunc(outcome.Writes, callsOff) {
		k.then(k.config.OnEnding)
	}
	for _, next := range outcome.Next {
		k.then(func() { k.Post(next) })
	}
	for _, check := range outcome.SeatChecks {
		k.startSeatCheck(check)
	}
	return outcome
}

// withHall lends the hall between two events, on any goroutine.
func withHall[T any](k *Keeper, use func(*hall.Hall) T) T {
	k.hallMutex.Lock()
	defer k.hallMutex.Unlock()
	return use(k.hall)
}

// then notes what to do once the writes so far are stored. It must not wait.
func (k *Keeper) then(send func()) {
	k.current.deliveries = append(k.current.deliveries, delivery{send: send})
}

// always is like then, but send runs even if the task is undone. Use it for what does not depend on the
// hall.
func (k *Keeper) always(send func()) {
	k.current.deliveries = append(k.current.deliveries, delivery{send: send, always: true})
}

func (k *Keeper) run() {
	defer close(k.stopped)
	defer k.online.Shutdown()
	alarm := time.NewTimer(time.Hour)
	defer alarm.Stop()
	for last := false; !last; {
		switch at, ever := k.nextTick(); {
		case !ever:
			alarm.Stop()
		case k.config.Timing.Heartbeat > 0:
			alarm.Reset(min(time.Until(at), longestSleep))
		default:
			alarm.Reset(time.Until(at))
		}
		last = k.mailbox.Wait(alarm.C, k.ctx.Done()) == mailbox.Stop
		if !k.runBatch(k.nextTasks()) && !k.reload() {
			return
		}
	}
}

func (k *Keeper) nextTick() (at time.Time, ever bool) {
	at, ever = k.hall.Due()
	if at.Before(k.timersHeldUntil) {
		at = k.timersHeldUntil
	}
	return at, ever
}

// nextTasks returns one for the timers that are due, if any are, and all that were posted.
func (k *Keeper) nextTasks() (tasks []*task) {
	gap, timing := time.Since(k.batchAt), k.config.Timing
	k.batchAt = time.Now()
	// A long gap between batches means that the process was frozen, or the store away.
	if _, waiting := k.hall.Due(); waiting && timing.Heartbeat > 0 && gap >= longestSleep+scheduler.MinFreeze {
		tasks = append(tasks, &task{work: func() { k.apply(hall.Outage{Length: gap, Grace: timing.RecoveryGrace}) }})
	}
	if k.tickIsDue() {
		tasks = append(tasks, &task{work: k.tick, failed: k.holdTimers})
	}
	tasks, k.postponed = append(tasks, k.postponed...), nil
	return append(tasks, k.mailbox.Take()...)
}

func (k *Keeper) tickIsDue() bool {
	at, ever := k.nextTick()
	return ever && time.Until(at) <= 0
}

func (k *Keeper) tick() {
	for n := 0; n < maxTicks && k.tickIsDue(); n++ {
		k.apply(hall.Tick{})
	}
}

// runBatch does the tasks, stores their writes together, and then makes their deliveries.
// It gives false if a task was undone, after which the hall must be loaded again.
func (k *Keeper) runBatch(tasks []*task) bool {
	tasks, err := k.withWaking(tasks)
	if err != nil {
		return false
	}
	for i, t := range tasks {
		k.current = t
		t.err = k.guard(t.work)
		if t.err != nil { // the hall may be half changed, so the rest are for the next one
			k.putBack(tasks[i+1:])
			tasks = tasks[:i+1]
			break
		}
	}
	stored, err := k.commit(tasks)
	if err != nil {
		return false
	}
	writes := 0
	for i, t := range tasks {
		writes += len(t.writes)
		k.finish(t, i < stored)
	}
	k.current = nil
	k.config.Timing.AwaitMoreWrites(writes)
	return stored == len(tasks)
}

func (k *Keeper) putBack(tasks []*task) {
	k.postponed = slices.Concat(tasks, k.postponed)
	k.mailbox.Wake()
}

func (k *Keeper) finish(t *task, stored bool) {
	for _, d := range t.deliveries {
		if stored || d.always {
			_ = k.guard(d.send) // it is logged, and has changed nothing in the hall
		}
	}
	switch {
	case stored || t.failed == nil:
	case t.err != nil:
		t.failed(ErrFailed)
	default: // it only came after one that failed
		t.failed(scheduler.ErrUnavailable)
	}
}

// guard turns a panic into a logged error.
func (k *Keeper) guard(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
			k.config.Logger.Error("a bug in the hall; please report it", "error", err, "stack", string(debug.Stack()))
		}
	}()
	work()
	return nil
}
