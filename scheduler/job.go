package scheduler

import (
	"context"
	"fmt"
	"runtime/debug"
)

type jobKind uint8

const (
	// plainJob is a replay, or a step that outlasts a slice.
	plainJob jobKind = iota
	thoughtJob
	// standInJob is a thought on behalf of a player who is away.
	standInJob
)

// job is one piece of long work, done by one goroutine and charged to one user.
type job struct {
	ctx     context.Context
	workers *workers
	room    *roomJobs
	user    string
	kind    jobKind
	turn    chan struct{}
	running bool

	// The workers' mutex guards the rest. queue is nil unless it waits in one.
	tier, startedIn *tier
	queue           *fairQueue
}

func (s *Scheduler) newJob(room *roomJobs, user string, kind jobKind) *job {
	return &job{ctx: s.ctx, workers: s.workers, room: room, user: user, kind: kind, turn: make(chan struct{}, 1)}
}

// yield waits for the job's next slice. It is false once the scheduler is closing.
func (j *job) yield() bool {
	switch {
	case j.ctx.Err() != nil:
		j.end()
		return false
	case j.running:
		j.workers.next(j)
	default:
		j.running = true
		j.workers.begin(j)
	}
	letOthersRun()
	return true
}

func (j *job) end() {
	if j.running {
		j.running = false
		j.workers.end(j)
	}
}

// run does work as the job, and turns a panic into an error.
func (j *job) run(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = internalError(cause)
		}
		j.end()
	}()
	if !j.yield() || j.ctx.Err() != nil {
		return j.ctx.Err()
	}
	return work()
}

func internalError(cause any) error {
	return fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
}
