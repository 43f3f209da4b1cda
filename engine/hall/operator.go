package hall

import (
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// These events are an operator's. The caller checks the admin role.
type (
	// CloseRoom sends all in a room to the hall, and abandons its game.
	CloseRoom struct{ RoomID string }
	// Kick sends a user from their room to the hall.
	Kick struct{ UserID string }
	// Banned takes a user, whose connection has ended, out of every room.
	Banned struct{ UserID string }
	// Announce sends a notice to everyone online.
	Announce struct{ Text string }
)

func (c CloseRoom) apply(h *Hall) error {
	r := h.rooms[c.RoomID]
	if r == nil {
		return errNoSuchRoom
	}
	h.closeRoom(r, "closed")
	return nil
}

func (k Kick) apply(h *Hall) error {
	u := h.users[k.UserID]
	if u == nil || u.place == nil {
		return refuse(wire.CodeConflict, "that user is not in a room")
	}
	h.kick(u, u.place)
	return nil
}

func (b Banned) apply(h *Hall) error {
	u := h.users[b.UserID]
	if u == nil {
		return nil
	}
	if u.watches() {
		h.leave(u, u.place, "kicked")
	}
	for _, r := range slices.Clone(u.seats) {
		h.leave(u, r, "kicked")
	}
	return nil
}

func (a Announce) apply(h *Hall) error {
	if strings.TrimSpace(a.Text) == "" {
		return refuse(game.CodeInvalid, "an announcement needs text")
	}
	h.notify(TellAll{notice(wire.LevelInfo, a.Text)})
	return nil
}
