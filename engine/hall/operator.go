package hall

import (
	"fmt"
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
	there := append(keptRoom{r, h}.concerned(), r.watchers...)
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
	if u := h.users[g.UserID]; u != nil {
		u.leaveAll(h, "left")
	}
	return nil
}

// Banned is Gone for a user whom an operator has banned. A notice of what that cost them waits for their return.
type Banned struct {
	UserID string
	wire.Moderation
}

func (b Banned) apply(h *Hall) error {
	u := h.users[b.UserID]
	if u == nil {
		return nil
	}
	if cost := u.costOfBan(); cost != "" {
		message := h.stamp(b.Notice("forfeited", "banned you, which "+cost))
		h.write(SaveNotice{UserID: u.ID, Message: message, Until: h.now.Add(banNoticeLife)})
	}
	u.leaveAll(h, "kicked")
	return nil
}

// costOfBan is "" if the user neither plays nor waits to.
func (u *user) costOfBan() string {
	running := slices.DeleteFunc(slices.Clone(u.seats), func(r *room) bool { return r.state != wire.Playing })
	switch {
	case len(running) > 1:
		return fmt.Sprintf("forfeited your seats in %d games", len(running))
	case len(running) == 1:
		return "forfeited your seat in a game of “" + running[0].title() + "”"
	case len(u.tickets) > 0 || slices.ContainsFunc(u.seats, func(r *room) bool { return r.state == wire.Waiting }):
		return "ended your wait for a game"
	}
	return ""
}

func (u *user) leaveAll(h *Hall, reason string) {
	for _, t := range slices.Clone(u.tickets) {
		h.unqueue(t)
	}
	if u.watches() {
		h.leave(u, u.place, reason)
	}
	for _, r := range slices.Clone(u.seats) {
		h.leave(u, r, reason)
	}
	for _, r := range slices.Clone(u.invitations) {
		keptRoom{r, h}.decline(u)
	}
}
