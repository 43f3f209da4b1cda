package scheduler

import (
	"container/heap"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/moonhall/moonhall/scheduler/mailbox"
	"github.com/moonhall/moonhall/scripts/game"
)

// thread is a room thread: one goroutine at a time, which alone touches its rooms.
// A goroutine whose step runs long takes that room away with it, and leaves the
// thread to a new one.
type thread struct {
	scheduler *Scheduler
	stopped   chan struct{}

	mailbox *mailbox.Mailbox[letter]
	// idle is raised as the thread runs out of work.
	idle mailbox.Signal

	mutex sync.Mutex
	// games holds those in memory, to be closed when the scheduler is.
	games map[*game.Game]*Room

	// round is the letters in hand, of which served are done. Timers that were due
	// when it was taken, at takenAt, come after them.
	round        []letter
	served       int
	takenAt      int64
	timersServed bool

	timers   roomHeap
	alarm    *time.Timer
	armedFor int64
}

// letter is work for one room. Senders bound the mailbox: see maxInFlight.
type letter struct {
	room *Room
	// work is nil in the letter that brings a room back to the thread.
	work func()
	// at is the clock's reading when it arrived.
	at int64
}

func startThread(s *Scheduler) *thread {
	t := &thread{
		scheduler: s, stopped: make(chan struct{}), mailbox: mailbox.New[letter](), idle: mailbox.NewSignal(),
		games:        map[*game.Game]*Room{},
		timersServed: true, alarm: time.NewTimer(time.Hour), armedFor: never,
	}
	t.alarm.Stop()
	go t.run()
	return t
}

func (t *thread) post(room *Room, work func()) {
	t.mailbox.Post(letter{room, work, t.scheduler.clock.now()})
}

// postMove is post for work whose outcome waits for the next commit.
func (t *thread) postMove(room *Room, work func()) {
	t.mailbox.Add(letter{room, work, t.scheduler.clock.now()})
	if !t.scheduler.outbox.gathering.Load() {
		t.mailbox.Wake()
	}
}

func (t *thread) wakeIfMail() bool {
	if t.mailbox.Empty() {
		return false
	}
	t.idle.Lower()
	t.mailbox.Wake()
	return true
}

func (t *thread) keep(g *game.Game, room *Room) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.games[g] = room
}

func (t *thread) awakeRooms() []*Room {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Collect(maps.Values(t.games))
}

func (t *thread) discard(g *game.Game) {
	g.Close()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.games, g)
}

func (t *thread) run() {
	for {
		for t.served < len(t.round) {
			t.served++
			if !t.serve(t.round[t.served-1]) {
				return
			}
		}
		clear(t.round)
		t.round, t.served = t.round[:0], 0
		if !t.timersServed {
			t.takeTimers()
		} else if !t.takeMail() {
			close(t.stopped)
			return
		}
	}
}

// takeMail waits for something to do, and is false once the scheduler is closing.
func (t *thread) takeMail() bool {
	t.arm()
	t.idle.Raise()
	switch t.mailbox.Wait(t.alarm.C, t.scheduler.ctx.Done()) {
	case mailbox.Alarm:
		t.armedFor = never
	case mailbox.Stop:
		return false
	}
	// Sockets that are ready post first, so that steps run back to back on warm caches.
	runtime.Gosched()
	// The time is read first, so that no timer overtakes a letter that was posted before it.
	t.takenAt, t.timersServed = t.scheduler.clock.now(), false
	t.round = append(t.round, t.mailbox.Take()...)
	return true
}

// takeTimers gives each room that is due one step a round, so none can starve another.
func (t *thread) takeTimers() {
	t.timersServed = true
	for len(t.timers) > 0 && t.timers[0].due <= t.takenAt && !t.scheduler.Paused() {
		room := heap.Pop(&t.timers).(*Room)
		t.round = append(t.round, letter{room, room.onTimer, t.takenAt})
	}
}

func (t *thread) arm() {
	s := t.scheduler
	if len(t.timers) == 0 || s.Paused() { // resuming wakes the thread
		return
	}
	now, every := s.clock.now(), max(1, s.config.Timing.Checkpoint.Milliseconds())
	checkpointAt := s.outbox.committedAt.Load() + every
	if checkpointAt <= now {
		s.Checkpoint()
		checkpointAt = now + every
	}
	// An alarm that is too early costs one empty round; resetting it after every
	// move would cost more.
	if due := min(t.timers[0].due, checkpointAt); due < t.armedFor {
		t.armedFor = due
		t.alarm.Reset(time.Duration(due-now) * time.Millisecond)
	}
}

// serve does a letter's work, and says whether this goroutine is still the thread.
func (t *thread) serve(l letter) bool {
	r := l.room
	switch {
	case l.work == nil:
		t.round = slices.Insert(t.round, t.served, r.backlog...)
		r.lent, r.backlog = false, nil
	case r.lent:
		r.backlog = append(r.backlog, l)
		return true
	default:
		r.do(l)
	}
	if r.job == nil {
		t.schedule(r, r.nextDue())
		return true
	}
	r.job.end()
	r.job = nil
	r.post(nil)
	t.scheduler.longSteps.Done()
	return false
}

// do lets a panic end the room alone.
func (r *Room) do(l letter) {
	defer func() {
		if cause := recover(); cause != nil {
			r.setAside(internalError(cause))
		}
	}()
	r.at, r.sender = l.at, nil
	r.noticeFreeze()
	l.work()
}

// yield is the game's Config.Yield. The first call in a letter's work gives the
// thread back.
func (r *Room) yield() bool {
	if s := r.scheduler; r.job == nil {
		r.lent, r.job = true, s.newJob(&r.jobs, r.payer(), plainJob)
		r.thread.schedule(r, never)
		s.longSteps.Add(1)
		go r.thread.run()
	}
	r.job.yield()
	return true // a step that has begun is finished and stored, also at a shutdown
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
