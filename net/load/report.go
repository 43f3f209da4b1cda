package load

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// Counts tallies what happens beside the moves. Any goroutine may use it.
type Counts struct {
	mutex          sync.Mutex
	events, errors map[string]int64
}

// Add counts something that is no fault, such as a finished game.
func (c *Counts) Add(kind string, n int64) { c.add(&c.events, kind, n) }

// Fail counts an error.
func (c *Counts) Fail(kind string) { c.add(&c.errors, kind, 1) }

func (c *Counts) add(to *map[string]int64, kind string, n int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if *to == nil {
		*to = map[string]int64{}
	}
	(*to)[kind] += n
}

func (c *Counts) read(reset bool) (events, errors map[string]int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	events, errors = map[string]int64{}, map[string]int64{}
	maps.Copy(events, c.events)
	maps.Copy(errors, c.errors)
	if reset {
		c.events, c.errors = nil, nil
	}
	return events, errors
}

// Report is what came of a run. Its counts are those since the run before.
type Report struct {
	Rooms int `json:"rooms"`
	// IntervalMS is 0 for a closed loop.
	IntervalMS     float64          `json:"interval_ms"`
	Seconds        float64          `json:"seconds"`
	Moves          int64            `json:"moves"`
	MovesPerSecond float64          `json:"moves_per_second"`
	Latency        Latency          `json:"latency_ms"`
	Histogram      []Bar            `json:"histogram"`
	Counts         map[string]int64 `json:"counts"`
	Errors         map[string]int64 `json:"errors"`
}

// Latency is in milliseconds, from a move sent, or when paced due, to the
// opponents told.
type Latency struct {
	P50  float64 `json:"p50"`
	P90  float64 `json:"p90"`
	P99  float64 `json:"p99"`
	P999 float64 `json:"p99.9"`
	Max  float64 `json:"max"`
}

func (r *run) report(events, errors map[string]int64) Report {
	seconds, moves := time.Since(r.start).Seconds(), r.latencies.Count()
	at := func(share float64) float64 { return millis(r.latencies.Quantile(share)) }
	return Report{
		Rooms: len(r.rooms.tables), IntervalMS: millis(r.Interval), Seconds: seconds,
		Moves: moves, MovesPerSecond: float64(moves) / max(seconds, 1e-9),
		Latency:   Latency{at(0.5), at(0.9), at(0.99), at(0.999), at(1)},
		Histogram: r.latencies.Bars(), Counts: events, Errors: errors,
	}
}

// ErrorCount is the sum of Errors.
func (r Report) ErrorCount() (sum int64) {
	for _, n := range r.Errors {
		sum += n
	}
	return sum
}

// Line is the report in short, for progress.
func (r Report) Line() string {
	return fmt.Sprintf("%4.0f s  %d moves, %.0f a second  p50 %.2f ms  p99 %.2f ms  %d errors",
		r.Seconds, r.Moves, r.MovesPerSecond, r.Latency.P50, r.Latency.P99, r.ErrorCount())
}

func (r Report) String() string {
	var b strings.Builder
	pace, from := "in a closed loop", "sent"
	if r.IntervalMS > 0 {
		pace, from = fmt.Sprintf("each with a move every %v ms", r.IntervalMS), "due"
	}
	fmt.Fprintf(&b, "%d rooms %s: %d moves in %.1f s, %.0f a second\n", r.Rooms, pace, r.Moves, r.Seconds, r.MovesPerSecond)
	if l := r.Latency; r.Moves > 0 {
		fmt.Fprintf(&b, "\nFrom move %s to opponents told, in ms: p50 %.2f  p90 %.2f  p99 %.2f  p99.9 %.2f  max %.2f\n", from, l.P50, l.P90, l.P99, l.P999, l.Max)
	}
	for _, bar := range r.Histogram {
		share := float64(bar.Count) / float64(r.Moves)
		line := fmt.Sprintf("  ≤ %6v ms %9d %5.1f%%  %s", bar.UpToMS, bar.Count, 100*share, strings.Repeat("█", int(share*50+0.5)))
		fmt.Fprintln(&b, strings.TrimRight(line, " "))
	}
	fmt.Fprintf(&b, "\nCounts: %s\nErrors: %s\n", tally(r.Counts), tally(r.Errors))
	return b.String()
}

func tally(counts map[string]int64) string {
	if len(counts) == 0 {
		return "none"
	}
	var items []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprintf("%q %d", kind, counts[kind]))
	}
	return strings.Join(items, ", ")
}
