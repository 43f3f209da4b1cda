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
// When a task runs long, its goroutine goes on with that room alone, as a job of the
// workers, and a new goroutine becomes the thread.
type thread struct {
	scheduler *Scheduler
	stopped   chan struct{}

	mailbox *mailbox.Mailbox[task]
	// idle is raised as the thread runs out of work.
	idle mailbox.Signal

	mutex sync.Mutex
	// games holds those in memory, to be closed when the scheduler is.
	games map[*game.Game]*Room

	// batch is the tasks last taken, at takenAt, of which served are done. The timers
	// that were due by then run after them.
	batch        []task
	served       int
	takenAt      int64
	timersServed bool
	// closing says that the batch is the last. No timers follow it.
	closing bool

	timers   roomHeap
	alarm    *time.Timer
	armedFor int64
}

// task is work for one room. Senders bound the mailbox: see maxInFlight.
type task struct {
	room *Room
	// work is nil in the task that brings a room back to the thread.
	work func()
	// at is the clock's reading when it arrived.
	at int64
}

// threadSlot is what a thread keeps for each of its rooms.
type threadSlot struct {
	// offThread says that a long task has the room. Its other tasks wait in backlog.
	offThread bool
	backlog   []task
	due       int64
	heapIndex int
}

func startThread(s *Scheduler) *thread {
	t := &thread{
		scheduler: s, stopped: make(chan struct{}), mailbox: mailbox.New[task](), idle: mailbox.NewSignal(),
		games:        map[*game.Game]*Room{},
		timersServed: true, alarm: time.NewTimer(time.Hour), armedFor: never,
	}
	t.alarm.Stop()
	go t.run()
	return t
}

func (t *thread) post(room *Room, work func()) {
	t.mailbox.Post(task{room, work, t.scheduler.clock.now()})
}

// postMove is post for work whose outcome waits for the next commit.
func (t *thread) postMove(room *Room, work func()) {
	t.mailbox.Add(task{room, work, t.scheduler.clock.now()})
	if !t.scheduler.committer.holdingMoves.Load() {
		t.mailbox.Wake()
	}
}

func (t *thread) wakeIfNeeded() bool {
	if t.mailbox.Empty() {
		return false
	}
	t.idle.Lower()
	t.mailbox.Wake()
	return true
}

func (t *thread) addGame(g *game.Game, room *Room) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.games[g] = room
}

func (t *thread) awakeRooms() []*Room {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Collect(maps.Values(t.games))
}

func (t *thread) closeGame(g *game.Game) {
	g.Close()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.games, g)
}

func (t *thread) run() {
	for {
		for t.served < len(t.batch) {
			t.served++
			if !t.serve(t.batch[t.served-1]) {
				return
			}
		}
		clear(t.batch)
		t.batch, t.served = t.batch[:0], 0
		if !t.timersServed {
			t.takeTimers()
		} else if !t.takeTasks() {
			close(t.stopped)
			return
		}
	}
}

// takeTasks waits for something to do, and is false once the scheduler is closing and the
// last tasks have been served.
func (t *thread) takeTasks() bool {
	if t.closing {
		return false
	}
	t.arm()
	t.idle.Raise()
	switch t.mailbox.Wait(t.alarm.C, t.scheduler.ctx.Done()) {
	case mailbox.Alarm:
		t.armedFor = never
	case mailbox.Stop: // moves that were held for the next commit are still in the mailbox
		t.closing = true
	}
	// Sockets that are ready post first, so that steps run back to back on warm caches.
	runtime.Gosched()
	// The time is read first, so that no timer overtakes a task that was posted before it.
	t.takenAt, t.timersServed = t.scheduler.clock.now(), t.closing
	t.batch = append(t.batch, t.mailbox.Take()...)
	return true
}

// takeTimers gives each room that is due one step a batch, so none can starve another.
func (t *thread) takeTimers() {
	t.timersServed = true
	for len(t.timers) > 0 && t.timers[0].slot.due <= t.takenAt && !t.scheduler.Paused() {
		room := heap.Pop(&t.timers).(*Room)
		t.batch = append(t.batch, task{room, room.onTimer, t.takenAt})
	}
}

func (t *thread) arm() {
	s := t.scheduler
	if len(t.timers) == 0 || s.Paused() { // resuming wakes the thread
		return
	}
	now, every := s.clock.now(), max(1, s.config.Timing.Checkpoint.Milliseconds())
	checkpointAt := s.committer.committedAt.Load() + every
	if checkpointAt <= now {
		s.Checkpoint()
		checkpointAt = now + every
	}
	// An alarm that is too early costs one empty batch; resetting it after every
	// move would cost more.
	if due := min(t.timers[0].slot.due, checkpointAt); due < t.armedFor {
		t.armedFor = due
		t.alarm.Reset(time.Duration(due-now) * time.Millisecond)
	}
}

// serve does a task's work, and says whether this goroutine is still the thread.
func (t *thread) serve(next task) bool {
	r := next.room
	switch {
	case next.work == nil:
		t.batch = slices.Insert(t.batch, t.served, r.slot.backlog...)
		r.slot.offThread, r.slot.backlog = false, nil
	case r.slot.offThread:
		r.slot.backlog = append(r.slot.backlog, next)
		return true
	default:
		r.runTask(next)
	}
	if r.job == nil {
		t.schedule(r, t.scheduler.config.Timing.sharedDue(r.nextDue(), r.at, len(t.timers)))
		return true
	}
	r.job.end()
	r.job = nil
	r.post(nil)
	t.scheduler.longSteps.Done()
	return false
}

// runTask confines a panic to the room.
func (r *Room) runTask(next task) {
	defer func() {
		if cause := recover(); cause != nil {
			r.setAside(internalError(cause))
		}
	}()
	r.at, r.sender = next.at, nil
	r.vacations.beforeTask()
	r.noticeFreeze()
	next.work()
}

// yield is the game's Config.Yield. The first call in a task takes the room off
// its thread.
func (r *Room) yield() bool {
	if s := r.scheduler; r.job == nil {
		r.slot.offThread, r.job = true, s.newJob(&r.jobs, r.people.payer(r.sender), plainJob)
		r.thread.schedule(r, never)
		s.longSteps.Add(1)
		go r.thread.run()
	}
	r.job.yield()
	return true // a step that has begun is finished and stored, also at a shutdown
}

func (t *thread) schedule(room *Room, due int64) {
	room.slot.due = due
	switch {
	case room.slot.heapIndex >= 0 && due == never:
		heap.Remove(&t.timers, room.slot.heapIndex)
	case room.slot.heapIndex >= 0:
		heap.Fix(&t.timers, room.slot.heapIndex)
	case due != never:
		heap.Push(&t.timers, room)
	}
}

// roomHeap holds the rooms that have a time to be served, soonest first.
type roomHeap []*Room

func (h roomHeap) Len() int           { return len(h) }
func (h roomHeap) Less(i, j int) bool { return h[i].slot.due < h[j].slot.due }

func (h roomHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].slot.heapIndex, h[j].slot.heapIndex = i, j
}

func (h *roomHeap) Push(value any) {
	room := value.(*Room)
	room.slot.heapIndex = len(*h)
	*h = append(*h, room)
}

func (h *roomHeap) Pop() any {
	last := len(*h) - 1
	room := (*h)[last]
	(*h)[last], *h, room.slot.heapIndex = nil, (*h)[:last], -1
	return room
}
