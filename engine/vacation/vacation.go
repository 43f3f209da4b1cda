// Package vacation says how much vacation a user has. It has no clock or store. Package scheduler
// stops the games.
package vacation

import (
	"time"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// These are for a calendar year, in UTC.
const (
	allowance = 30 * 24 * time.Hour
	maxStarts = 100
)

var (
	errUsedUp  = &game.Refusal{Code: wire.CodeConflict, Message: "you have used up this year's vacation"}
	errTooMany = &game.Refusal{Code: wire.CodeConflict, Message: "you can start a vacation at most 100 times a year"}
)

// Taken is one user's vacations, oldest first.
type Taken []scheduler.Vacation

func yearOf(now time.Time) (from, until int64) {
	start := time.Date(now.UTC().Year(), time.January, 1, 0, 0, 0, 0, time.UTC)
	return start.UnixMilli(), start.AddDate(1, 0, 0).UnixMilli()
}

// At says where they stand.
func (t Taken) At(now time.Time) wire.Vacation {
	year, _ := yearOf(now)
	state := wire.Vacation{LeftMS: allowance.Milliseconds()}
	for _, v := range t {
		state.LeftMS -= max(0, min(v.Until, now.UnixMilli())-max(v.From, year))
		if v.Until > now.UnixMilli() {
			state.Active, state.Until = true, v.Until
		}
	}
	state.LeftMS = max(0, state.LeftMS)
	return state
}

// Start gives one that lasts until all is used up, or nil if one goes on.
func (t Taken) Start(userID string, now time.Time) (*scheduler.Vacation, error) {
	year, nextYear := yearOf(now)
	state, from := t.At(now), now.UnixMilli()
	switch {
	case state.Active:
		return nil, nil
	case state.LeftMS == 0:
		return nil, errUsedUp
	case len(t) >= maxStarts && t[len(t)-maxStarts].From >= year:
		return nil, errTooMany
	case len(t) > 0:
		from = max(from, t[len(t)-1].From+1) // which names it
	}
	until := from + state.LeftMS
	if until >= nextYear {
		until = nextYear + allowance.Milliseconds()
	}
	return &scheduler.Vacation{UserID: userID, From: from, Until: until}, nil
}

// End gives the one that goes on, cut short, or nil if none does.
func (t Taken) End(now time.Time) *scheduler.Vacation {
	if !t.At(now).Active {
		return nil
	}
	ended := t[len(t)-1]
	ended.Until = now.UnixMilli()
	return &ended
}
