package hall

import (
	"container/heap"
	"time"
)

// Tick runs one timer that is due. Give it once Due has passed.
type Tick struct{}

func (Tick) apply(h *Hall) error {
	if len(h.timers) > 0 && !h.timers[0].at.After(h.now) {
		t := heap.Pop(&h.timers).(*timer)
		*t.slot = nil
		t.fire()
	}
	return nil
}

// Outage says that nobody could reach the hall for a while. Those who were being
// waited for keep the time that they had, and get at least the grace.
type Outage struct{ Length, Grace time.Duration }

func (e Outage) apply(h *Hall) error {
	for _, t := range h.timers {
		if t.relative {
			t.at = h.now.Add(max(e.Grace, t.at.Sub(h.now)+e.Length))
		}
	}
	heap.Init(&h.timers)
	return nil
}

// Due is when the hall next needs a Tick, if it ever does.
func (h *Hall) Due() (at time.Time, ever bool) {
	if len(h.timers) == 0 {
		return at, false
	}
	return h.timers[0].at, true
}

type timer struct {
	at    time.Time
	slot  **timer
	fire  func()
	index int
	// relative says that it was set for a wait, and not for a date.
	relative bool
}

// at runs fire later, unless the slot has been stopped or set again by then.
func (h *Hall) at(slot **timer, at time.Time, fire func()) {
	h.stop(slot)
	*slot = &timer{at: at, slot: slot, fire: fire}
	heap.Push(&h.timers, *slot)
}

func (h *Hall) after(slot **timer, wait time.Duration, fire func()) {
	h.at(slot, h.now.Add(wait), fire)
	(*slot).relative = true
}

func (h *Hall) stop(slot **timer) {
	if *slot != nil {
		heap.Remove(&h.timers, (*slot).index)
		*slot = nil
	}
}

// timers is a heap, soonest first.
type timers []*timer

func (t timers) Len() int           { return len(t) }
func (t timers) Less(i, j int) bool { return t[i].at.Before(t[j].at) }

func (t timers) Swap(i, j int) {
	t[i], t[j] = t[j], t[i]
	t[i].index, t[j].index = i, j
}

func (t *timers) Push(value any) {
	value.(*timer).index = len(*t)
	*t = append(*t, value.(*timer))
}

func (t *timers) Pop() any {
	last := len(*t) - 1
	popped := (*t)[last]
	(*t)[last], *t = nil, (*t)[:last]
	return popped
}
