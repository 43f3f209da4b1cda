package hall

import (
	"errors"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var errNotOver = refuse(wire.CodeConflict, "a rematch can be asked for when the game is over")

// askRematch asks for another game in the same room. It begins once all the people
// who are still there have asked, and in a live room also look at it. On a display, the host decides.
func (h *Hall) askRematch(u *user, r *room) error {
	if !r.over() {
		return errNotOver
	}
	if r.Group != "" {
		return refuse(wire.CodeConflict, "this game has no rematch; send a challenge instead")
	}
	if len(r.next()) == 0 { // or else the room waits again, with other seats
		if err := h.checkRematch(r); err != nil {
			return err
		}
	}
	if !r.needsSeatOf(u) {
		if err := h.checkSeatCap(u, false); err != nil {
			return err
		}
	}
	first := !r.rematchAsked()
	r.Seats[r.seatOf(u)-1].Ready = true
	if h.rematchIfAgreed(r) {
		return nil
	}
	h.save(r)
	if first {
		for _, other := range without(r.seated(), u) {
			h.write(OfferRematch{r.GameID, r.seatOf(other)})
		}
	}
	return nil
}

// rematchAsked says whether someone who is still there has asked for a rematch.
func (r *room) rematchAsked() bool { return r.over() && slices.ContainsFunc(r.seated(), r.needsSeatOf) }

// checkRematch says why there can be no rematch.
func (h *Hall) checkRematch(r *room) error {
	rules, err := h.rematchRules(r)
	if err == nil && rules.ChecksSeats() {
		_, err = h.rematchSeats(r, rules)
	}
	return err
}

func (h *Hall) rematchRules(r *room) (*game.Rules, error) {
	staying := len(r.Seats) - len(r.leavers())
	rules, err := h.rulesFor(r, staying)
	if err != nil && staying < len(r.Seats) {
		return nil, refuse(wire.CodeConflict, "too few are left for a rematch")
	}
	return rules, err
}

// tellOfLeavers tells the players who asked for a rematch who has left. If too few remain to play, their
// requests are withdrawn. It returns false if there is nothing to tell, or if the seats must be checked
// first.
func (h *Hall) tellOfLeavers(r *room) bool {
	if len(r.untoldLeavers) == 0 {
		return false
	}
	err := h.checkRematch(r)
	if errors.Is(err, ErrUnchecked) {
		return false
	}
	asked := slices.DeleteFunc(r.seated(), func(u *user) bool { return !r.needsSeatOf(u) })
	for _, seat := range r.untoldLeavers {
		name := r.shownName(seat)
		text := name + " has left, and will not be in the rematch."
		if err != nil {
			text = name + " has left, so there is no rematch."
		}
		h.informOfUser(news("partner_left", text), r.Seats[seat-1].UserID, r, asked...)
	}
	r.untoldLeavers = nil
	if err != nil {
		for i := range r.Seats {
			r.Seats[i].Ready = false
		}
	}
	return true
}

func (h *Hall) rematchIfAgreed(r *room) bool {
	awaited := func(u *user) bool { return !r.needsSeatOf(u) || !r.daily() && !u.looksAt(r) }
	if !r.over() || slices.ContainsFunc(r.seated(), awaited) && (!r.onDisplay() || !r.rematchCalled()) {
		return false
	}
	if len(r.next()) > 0 {
		r.reopen(h)
		h.save(r)
		return true
	}
	if len(r.seated()) == 0 {
		return false
	}
	rules, err := h.rematchRules(r)
	if err != nil {
		return false
	}
	seats, err := h.rematchSeats(r, rules)
	if err != nil {
		return false
	}
	h.dropGame(r)
	r.removeSeats(func(index int) bool { return r.Seats[index].Left })
	r.Seats, r.people = seats, append(r.people[1:], r.people[0])
	return h.beginGame(r) == nil // it makes the same checks as checkRematch
}
