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
}

// at runs fire later, unless the slot has been stopped or set again by then.
func (h *Hall) at(slot **timer, at time.Time, fire func()) {
	h.stop(slot)
	*slot = &timer{at: at, slot: slot, fire: fire}
	heap.Push(&h.timers, *slot)
}

func (h *Hall) after(slot **timer, wait time.Duration, fire func()) {
	h.at(slot, h.now.Add(wait), fire)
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
