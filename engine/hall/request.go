package hall

import (
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Request is a message of a user who is online.
type Request struct {
	Body   wire.Request
	UserID string
	// Address is as in Connected.
	Address string
	// Rating is theirs at the game, for queue.
	Rating float64
	Known
}

// Known is what the store has on the users whom a request concerns.
type Known struct {
	// Users holds those of a challenge who can play.
	Users []wire.Identity
	// Blocked lists whom the sender has blocked, and BlockedBy who has blocked them. Both are sorted.
	Blocked, BlockedBy []string
}

// ErrUnhandled is the outcome of a request for which the hall has no case.
var ErrUnhandled = errors.New("the hall has no case for this request")

func (request Request) apply(h *Hall) error {
	u := h.users[request.UserID]
	u.turnTo(request.Address)
	h.resetIdleTimer(u)
	switch body := request.Body.(type) {
	case wire.RoomsRequest, wire.DismissRequest: // the keeper serves these
		return nil
	case wire.CreateRequest:
		return h.create(u, body)
	case wire.ChallengeRequest:
		return u.challenge(h, body, request.Known)
	case wire.DeclineRequest:
		return u.askDecline(h, body.RoomID)
	case wire.JoinRequest:
		return h.join(u, body.Door)
	case wire.WatchRequest:
		return h.watch(u, body.Door)
	case wire.AwayRequest:
		return u.stepOut(h, body.UnseenMS)
	case wire.LeaveRequest:
		return h.askLeave(u, body.RoomID)
	case wire.QueueRequest:
		if u.Bot {
			return errBotInQueue
		}
		u.blocked = request.Blocked
		return h.queue(u, body, request.Rating)
	case wire.UnqueueRequest:
		return h.stopWaiting(u, body)
	case wire.ChatRequest:
		return h.chat(u, body.Channel, body.Text, request.BlockedBy)
	case wire.RematchRequest:
		if u.displays() {
			return u.place.rematchFromDisplay(h)
		}
		return u.inSeat(func(r *room) error { return h.askRematch(u, r) })
	case wire.ReadyRequest:
		return u.inSeat(beforeStart(func(r *room) error { return h.ready(u, r, body.Ready == nil || *body.Ready) }))
	case wire.ChooseRequest:
		return u.inSeat(beforeStart(func(r *room) error { return h.choose(u, r, body) }))
	case wire.StartRequest:
		return u.asHost(h.start)
	case wire.ShuffleRequest:
		return u.asHost(h.shuffle)
	case wire.ArrangeRequest:
		return u.asHost(func(r *room) error { return h.arrange(r, body.Order) })
	case wire.AddBotRequest:
		return u.asHost(func(r *room) error { return h.addBot(r, body.Level) })
	case wire.AddLocalRequest:
		return u.asHost(func(r *room) error { return r.addLocal(h, u, body.Name) })
	case wire.KickRequest:
		return u.asHostOver(body.Occupant, h.emptySeat)
	case wire.HandOverRequest:
		return u.asHostOver(body.Occupant, h.handOver)
	}
	return fmt.Errorf("%w: %T", ErrUnhandled, request.Body)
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
	case r != nil && r.keepsSeatFor(u):
		return u.askDecline(h, r.ID)
	case r == nil || !u.isIn(r):
		return refuse(wire.CodeConflict, "you are not in that room")
	}
	h.leave(u, r, "left")
	return nil
}

// inSeat serves a request about the room in which the user sits.
func (u *user) inSeat(serve func(*room) error) error {
	switch {
	case u.place == nil:
		return errNoRoom
	case u.watches():
		return refuse(wire.CodeForbidden, "you are watching, and have no seat")
	}
	return serve(u.place)
}

// beforeStart serves only a room that still waits.
func beforeStart(serve func(*room) error) func(*room) error {
	return func(r *room) error {
		if r.state != wire.Waiting {
			return refuse(wire.CodeConflict, "the game has already begun")
		}
		return serve(r)
	}
}

// asHost serves what only the host or the display may do, before the start.
func (u *user) asHost(serve func(*room) error) error {
	if u.displays() {
		return beforeStart(serve)(u.place)
	}
	return u.inSeat(beforeStart(func(r *room) error {
		if r.keepsSeats() {
			return errSeatsKept
		}
		if r.Host != u.ID {
			return refuse(wire.CodeForbidden, "only the host can do that")
		}
		return serve(r)
	}))
}

// asHostOver is asHost for a request about someone else's seat.
func (u *user) asHostOver(other wire.Occupant, serve func(r *room, seat int) error) error {
	return u.asHost(func(r *room) error {
		switch {
		case other.Seat < 1 || other.Seat > len(r.Seats):
			return refuse(game.CodeInvalid, "nobody is in seat %d", other.Seat)
		case other.Name != "" && other.Name != r.Seats[other.Seat-1].Name:
			return refuse(wire.CodeConflict, "%.40s is no longer in seat %d", other.Name, other.Seat)
		case other.Seat == r.seatOf(u):
			return refuse(game.CodeInvalid, "seat %d is your own", other.Seat)
		}
		return serve(r, other.Seat)
	})
}
