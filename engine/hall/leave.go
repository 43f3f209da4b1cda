package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// leave takes a user out of a room for good: from their seat, or from watching.
func (h *Hall) leave(u *user, r *room, reason string) {
	seat := r.seatOf(u)
	h.dismiss(u, r, reason)
	if seat == game.Watcher {
		h.notify(List{r.describe()})
		return
	}
	r.Seats[seat-1].Left = true
	if r.state == wire.Waiting {
		r.removeSeats(func(index int) bool { return index == seat-1 })
	}
	remaining := r.seated()
	// Under Dev, a failed game goes on once its rules are mended.
	if r.state == wire.Playing || r.state == wire.Failed && h.config.Dev {
		if len(remaining) > 0 { // the last to go walks out on nobody
			h.write(Quit{r.GameID, seat})
		}
		h.notify(LeaveGame{r.GameID, seat})
	}
	if len(remaining) == 0 {
		h.closeRoom(r, "closed")
		return
	}
	if r.Host == u.ID {
		there := slices.IndexFunc(remaining, func(u *user) bool { return u.looksAt(r) })
		r.Host = remaining[max(0, there)].ID
	}
	if !h.rematchIfAgreed(r) {
		h.save(r)
	}
}

// dismiss is the user's half of leaving a room.
func (h *Hall) dismiss(u *user, r *room, reason string) {
	if seat := r.seatOf(u); seat != game.Watcher {
		r.people[seat-1], u.seats = nil, without(u.seats, r)
	}
	if u.looksAt(r) {
		h.notify(ToHall{u.ID, &wire.Message{Type: "left", RoomID: r.ID, Reason: reason}})
	}
	if u.place == r {
		h.move(u, nil)
	}
	h.settle(u)
}

// closeRoom sends everyone to the hall. A game that still runs is abandoned.
func (h *Hall) closeRoom(r *room, reason string) {
	for _, u := range append(r.seated(), r.watchers...) {
		h.dismiss(u, r, reason)
	}
	h.dropGame(r)
	h.setState(r, "")
	delete(h.rooms, r.ID)
	delete(h.codes, r.Code)
	h.write(DeleteRoom{r.ID})
	h.notify(Unlist{r.ID})
}
