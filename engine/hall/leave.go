package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// leave takes a user out of a room for good: from their seat, or from watching.
func (h *Hall) leave(u *user, r *room, reason string) {
	seat := r.seatOf(u)
	h.removeFromRoom(u, r, reason)
	if r.isDisplay(u) {
		if !h.closeIfEmpty(r) {
			h.publish(r)
		}
		return
	}
	if r.dropNext(u) {
		h.save(r)
		return
	}
	if seat == game.Watcher {
		h.notify(List{h.describe(r)})
		return
	}
	if r.keepsSeats() {
		keptRoom{r, h}.goOnWithout(r.Seats[seat-1].Name+" has left, so "+r.label()+" has closed.", u)
		return
	}
	seats := r.seatsAt(seat)
	for _, seat := range seats {
		r.Seats[seat-1].Left, r.Seats[seat-1].LeftAfter = true, len(r.leavers())
		r.Seats[seat-1].Removed = reason == "kicked"
	}
	if r.state == wire.Waiting {
		r.removeSeats(func(index int) bool { return r.Seats[index].Left })
	}
	remaining := r.seated()
	// Under Dev, a failed game goes on once its rules are mended.
	if r.state == wire.Playing || r.state == wire.Failed && h.config.Dev {
		if r.needsEnding && len(remaining) > 0 { // the last to leave does not lose
			h.write(Quit{r.GameID, seat})
		}
		for _, seat := range seats {
			h.notify(LeaveGame{r.GameID, seat, r.Seats[seat-1].Removed})
		}
	}
	if h.closeIfEmpty(r) {
		return
	}
	if r.Host == u.ID && len(remaining) > 0 {
		there := slices.IndexFunc(remaining, func(u *user) bool { return u.looksAt(r) })
		r.Host = remaining[max(0, there)].ID
	}
	if r.over() {
		r.untoldLeavers = append(r.untoldLeavers, seat)
		h.tellOfLeavers(r)
	}
	if !h.rematchIfAgreed(r) {
		h.save(r)
	}
}

// leavers lists the seats that have been left, in that order.
func (r *room) leavers() []int {
	var seats []int
	for i, seat := range r.Seats {
		if seat.Left {
			seats = append(seats, i+1)
		}
	}
	slices.SortStableFunc(seats, func(a, b int) int { return r.Seats[a-1].LeftAfter - r.Seats[b-1].LeftAfter })
	return seats
}

// removed lists the leavers whom an operator took out.
func (r *room) removed() []int {
	return slices.DeleteFunc(r.leavers(), func(seat int) bool { return !r.Seats[seat-1].Removed })
}

// closeIfEmpty leaves an empty room open while its game still runs. If the room closed
// first, a crash before the game's ending was stored would erase the leavers' losses.
func (h *Hall) closeIfEmpty(r *room) bool {
	if display := r.display(); display != nil {
		h.resetIdleTimer(display) // an empty room waits for it only so long
		return false
	}
	empty := len(r.seated()) == 0 && (r.state != wire.Playing || r.needsEnding || len(r.leavers()) == 0)
	if empty {
		h.closeRoom(r, "closed")
	}
	return empty
}

// removeFromRoom is the user's half of leaving a room.
func (h *Hall) removeFromRoom(u *user, r *room, reason string) {
	defer u.turnTo(u.turnTo(u.addressAt(r)))
	if seat := r.seatOf(u); seat != game.Watcher {
		r.people[seat-1], u.seats = nil, without(u.seats, r)
		h.tellGamesChanged(r.absent([]*user{u})...)
	}
	if u.looksAt(r) {
		h.notify(ToHall{u.address, wire.Left{RoomID: r.ID, Reason: reason}})
	}
	if u.place == r {
		h.move(u, nil)
	}
	h.resetIdleTimer(u)
}

// closeRoom sends everyone to the hall. A game that still runs is abandoned.
func (h *Hall) closeRoom(r *room, reason string) {
	keptRoom{r, h}.settle("", "")
	for _, u := range append(r.seated(), r.watchers...) {
		h.removeFromRoom(u, r, reason)
	}
	h.dropGame(r)
	h.setState(r, "")
	delete(h.rooms, r.ID)
	h.codes.Remove(r.Code, r.Display)
	h.write(DeleteRoom{r.ID})
	h.notify(Unlist{RoomID: r.ID})
}
