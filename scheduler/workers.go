package scheduler

import (
	"sync"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	// A thought holds memory until it ends, so only so many are under way for each
	// core. A user gets one for each core, which always leaves room for another's.
	foregroundThoughts, backgroundThoughts = 3, 2
	// backgroundEvery gives the background one slice in so many, so that it never starves.
	backgroundEvery = 8
	// maxOwedInstructions is the most that a user sits out for work done on room threads.
	maxOwedInstructions = 100 * vm.SliceInstructions
)

// workers shares some of the cores among jobs. A job holds a core for one slice and
// then queues again, and users take turns, however many jobs each has.
type workers struct {
	cores int

	mutex     sync.Mutex
	idleCores int
	// foreground is the work of games that someone looks at, and background the rest.
	foreground, background tier
	// foregroundRun counts the slices since the background's last.
	foregroundRun int
	// owed holds the instructions that users have had outside their turns.
	owed map[string]int
}

// tier holds the jobs of one priority.
type tier struct {
	// ready jobs wait for a slice, and unstarted thoughts for others to end.
	ready, unstarted      fairQueue
	thoughts, maxThoughts int
	thoughtsOf            map[string]int
}

// roomJobs is what the workers know of a room. Their mutex guards it.
type roomJobs struct {
	viewers int
	jobs    []*job
}

func newWorkers(cores int) *workers {
	return &workers{
		cores: cores, idleCores: cores, owed: map[string]int{},
		foreground: tier{maxThoughts: foregroundThoughts * cores, thoughtsOf: map[string]int{}},
		background: tier{maxThoughts: backgroundThoughts * cores, thoughtsOf: map[string]int{}},
	}
}

func (w *workers) tierFor(j *job) *tier {
	if j.room.viewers > 0 && j.kind != standInJob {
		return &w.foreground
	}
	return &w.background
}

// begin returns when a job has its first slice.
func (w *workers) begin(j *job) {
	w.update(func() {
		j.room.jobs, j.tier = append(j.room.jobs, j), w.tierFor(j)
		if j.kind == plainJob {
			j.tier.ready.push(j)
		} else {
			j.tier.unstarted.push(j)
		}
	})
	<-j.turn
}

// next ends a job's slice, and returns when it has another.
func (w *workers) next(j *job) {
	w.update(func() {
		w.idleCores++
		j.tier.ready.push(j)
	})
	<-j.turn
}

// end follows a job's last slice.
func (w *workers) end(j *job) {
	w.update(func() {
		w.idleCores++
		j.room.jobs = without(j.room.jobs, j)
		if t := j.startedIn; t != nil {
			t.thoughts--
			t.thoughtsOf[j.user]--
			if t.thoughtsOf[j.user] == 0 {
				delete(t.thoughtsOf, j.user)
			}
		}
	})
}

// countViewer moves a room's jobs to the tier that they now belong in. One that has
// started never moves back, since its user's next thought may be waiting for it.
func (w *workers) countViewer(room *roomJobs, change int) {
	w.update(func() {
		room.viewers += change
		for _, j := range room.jobs {
			from, to := j.tier, w.tierFor(j)
			switch {
			case from == to:
			case j.queue == &from.unstarted:
				from.unstarted.remove(j)
				j.tier = to
				to.unstarted.push(j)
			case to == &w.background:
			case j.queue == &from.ready:
				from.ready.remove(j)
				j.tier = to
				to.ready.push(j)
			default:
				j.tier = to
			}
		}
	})
}

// charge makes a user sit out as many turns as work on a room thread was worth.
func (w *workers) charge(user string, instructions int) {
	w.update(func() { w.owed[user] = min(maxOwedInstructions, w.owed[user]+instructions) })
}

// thoughts counts those under way, and those that wait to start.
func (w *workers) thoughts() (started, waiting int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.foreground.thoughts + w.background.thoughts, w.foreground.unstarted.size + w.background.unstarted.size
}

// update makes a change, and then starts all the work that it allows.
func (w *workers) update(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
	w.startThoughts(&w.foreground)
	w.startThoughts(&w.background)
	for w.idleCores > 0 && w.foreground.ready.size+w.background.ready.size > 0 {
		w.idleCores--
		w.nextJob().turn <- struct{}{}
	}
	if w.idleCores == w.cores { // nobody was kept waiting
		clear(w.owed)
	}
}

func (w *workers) startThoughts(t *tier) {
	for t.thoughts < t.maxThoughts {
		j := t.unstarted.pop(func(user string) bool { return t.thoughtsOf[user] < w.cores })
		if j == nil {
			return
		}
		t.thoughts++
		t.thoughtsOf[j.user]++
		j.startedIn = t
		t.ready.push(j)
	}
}

// nextJob takes one of those that are ready.
func (w *workers) nextJob() *job {
	queue := &w.foreground.ready
	w.foregroundRun++
	if queue.size == 0 || w.foregroundRun >= backgroundEvery && w.background.ready.size > 0 {
		queue, w.foregroundRun = &w.background.ready, 0
	}
	for {
		if j := queue.pop(w.takesTurn); j != nil {
			return j
		}
	}
}

// takesTurn is false for a user who pays what they owe with it.
func (w *workers) takesTurn(user string) bool {
	if w.owed[user] < vm.SliceInstructions {
		return true
	}
	w.owed[user] -= vm.SliceInstructions
	return false
}
