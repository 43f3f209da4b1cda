package hall

import (
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Request is a message of a user who is online. One of a type that is not the
// hall's only shows that they are not idle.
type Request struct {
	wire.Request
	UserID string
	// Rating is theirs at the game, for queue.
	Rating float64
}

func (r Request) apply(h *Hall) error {
	u := h.users[r.UserID]
	h.resetIdleTimer(u)
	switch r.Type {
	case "create":
		return h.create(u, r.Request)
	case "join":
		return h.join(u, r.Request)
	case "watch":
		return h.watch(u, r.Request)
	case "away":
		h.away(u)
	case "leave":
		return h.askLeave(u, r.RoomID)
	case "queue":
		return h.queue(u, r)
	case "unqueue":
		return h.stopWaiting(u, r.Request)
	case "chat":
		return h.chat(u, r.Channel, r.Text)
	case "ready", "rematch", "start", "add_bot", "kick", "hand_over", "choose", "arrange", "shuffle":
		return h.inSeat(u, r.Request)
	}
	return nil
}

// askLeave leaves a room, or with "" the one that the user looks at.
func (h *Hall) askLeave(u *user, roomID string) error {
	r := u.place
	if roomID != "" {
		r = h.rooms[roomID]
	}
	switch {
	case r == nil && roomID == "":
		return errNoRoom
	case r == nil || !u.isIn(r):
		return refuse(wire.CodeConflict, "you are not in that room")
	}
	h.leave(u, r, "left")
	return nil
}

// inSeat serves a request about the room in which the user sits.
func (h *Hall) inSeat(u *user, request wire.Request) error {
	r := u.place
	switch {
	case r == nil:
		return errNoRoom
	case u.watches():
		return refuse(wire.CodeForbidden, "you are watching, and have no seat")
	case request.Type == "rematch":
		return h.askRematch(u, r)
	case r.state != wire.Waiting:
		return refuse(wire.CodeConflict, "the game has already begun")
	case request.Type == "ready":
		h.ready(u, r, request.Ready == nil || *request.Ready)
		return nil
	case request.Type == "choose":
		return h.choose(u, r, request)
	case r.Host != u.ID:
		return refuse(wire.CodeForbidden, "only the host can do that")
	case request.Type == "start":
		return h.start(r)
	case request.Type == "arrange":
		return h.arrange(r, request.Order)
	case request.Type == "shuffle":
		return h.shuffle(r)
	case request.Type == "add_bot":
		return h.addBot(r, request.Level)
	case request.Seat < 1 || request.Seat > len(r.Seats):
		return refuse(game.CodeInvalid, "nobody is in seat %d", request.Seat)
	case request.Name != "" && request.Name != r.Seats[request.Seat-1].Name:
		return refuse(wire.CodeConflict, "%.40s is no longer in seat %d", request.Name, request.Seat)
	case request.Seat == r.seatOf(u):
		return refuse(game.CodeInvalid, "seat %d is your own", request.Seat)
	case request.Type == "kick":
		h.emptySeat(r, request.Seat)
		return nil
	}
	return h.handOver(r, request.Seat)
}
