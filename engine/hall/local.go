package hall

import (
	"slices"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// A local seat is a person's who shares a user's device. They are no user, and come and go with that one.

func (s Seat) isBot() bool { return s.UserID == "" && s.Shares == "" }

// addLocal seats someone at a user's device.
func (r *room) addLocal(h *Hall, u *user, name string) error {
	name, err := names.Clean(name)
	switch {
	case err != nil:
		return err
	case r.daily():
		return refuse(wire.CodeConflict, "a device can be shared only in a live game")
	case r.Display:
		return refuse(wire.CodeConflict, "beside a shared screen, each player needs a device")
	case len(r.Seats) >= r.SeatCount:
		return refuse(wire.CodeFull, "the room is full")
	}
	r.Seats, r.people = append(r.Seats, Seat{Name: distinct(name, r.Seats), Shares: u.ID}), append(r.people, nil)
	h.save(r)
	return nil
}

// hostOfLocal is the seat of the user whose device a local seat shares, and 0 for any other seat.
func hostOfLocal(local Seat, seats []Seat) int {
	return 1 + slices.IndexFunc(seats, func(s Seat) bool { return local.Shares != "" && s.UserID == local.Shares })
}

// seatsAt lists a seat and the local ones that share its device.
func (r *room) seatsAt(seat int) []int {
	seats := []int{seat}
	for i, other := range r.Seats {
		if hostOfLocal(other, r.Seats) == seat {
			seats = append(seats, i+1)
		}
	}
	return seats
}

// sharesDevice says that others may read a viewer's screen.
func (r *room) sharesDevice(viewer int) bool {
	return viewer != game.Watcher && len(r.seatsAt(viewer)) > 1
}
