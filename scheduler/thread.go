package scheduler

import (
	"container/heap"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// thread is a room thread. Only its goroutine touches its rooms.
type thread struct {
	scheduler *Scheduler
	stopped   chan struct{}

	mutex   sync.Mutex
	mailbox []letter
	signal  chan struct{}

	timers roomHeap
	// games holds those in memory, to be closed when the thread stops.
	games map[*game.Game]struct{}
}

// letter is work for one room. Senders bound the mailbox: see maxInFlight.
type letter struct {
	room *Room
	work func()
}

func startThread(s *Scheduler) *thread {
	t := &thread{scheduler: s, stopped: make(chan struct{}), signal: make(chan struct{}, 1), games: map[*game.Game]struct{}{}}
	go t.run()
	return t
}

func (t *thread) post(room *Room, work func()) {
	t.mutex.Lock()
	t.mailbox = append(t.mailbox, letter{room, work})
	t.mutex.Unlock()
	nudge(t.signal)
}

func nudge(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func (t *thread) run() {
	defer close(t.stopped)
	alarm := time.NewTimer(time.Hour)
	alarm.Stop()
	var letters []letter
	var due []*Room
	armedFor := int64(-1)
	for {
		select {
		case <-t.signal:
		case <-alarm.C:
			armedFor = -1
		case <-t.scheduler.ctx.Done():
			for g := range t.games {
				g.Close()
			}
			return
		}
		// Sockets that are ready post first, so that steps run back to back on warm caches.
		runtime.Gosched()
		t.mutex.Lock()
		letters, t.mailbox = t.mailbox, letters[:0]
		t.mutex.Unlock()
		for _, l := range letters {
			t.serve(l.room, l.work)
		}
		clear(letters)

		clock := t.scheduler.clock
		if clock.paused() {
			continue // resuming nudges the thread
		}
		// Each room that is due gets one step a round, so none can starve another.
		for now := clock.now(); len(t.timers) > 0 && t.timers[0].due <= now; {
			due = append(due, heap.Pop(&t.timers).(*Room))
		}
		for _, room := range due {
			t.serve(room, room.onTimer)
		}
		clear(due)
		due = due[:0]
		// An alarm that is too early costs one empty round; resetting it after
		// every move would cost more.
		if len(t.timers) > 0 && (armedFor < 0 || t.timers[0].due < armedFor) {
			armedFor = t.timers[0].due
			alarm.Reset(time.Duration(min(armedFor-clock.now(), maxAlarmMillis)) * time.Millisecond)
		}
	}
}

// maxAlarmMillis keeps a far deadline from overflowing a time.Duration.
const maxAlarmMillis = 1 << 40

// serve does a room's work, and lets a panic end that room alone.
func (t *thread) serve(room *Room, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			room.setAside(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
		}
		t.schedule(room, room.nextDue())
	}()
	work()
}

func (t *thread) schedule(room *Room, due int64) {
	room.due = due
	switch {
	case room.heapIndex >= 0 && due == never:
		heap.Remove(&t.timers, room.heapIndex)
	case room.heapIndex >= 0:
		heap.Fix(&t.timers, room.heapIndex)
	case due != never:
		heap.Push(&t.timers, room)
	}
}

// roomHeap holds the rooms that have a time to be served, soonest first.
type roomHeap []*Room

func (h roomHeap) Len() int           { return len(h) }
func (h roomHeap) Less(i, j int) bool { return h[i].due < h[j].due }

func (h roomHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].heapIndex, h[j].heapIndex = i, j
}

func (h *roomHeap) Push(value any) {
	room := value.(*Room)
	room.heapIndex = len(*h)
	*h = append(*h, room)
}

func (h *roomHeap) Pop() any {
	last := len(*h) - 1
	room := (*h)[last]
	(*h)[last], *h, room.heapIndex = nil, (*h)[:last], -1
	return room
}
