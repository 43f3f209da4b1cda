package engine

import (
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/vacation"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// Vacation says whether a user is on vacation, and how much they have left.
func (f *Front) Vacation(userID string) (wire.Vacation, error) {
	taken, err := store.VacationsIn(f.store).Of(userID)
	return vacation.Taken(taken).At(time.Now()), err
}

// SetVacation starts or ends a user's vacation. Asking for what already holds changes nothing.
func (f *Front) SetVacation(userID string, active bool) error {
	return f.changed(userID, store.VacationsIn(f.store).Change(userID, func(taken []scheduler.Vacation) (*scheduler.Vacation, error) {
		if active {
			return vacation.Taken(taken).Start(userID, time.Now())
		}
		return vacation.Taken(taken).End(time.Now()), nil
	}))
}
