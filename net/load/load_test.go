package load

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// scripted is a table whose nth move, from 0, takes a given time and way.
type scripted struct {
	move   func(n int) (time.Duration, error)
	pause  func(n int) time.Duration
	n      int
	closed *atomic.Int32
}

func (s *scripted) Prepare(ctx context.Context) (bool, error) {
	if s.pause == nil || s.pause(s.n) == 0 {
		return false, nil
	}
	sleep(ctx, s.pause(s.n))
	return true, ctx.Err()
}

func (s *scripted) Move(ctx context.Context) (time.Time, error) {
	took, err := s.move(s.n)
	s.n++
	sleep(ctx, took)
	return time.Now(), errors.Join(err, ctx.Err())
}

func (s *scripted) Close() {
	if s.closed != nil {
		s.closed.Add(1)
	}
}

func runOn(t *testing.T, table scripted, plan Plan) (report Report) {
	synctest.Test(t, func(t *testing.T) {
		rooms, err := Open(t.Context(), 1, func(context.Context, int, *Counts) (Table, error) { return &table, nil }, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer rooms.Close()
		report = rooms.Run(t.Context(), plan)
	})
	return report
}

func near(got, want float64) bool { return got >= want && got <= want*1.008 }

func stallOnce(n int) (time.Duration, error) {
	if n == 0 {
		return 5 * time.Second, nil
	}
	return time.Millisecond, nil
}

func TestAStallCountsAgainstEveryMoveThatWasDue(t *testing.T) {
	progress := 0
	paced := runOn(t, scripted{move: stallOnce}, Plan{Duration: 9500 * time.Millisecond, Interval: time.Second, Progress: func(Report) { progress++ }})
	// Due at 0 to 4 s, they were told at 5.000 to 5.004 s.
	if paced.Moves != 10 || !near(paced.Latency.P90, 4001) || !near(paced.Latency.Max, 5000) || progress != 9 {
		t.Errorf("paced, with %d lines of progress: %v", progress, paced)
	}
	closed := runOn(t, scripted{move: stallOnce}, Plan{Duration: time.Minute, Moves: 10})
	if closed.Moves != 10 || !near(closed.Latency.P90, 1) || !near(closed.Seconds, 5.009) {
		t.Errorf("in a closed loop: %v", closed)
	}
}

func TestMovesThatASlowServerNeverGotAreCounted(t *testing.T) {
	slow := func(int) (time.Duration, error) { return 2 * time.Second, nil }
	report := runOn(t, scripted{move: slow}, Plan{Duration: 9 * time.Second, Interval: time.Second})
	if report.Moves != 5 || report.Counts["due_but_unsent"] != 4 {
		t.Error(report)
	}
}

func TestPausesAndIllegalGuessesAreNotLatency(t *testing.T) {
	report := runOn(t, scripted{
		pause: func(n int) time.Duration { return map[int]time.Duration{1: 2500 * time.Millisecond}[n] },
		move: func(n int) (time.Duration, error) {
			if n == 2 {
				return 30 * time.Millisecond, &RecoverableError{Kind: "illegal", Illegal: true}
			}
			return time.Millisecond, nil
		},
	}, Plan{Duration: time.Minute, Interval: time.Second, Moves: 4})
	if !near(report.Latency.Max, 1) || !reflect.DeepEqual(report.Counts, map[string]int64{"illegal": 1, "slots_in_pauses": 2}) || report.ErrorCount() != 0 {
		t.Error(report)
	}
}

func TestEveryFailureIsCounted(t *testing.T) {
	report := runOn(t, scripted{move: func(n int) (time.Duration, error) {
		return map[int]time.Duration{1: time.Hour}[n], []error{&RecoverableError{Kind: "busy"}, nil, nil, errors.New("gone")}[n]
	}}, Plan{Duration: time.Minute})
	if report.Moves != 1 || !reflect.DeepEqual(report.Errors, map[string]int64{"busy": 1, "timeout": 1, "room lost: gone": 1}) {
		t.Error(report)
	}
}

func TestAFailedOpeningClosesTheOtherRooms(t *testing.T) {
	var opened, closed atomic.Int32
	_, err := Open(t.Context(), 100, func(_ context.Context, index int, _ *Counts) (Table, error) {
		if index == 50 {
			return nil, errors.New("full")
		}
		opened.Add(1)
		return &scripted{closed: &closed}, nil
	}, nil)
	if err == nil || !strings.HasSuffix(err.Error(), "of 100 rooms: full") || opened.Load() != closed.Load() {
		t.Errorf("%v; opened %d and closed %d", err, opened.Load(), closed.Load())
	}
}

func TestQuantilesMatchASortedList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var h Histogram
	all := make([]time.Duration, 10_000)
	for i := range all {
		all[i] = time.Duration(random.Int64N(1 << random.IntN(42)))
		h.Add(all[i])
	}
	slices.Sort(all)
	for _, rank := range []int{1, 1250, 2500, 5000, 7500, 10_000} {
		if got := h.Quantile(float64(rank) / 10_000); !near(float64(got), float64(all[rank-1])) {
			t.Errorf("latency %d is %v, not %v", rank, all[rank-1], got)
		}
	}
}

func TestBars(t *testing.T) {
	var h Histogram
	for _, micros := range []time.Duration{300, 400, 4000} {
		h.Add(micros * time.Microsecond)
	}
	if want := []Bar{{0.5, 2}, {1, 0}, {2, 0}, {5, 1}}; !slices.Equal(h.Bars(), want) {
		t.Error(h.Bars())
	}
}
