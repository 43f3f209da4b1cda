package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// lateSeat is one that a person could take in the running game, or 0. A leaver's is not: they keep its result.
func (r *room) lateSeat() int {
	if r.state != wire.Playing || r.rules == nil || !r.rules.Info.LateJoin {
		return 0
	}
	return 1 + slices.IndexFunc(r.Seats, Seat.isBot)
}

// seatLate gives a user the lateSeat. The game is unrated, as it began with a bot.
func (r *room) seatLate(h *Hall, u *user) error {
	if slices.ContainsFunc(r.Seats, func(seat Seat) bool { return seat.UserID == u.ID }) {
		return refuse(wire.CodeConflict, "you have had a seat in this game; you can watch")
	}
	if err := h.checkSeatCap(u, true); err != nil {
		return err
	}
	if u.place != r {
		h.moveOn(u)
	}
	number := r.lateSeat()
	seat := &r.Seats[number-1]
	seat.UserID, seat.Name, seat.Level, seat.Late = u.ID, distinct(u.Name, r.Seats), 0, true
	r.people[number-1] = u
	h.hold(u, r)
	latecomer := scheduler.Latecomer{Seat: number, UserID: u.ID, Name: seat.Name}
	h.write(SaveLatecomer{r.GameID, latecomer})
	h.notify(JoinGame{r.table(), latecomer})
	r.noteVacations(h)
	h.move(u, r)
	h.save(r)
	return nil
}

func (r *room) latecomers() (all []scheduler.Latecomer) {
	for i, seat := range r.Seats {
		if seat.Late {
			all = append(all, scheduler.Latecomer{Seat: i + 1, UserID: seat.UserID, Name: seat.Name})
		}
	}
	return all
}
