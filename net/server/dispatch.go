package server

import (
	"errors"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scripts/game"
)

var (
	errNoHello     = &engine.Refusal{Code: "unauthorized", Message: "say hello first"}
	errSecondHello = &engine.Refusal{Code: engine.CodeConflict, Message: "you have already said hello"}
)

// serve answers a request, or the error that came of decoding it.
func (c *socket) serve(r *protocol.Request, err error, hello *time.Timer) {
	if c.session != nil && err == nil && r.Type == "answer" {
		c.answer(r.Answer())
		return
	}
	limit, key := c.server.limits.requests, c.address
	if c.session != nil {
		limit, key = c.server.limits.messages, c.session.UserID()
	}
	if c.tooFast(r.ID, limit.take(key)) {
		return
	}
	switch {
	case err != nil:
		c.reply(r.ID, nil, err)
	case c.session != nil:
		c.dispatch(r)
	case r.Type == "hello":
		if hello.Stop() {
			c.greet(r)
		}
	default:
		c.reply(r.ID, nil, errNoHello)
	}
}

// tooFast sends a limiter's refusal, if there is one.
func (c *socket) tooFast(id []byte, refusal error) bool {
	if refusal == nil {
		c.flood = 0
		return false
	}
	c.reply(id, nil, refusal)
	if c.flood++; c.flood >= maxFlood {
		c.closeWith(websocket.ClosePolicyViolation, game.CodeRateLimited)
	}
	return true
}

// answer counts against the user's rate only if it is refused.
func (c *socket) answer(a protocol.Answer) {
	limit, userID, id := c.server.limits.messages, c.session.UserID(), a.ID
	if c.tooFast(id, limit.check(userID)) {
		return
	}
	c.session.Answer(a.Ask, a.Value, a.Pass, func(err error) {
		if err != nil {
			limit.charge(userID)
		}
		c.reply(id, nil, err)
	})
}

func (c *socket) reply(id []byte, fields any, err error) {
	if err != nil {
		c.Send(protocol.Error(id, c.server.refusalFor(err)))
	} else if id != nil {
		c.Send(protocol.OK(id, fields))
	}
}

func (c *socket) greet(r *protocol.Request) {
	var err error
	c.session, err = c.server.hall.Connect(r.Token, c)
	c.reply(r.ID, nil, err)
	switch {
	case errors.Is(err, account.ErrBadToken):
		c.closeWith(protocol.CloseBadToken, "bad token")
	case errors.Is(err, account.ErrBanned):
		c.Close(engine.Banned)
	case err != nil:
		c.closeWith(websocket.CloseTryAgainLater, "try again")
	default:
		c.releaseToken = c.server.engine.KeepToken(r.Token)
	}
}

// dispatch passes on the messages for a game, which are answered later.
func (c *socket) dispatch(r *protocol.Request) {
	session, id, limits := c.session, r.ID, &c.server.limits
	switch r.Type {
	case "act":
		session.Act(r.Name, r.Value, func(err error) { c.reply(id, nil, err) })
	case "chat":
		if err := limits.chat.take(session.UserID()); err != nil {
			c.reply(id, nil, err)
			return
		}
		session.Chat(r.Channel, r.Text, func(err error) { c.reply(id, nil, err) })
	default:
		fields, err := session.InHall(*r)
		c.reply(id, fields, err)
	}
}

func inHall(session *engine.Session, r *protocol.Request) (fields any, err error) {
	entered := func(roomID string, err error) (any, error) { return object{"room_id": roomID}, err }
	door := engine.Door{RoomID: r.RoomID, Code: r.Code, Password: r.Password}
	switch r.Type {
	case "hello":
		return nil, errSecondHello
	case "rooms":
		return session.Rooms(engine.RoomQuery{Game: r.Game, State: game.State(r.State), After: r.After, Limit: r.Limit}, r.Live)
	case "create":
		return entered(session.Create(engine.NewRoom{
			Game: r.Game, Name: r.Name, SeatCount: r.SeatCount, Options: r.Options, Password: r.Password, Private: r.Private,
		}))
	case "join":
		return entered(session.Join(door))
	case "watch":
		return entered(session.Watch(door))
	case "leave":
		return nil, session.Leave()
	case "ready":
		return nil, session.Ready(r.Ready == nil || *r.Ready)
	case "start":
		return nil, session.Start()
	case "add_bot":
		return nil, session.AddBot()
	case "kick":
		return nil, session.Kick(r.Seat)
	case "hand_over":
		return nil, session.HandOver(r.Seat)
	case "rematch":
		return nil, session.Rematch()
	case "queue":
		return nil, session.Queue(r.Game, r.Players)
	case "unqueue":
		return nil, session.Unqueue()
	}
	return nil, nil // ping
}
