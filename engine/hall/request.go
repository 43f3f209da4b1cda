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
	h.settle(u)
	switch r.Type {
	case "create":
		return h.create(u, r.Request)
	case "join":
		return h.join(u, r.Request)
	case "watch":
		return h.watch(u, r.Request)
	case "leave":
		if u.place == nil {
			return errNoRoom
		}
		h.leave(u, u.place, "left")
	case "queue":
		return h.queue(u, r)
	case "unqueue":
		if u.ticket == nil {
			return refuse(wire.CodeConflict, "you are not in a queue")
		}
		h.unqueue(u)
	case "chat":
		return h.chat(u, r.Channel, r.Text)
	case "ready", "rematch", "start", "add_bot", "kick", "hand_over":
		return h.inSeat(u, r.Request)
	}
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
	case r.Host != u.ID:
		return refuse(wire.CodeForbidden, "only the host can do that")
	case request.Type == "start":
		return h.start(r)
	case request.Type == "add_bot":
		return h.addBot(r)
	case request.Seat < 1 || request.Seat > len(r.Seats):
		return refuse(game.CodeInvalid, "nobody is in seat %d", request.Seat)
	case request.Seat == r.seatOf(u):
		return refuse(game.CodeInvalid, "seat %d is your own", request.Seat)
	case request.Type == "kick":
		h.emptySeat(r, request.Seat)
		return nil
	}
	return h.handOver(r, request.Seat)
}
