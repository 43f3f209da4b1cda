package cluster

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// connection is an engine.Connection to this node.
type connection struct {
	member *member
	conn   online.Conn
	caller engine.Caller

	// The rest belongs to the loop.
	id    uint64
	ended bool
	memo  keeper.Memo
	view  *view // nil unless the user's room has a game
}

// Connect is engine.Engine's. If the hall is moving, it waits for it.
func (n *Node) Connect(token string, conn online.Conn) (engine.Connection, error) {
	m := n.member.Load()
	if err := m.serving(); err != nil {
		return nil, err
	}
	caller, err := n.Front.Authenticate(token)
	if err != nil {
		return nil, err
	}
	c := &connection{member: m, conn: conn, caller: caller}
	for deadline := time.Now().Add(m.hallTimeout()); ; time.Sleep(m.beat() / 50) {
		reply := c.callHall(func() *message {
			if c.id != 0 { // the last try may have got in
				m.sendToHall(&message{Kind: kindDisconnect, ID: c.id})
			}
			return c.register(kindAdmit)
		})
		if reply.Memo != nil { // a hall that is closing gives none, and the next would not know the connection
			return c, nil
		}
		if reply.Error == errEnded || m.serving() != nil || time.Now().After(deadline) {
			c.Disconnect()
			return nil, cmp.Or(reply.Error, errNoHall)
		}
	}
}

// register gives the connection a new id, and returns the message that tells the hall.
func (c *connection) register(kind string) *message {
	connections := c.member.edge.connections
	delete(connections, c.id)
	c.id = c.member.nextID()
	connections[c.id] = c
	caller := c.caller
	caller.Password = ""
	return &message{Kind: kind, ID: c.id, Caller: &caller, Token: caller.TokenHash}
}

func (c *connection) callHall(request func() *message) *message {
	return c.member.callHall(func() *message {
		if c.ended {
			return nil
		}
		return request()
	}, func(reply *message) {
		if memo := reply.Memo; memo != nil {
			c.memo.Order, c.memo.Follows = memo.Order, memo.Follows
		}
	})
}

func (c *connection) request(r wire.Request) *message {
	encoded := wire.EncodeRequest(r)
	return c.callHall(func() *message {
		msg := &message{Kind: kindRequest, ID: c.id, Body: encoded}
		// A client that has seen the result may act on it before the hall knows of it.
		if v := c.view; v != nil && v.ending != nil {
			msg.Game, msg.Status = v.game, v.ending
		}
		return msg
	})
}

// UserID is engine.Connection's.
func (c *connection) UserID() string { return c.caller.ID }

// Request is engine.Connection's.
func (c *connection) Request(r wire.Request) (any, error) {
	reply := c.request(r)
	if reply.Body == nil {
		return nil, reply.err()
	}
	return json.RawMessage(reply.Body), nil
}

// Answer is engine.Connection's.
func (c *connection) Answer(askID string, value json.RawMessage, pass bool, reply func(error)) {
	c.play(&message{Kind: kindAnswer, Name: askID, Pass: pass, Body: value}, game.ErrStale, reply)
}

// Act is engine.Connection's.
func (c *connection) Act(name string, value json.RawMessage, reply func(error)) {
	c.play(&message{Kind: kindAct, Name: name, Body: value}, engine.ErrNoGame, reply)
}

// Undo is engine.Connection's.
func (c *connection) Undo(reply func(error)) {
	c.play(&message{Kind: kindUndo}, engine.ErrNoGame, reply)
}

// PassTo is engine.Connection's.
func (c *connection) PassTo(seat int, reply func(error)) {
	c.play(&message{Kind: kindPassTo, Seat: seat}, engine.ErrNoGame, reply)
}

func (c *connection) play(msg *message, withoutGame error, reply func(error)) {
	c.member.post(func() {
		if c.view == nil {
			reply(withoutGame)
		} else {
			c.view.request(msg, reply)
		}
	})
}

// Disconnect is engine.Connection's.
func (c *connection) Disconnect() { c.member.post(c.end) }

func (c *connection) end() {
	if c.ended {
		return
	}
	m := c.member
	c.ended = true
	delete(m.edge.connections, c.id)
	if c.view != nil {
		c.view.close()
	}
	m.sendToHall(&message{Kind: kindDisconnect, ID: c.id})
}
