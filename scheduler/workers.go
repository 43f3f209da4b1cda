package scheduler

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
)

// workers is the share of the cores that long work may use: bots' thoughts,
// replays, and steps that outlast a slice. Each job holds a core for one slice
// and then queues again, so a short one never waits for a long one to end.
type workers struct {
	cores chan struct{}
	// A job first takes a place in its class, so that however many bots think,
	// the rest get every other slice.
	bots, rest chan struct{}
}

func newWorkers() workers {
	share := max(1, runtime.GOMAXPROCS(0)/2)
	return workers{make(chan struct{}, share), make(chan struct{}, share), make(chan struct{}, share)}
}

// job is one piece of long work. It belongs to the goroutine that does it.
type job struct {
	ctx          context.Context
	class, cores chan struct{}
	running      bool
}

func (s *Scheduler) newJob(class chan struct{}) *job {
	return &job{ctx: s.ctx, class: class, cores: s.workers.cores}
}

// yield waits for the job's next slice. It is false once the scheduler is closing.
func (j *job) yield() bool {
	j.pause()
	if j.ctx.Err() != nil {
		return false
	}
	j.class <- struct{}{}
	j.cores <- struct{}{}
	j.running = true
	runtime.Gosched() // with a single core, this is when the room threads run
	return true
}

func (j *job) pause() {
	if j.running {
		<-j.cores
		<-j.class
		j.running = false
	}
}

// run does work as the job, and turns a panic into an error.
func (j *job) run(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = internalError(cause)
		}
		j.pause()
	}()
	if !j.yield() {
		return j.ctx.Err()
	}
	return work()
}

func internalError(cause any) error {
	return fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
}
