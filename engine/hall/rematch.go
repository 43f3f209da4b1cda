package hall

import (
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// askRematch asks for another game in the same room. It begins once all the people
// who are still there have asked, and are online.
func (h *Hall) askRematch(u *user, r *room) error {
	if !r.over() {
		return refuse(wire.CodeConflict, "a rematch can be asked for when the game is over")
	}
	r.Seats[r.seatOf(u)-1].Ready = true
	if !h.rematchIfAgreed(r) {
		h.save(r)
	}
	return nil
}

func (h *Hall) rematchIfAgreed(r *room) bool {
	awaited := func(u *user) bool { return !r.Seats[r.seatOf(u)-1].Ready || !u.looksAt(r) }
	if !r.over() || slices.ContainsFunc(r.seated(), awaited) {
		return false
	}
	h.dropGame(r)
	r.removeSeats(func(index int) bool { return r.Seats[index].Left })
	// Someone else goes first this time.
	r.Seats, r.people = append(r.Seats[1:], r.Seats[0]), append(r.people[1:], r.people[0])
	for _, u := range r.seated() {
		r.Seats[r.seatOf(u)-1].Name = u.Name
	}
	h.setState(r, wire.Waiting)
	if h.beginGame(r) != nil { // too few are left, so the room waits for more
		h.save(r)
	}
	return true
}
