package load

import (
	"context"
	"errors"
	"sync"
	"time"
)

// Plan says how hard and how long to play.
type Plan struct {
	// Duration is the time in which moves begin. Those under way are waited for.
	Duration time.Duration
	// Interval is the time between one room's moves. With 0, the loop is closed:
	// each move follows as soon as the last has been told.
	Interval time.Duration
	// Moves, unless 0, stops each room after so many, and the run when all have.
	Moves int
	// Timeout is how long one move may take; 10 s if 0.
	Timeout time.Duration
	// Progress, unless nil, gets the report so far once a second.
	Progress func(Report)
}

// Run plays in every room until the plan or ctx ends.
func (r *Rooms) Run(ctx context.Context, plan Plan) Report {
	if plan.Timeout == 0 {
		plan.Timeout = 10 * time.Second
	}
	run := &run{Plan: plan, rooms: r, start: time.Now()}
	playing, cancel := context.WithTimeout(ctx, plan.Duration)
	defer cancel()
	var rooms sync.WaitGroup
	for index := range r.tables {
		if !r.lost[index] {
			rooms.Go(func() { run.play(ctx, playing, index) })
		}
	}
	done := make(chan struct{})
	go func() { rooms.Wait(); close(done) }()
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
			if plan.Progress != nil {
				plan.Progress(run.report(r.counts.read(false)))
			}
		case <-done:
			return run.report(r.counts.read(true))
		}
	}
}

type run struct {
	Plan
	rooms     *Rooms
	start     time.Time
	latencies Histogram
}

// setbackPause keeps a room that is refused from spinning.
const setbackPause = 100 * time.Millisecond

// play begins moves until playing ends, and breaks one off only if ctx does.
func (r *run) play(ctx, playing context.Context, index int) {
	table, counts := r.rooms.tables[index], &r.rooms.counts
	// The rooms' slots are spread evenly over an interval.
	slot := r.start.Add(r.Interval * time.Duration(index) / time.Duration(len(r.rooms.tables)))
	var excused time.Duration // spent on illegal guesses at this move
	for moves := 0; r.Moves == 0 || moves < r.Moves; {
		paused, err := table.Prepare(playing)
		if behind := time.Since(slot); paused && r.Interval > 0 && behind > 0 {
			missed := behind/r.Interval + 1
			counts.Add("slots_in_pauses", int64(missed))
			slot, excused = slot.Add(missed*r.Interval), 0
		}
		if err == nil {
			sleep(playing, time.Until(slot))
		}
		if playing.Err() != nil {
			break
		}
		sent, told := time.Now(), time.Time{}
		if err == nil {
			told, err = r.move(ctx, table)
		}
		failure, goOn := errors.AsType[*RecoverableError](err)
		switch {
		case err == nil && r.Interval == 0:
			r.latencies.Add(told.Sub(sent))
			moves++
		case err == nil:
			r.latencies.Add(told.Sub(slot) - excused)
			slot, excused, moves = slot.Add(r.Interval), 0, moves+1
		case ctx.Err() != nil:
			return
		case goOn && failure.Illegal:
			counts.Add(failure.Kind, 1)
			excused += time.Since(sent)
		case goOn:
			counts.Fail(failure.Kind)
			sleep(playing, setbackPause)
		default:
			counts.Fail("room lost: " + err.Error())
			r.rooms.lost[index] = true
			return
		}
	}
	// A server that falls behind must not look good for the moves it never got.
	end, _ := playing.Deadline()
	if behind := end.Sub(slot); r.Interval > 0 && behind > r.Interval && errors.Is(playing.Err(), context.DeadlineExceeded) {
		counts.Add("due_but_unsent", int64(behind/r.Interval))
	}
}

var errTimeout = &RecoverableError{Kind: "timeout"}

func (r *run) move(ctx context.Context, table Table) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	told, err := table.Move(ctx)
	if err != nil && ctx.Err() != nil {
		err = errTimeout
	}
	return told, err
}

func sleep(ctx context.Context, d time.Duration) {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
}
