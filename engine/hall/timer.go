package hall

import (
	"time"

	"github.com/moonhall/moonhall/engine/hall/timers"
)

// Tick runs one timer that is due. Give it once Due has passed.
type Tick struct{}

func (Tick) apply(h *Hall) error {
	h.timers.FireOne(h.now)
	return nil
}

// Outage says that nobody could reach the hall for a while. Those who were being
// waited for keep the time that they had, and get at least the grace.
type Outage struct{ Length, Grace time.Duration }

func (e Outage) apply(h *Hall) error {
	h.timers.Postpone(h.now, e.Length, e.Grace)
	return nil
}

// Due is when the hall next needs a Tick, if it ever does.
func (h *Hall) Due() (at time.Time, ever bool) { return h.timers.Next() }

type timer = timers.Timer

func (h *Hall) at(slot **timer, at time.Time, fire func()) { h.timers.At(slot, at, fire) }

func (h *Hall) after(slot **timer, wait time.Duration, fire func()) {
	h.timers.After(slot, h.now, wait, fire)
}

func (h *Hall) stop(slot **timer) { h.timers.Stop(slot) }
