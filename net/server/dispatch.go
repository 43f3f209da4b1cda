package server

import (
	"errors"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var (
	errNoHello     = &engine.Refusal{Code: "unauthorized", Message: "say hello first"}
	errSecondHello = &engine.Refusal{Code: wire.CodeConflict, Message: "you have already said hello"}
)

// serve answers a request, or the error that came of decoding it.
func (c *socket) serve(r protocol.Request, err error, helloTimer *time.Timer) {
	if answer, ok := r.Body.(wire.AnswerRequest); ok && c.connection != nil {
		c.answer(protocol.Answer{ID: r.ID, AnswerRequest: answer})
		return
	}
	limit, key := c.server.limits.requests, c.address
	if c.connection != nil {
		limit, key = c.server.limits.messages, c.connection.UserID()
	}
	if c.tooFast(r.ID, limit.take(key)) {
		return
	}
	hello, isHello := r.Body.(wire.HelloRequest)
	switch {
	case err != nil:
		c.reply(r.ID, nil, err)
	case c.connection != nil && c.scope != nil && !c.scope.allows(r.Body):
		c.reply(r.ID, nil, errOutsideRoom)
	case c.connection != nil:
		c.dispatch(r.ID, r.Body)
	case isHello:
		if helloTimer.Stop() {
			c.signIn(r.ID, hello.Token)
		}
	default:
		c.reply(r.ID, nil, errNoHello)
	}
}

// tooFast sends a limiter's refusal if there is one, and reports whether there was.
func (c *socket) tooFast(id []byte, refusal error) bool {
	if refusal == nil {
		c.refusedInARow = 0
		return false
	}
	c.reply(id, nil, refusal)
	c.refusedInARow++
	if c.refusedInARow >= maxRefusedInARow {
		c.closeWith(websocket.ClosePolicyViolation, game.CodeRateLimited)
	}
	return true
}

// answer counts against the user's rate only if it is refused.
func (c *socket) answer(a protocol.Answer) {
	limit, userID, id := c.server.limits.messages, c.connection.UserID(), a.ID
	if c.tooFast(id, limit.check(userID)) {
		return
	}
	c.connection.Answer(a.Ask, a.Value, a.Pass, func(err error) {
		if err != nil {
			limit.charge(userID)
		}
		c.reply(id, nil, err)
	})
}

func (c *socket) reply(id []byte, fields any, err error) {
	if err != nil {
		c.enqueue(protocol.Error(id, protocol.RefusalIn(c.language, c.server.refusalFor(err))))
	} else if id != nil {
		c.enqueue(protocol.OK(id, fields))
	}
}

func (c *socket) signIn(id []byte, token string) {
	err := c.connect(token)
	c.reply(id, nil, err)
	switch {
	case errors.Is(err, account.ErrBadToken), errors.Is(err, errWayOff[wire.ByGuest]):
		c.closeWith(wire.CloseBadToken, "bad token")
	case isBan(err):
		c.Close(online.Banned)
	case err != nil:
		c.closeWith(websocket.CloseTryAgainLater, "try again")
	}
}

func (c *socket) connect(token string) (err error) {
	userToken, roomID := c.server.roomTokens.read(token)
	if roomID != "" {
		c.scope = &roomScope{roomID: roomID}
		err = c.server.checkMayConnect(userToken, roomID)
	} else if c.sandboxed {
		err = account.ErrBadToken
	}
	if err == nil && !c.server.settings.isOn(wire.ByGuest) {
		err = c.server.checkIsAccount(userToken)
	}
	if err != nil {
		return err
	}
	c.connection, err = c.server.hall.Connect(userToken, c)
	if err == nil {
		c.releaseToken = c.server.front.KeepToken(userToken)
		c.server.noteAddress(c.connection.UserID(), c.address)
	}
	return err
}

func isBan(err error) bool {
	refusal, ok := errors.AsType[*engine.Refusal](err)
	return ok && refusal.Code == account.CodeBanned
}

// dispatch waits for the answer to a request for the hall. A game answers later, by a callback.
func (c *socket) dispatch(id []byte, request wire.Request) {
	switch r := request.(type) {
	case wire.HelloRequest:
		c.reply(id, nil, errSecondHello)
	case wire.PingRequest:
		c.reply(id, nil, nil)
	case wire.ActRequest:
		c.connection.Act(r.Name, r.Value, func(err error) { c.reply(id, nil, err) })
	case wire.UndoRequest:
		c.connection.Undo(func(err error) { c.reply(id, nil, err) })
	case wire.PassToRequest:
		c.connection.PassTo(r.Seat, func(err error) { c.reply(id, nil, err) })
	default:
		fields, err := c.askHall(request)
		c.reply(id, fields, err)
	}
}

func (c *socket) askHall(request wire.Request) (fields any, err error) {
	switch r := request.(type) {
	case wire.ChatRequest:
		if err := c.server.limits.chat.take(c.connection.UserID()); err != nil {
			return nil, err
		}
		fields, err = c.connection.Request(request)
		if err == nil { // a connection may outlast what its hello noted
			c.server.noteAddress(c.connection.UserID(), c.address)
		}
		return fields, err
	case wire.ChallengeRequest:
		if err := c.server.limits.invites.take(c.connection.UserID()); err != nil {
			return nil, err
		}
	case wire.JoinRequest:
		return c.enter(r, r.Door)
	case wire.WatchRequest:
		return c.enter(r, r.Door)
	}
	return c.connection.Request(request)
}

// enter counts wrong codes by address, since anyone can be a new guest.
func (c *socket) enter(request wire.Request, door wire.Door) (fields any, err error) {
	if door.RoomID != "" {
		return c.connection.Request(request)
	}
	codes := c.server.limits.codes
	if err := codes.check(c.address); err != nil {
		return nil, err
	}
	fields, err = c.connection.Request(request)
	if refusal, refused := errors.AsType[*engine.Refusal](err); refused && refusal.Code == wire.CodeNotFound {
		codes.charge(c.address)
	}
	return fields, err
}
