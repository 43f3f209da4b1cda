// Package timers keeps work for later, in the order of its times. It has no clock.
package timers

import (
	"container/heap"
	"time"
)

// Timer lives in a slot, which is nil once it has fired or been stopped.
type Timer struct {
	at    time.Time
	slot  **Timer
	fire  func()
	index int
	// relative says that it was set for a wait, and not for a date.
	relative bool
}

// At is when it is due.
func (t *Timer) At() time.Time { return t.at }

// Set holds the timers that run. Its zero value is empty.
type Set struct{ queue queue }

// Len counts them.
func (s *Set) Len() int { return len(s.queue) }

// At runs fire later, unless the slot has been stopped or set again by then.
func (s *Set) At(slot **Timer, at time.Time, fire func()) {
	s.Stop(slot)
	*slot = &Timer{at: at, slot: slot, fire: fire}
	heap.Push(&s.queue, *slot)
}

// After is At for a wait, which Postpone makes longer.
func (s *Set) After(slot **Timer, now time.Time, wait time.Duration, fire func()) {
	s.At(slot, now.Add(wait), fire)
	(*slot).relative = true
}

// Stop empties a slot.
func (s *Set) Stop(slot **Timer) {
	if *slot != nil {
		heap.Remove(&s.queue, (*slot).index)
		*slot = nil
	}
}

// Next is when the first is due, if there is one.
func (s *Set) Next() (at time.Time, ever bool) {
	if len(s.queue) == 0 {
		return at, false
	}
	return s.queue[0].at, true
}

// FireOne runs the first, if it is due.
func (s *Set) FireOne(now time.Time) {
	if at, ever := s.Next(); ever && !at.After(now) {
		t := heap.Pop(&s.queue).(*Timer)
		*t.slot = nil
		t.fire()
	}
}

// Postpone adds a length to each wait, and leaves it at least the grace.
func (s *Set) Postpone(now time.Time, length, grace time.Duration) {
	for _, t := range s.queue {
		if t.relative {
			t.at = now.Add(max(grace, t.at.Sub(now)+length))
		}
	}
	heap.Init(&s.queue)
}

// queue is a heap, soonest first.
type queue []*Timer

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].at.Before(q[j].at) }

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *queue) Push(value any) {
	value.(*Timer).index = len(*q)
	*q = append(*q, value.(*Timer))
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	popped := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return popped
}
