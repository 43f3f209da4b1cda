package hall

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// askRematch asks for another game in the same room. It begins once all the people
// who are still there have asked, and in a live room also look at it.
func (h *Hall) askRematch(u *user, r *room) error {
	if !r.over() {
		return refuse(wire.CodeConflict, "a rematch can be asked for when the game is over")
	}
	if err := h.checkRematch(r); err != nil {
		return err
	}
	if !r.binds(u) {
		if err := h.checkSeatCap(u, false); err != nil {
			return err
		}
	}
	r.Seats[r.seatOf(u)-1].Ready = true
	if !h.rematchIfAgreed(r) {
		h.save(r)
	}
	return nil
}

func (h *Hall) checkRematch(r *room) error {
	staying := slices.DeleteFunc(slices.Clone(r.Seats), func(seat Seat) bool { return seat.Left })
	rules, err := h.rulesFor(r, len(staying))
	if err != nil && len(staying) < len(r.Seats) {
		return refuse(wire.CodeConflict, "too few are left for a rematch")
	} else if err != nil {
		return err
	}
	_, err = r.nextSeats(rules)
	return err
}

// partnerLeft tells those who have asked for a rematch that someone will not be in
// it. If it cannot be played now, they no longer wait for it.
func (h *Hall) partnerLeft(r *room, name string) {
	asked := slices.DeleteFunc(r.seated(), func(u *user) bool { return !r.binds(u) })
	text := name + " has left, and will not be in the rematch."
	if h.checkRematch(r) != nil {
		text = name + " has left, so there is no rematch."
		for i := range r.Seats {
			r.Seats[i].Ready = false
		}
	}
	h.inform(news("partner_left", text), r, asked...)
}

func (h *Hall) rematchIfAgreed(r *room) bool {
	awaited := func(u *user) bool { return !r.binds(u) || !r.daily() && !u.looksAt(r) }
	if !r.over() || slices.ContainsFunc(r.seated(), awaited) || h.checkRematch(r) != nil {
		return false
	}
	h.dropGame(r)
	r.removeSeats(func(index int) bool { return r.Seats[index].Left })
	for _, u := range r.seated() {
		r.rename(u)
	}
	r.Seats, _ = r.nextSeats(cmp.Or(h.games[r.Game], r.rules))
	r.people = append(r.people[1:], r.people[0])
	if h.beginGame(r) != nil { // checkRematch has passed, but the rules' check may go by a name that has changed
		h.setState(r, wire.Waiting)
		h.save(r)
	}
	return true
}
