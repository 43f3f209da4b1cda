package hall

import (
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// These events are an operator's. The caller checks the admin role.
type (
	// CloseRoom sends all in a room to the hall, and abandons its game. Whoever had
	// lost that by leaving keeps the loss.
	CloseRoom struct {
		RoomID string
		wire.Moderation
	}
	// Kick takes a user out of a room, or with "" out of the one that is their place.
	Kick struct {
		UserID, RoomID string
		wire.Moderation
	}
	// Announce gives everyone a notice, also those who come soon after.
	Announce struct{ Text, By string }
)

func (c CloseRoom) apply(h *Hall) error {
	r := h.rooms[c.RoomID]
	if r == nil {
		return errNoSuchRoom
	}
	if r.state == wire.Playing {
		for _, seat := range r.losers {
			h.write(Quit{r.GameID, seat})
		}
	}
	there := append(r.seated(), r.watchers...)
	h.closeRoom(r, "closed")
	h.inform(c.Notice("closed", "closed "+r.label()), r, there...)
	return nil
}

// GameWithLeavers returns the id of a room's running game if someone has left it, or else "".
func (h *Hall) GameWithLeavers(roomID string) string {
	if r := h.rooms[roomID]; r != nil && r.state == wire.Playing && len(r.leavers()) > 0 {
		return r.GameID
	}
	return ""
}

func (k Kick) apply(h *Hall) error {
	u := h.users[k.UserID]
	if u == nil {
		return errNotThere
	}
	r := u.place
	if k.RoomID != "" {
		r = h.rooms[k.RoomID]
	}
	if r == nil || !u.isIn(r) {
		return errNotThere
	}
	h.kick(u, r)
	h.inform(k.Notice("kicked", "removed you from "+r.label()), r, u)
	return nil
}

var errNotThere = refuse(wire.CodeConflict, "that user is not in a room")

func (a Announce) apply(h *Hall) error {
	if strings.TrimSpace(a.Text) == "" {
		return refuse(game.CodeInvalid, "an announcement needs text")
	}
	message := h.stamp(wire.Notice{Level: wire.LevelInfo, Kind: "announcement", Text: a.Text, By: a.By})
	h.write(SaveNotice{Message: message, Until: h.now.Add(announcementLife)})
	h.notify(TellAll{message})
	return nil
}

// Gone takes a user who cannot come back out of every room and queue. Their
// connection has ended before.
type Gone struct{ UserID string }

func (g Gone) apply(h *Hall) error {
	u := h.users[g.UserID]
	if u == nil {
		return nil
	}
	for _, t := range slices.Clone(u.tickets) {
		h.unqueue(t)
	}
	if u.watches() {
		h.leave(u, u.place, "left")
	}
	for _, r := range slices.Clone(u.seats) {
		h.leave(u, r, "left")
	}
	return nil
}
