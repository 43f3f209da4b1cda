package engine

import (
	"encoding/json"
	"sync"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Connection is a user's connection, as its socket uses it.
type Connection interface {
	UserID() string
	// Answer, Act, Undo and PassTo go straight to the game that the connection looks at. They return
	// at once and call reply later, in order with its frames; reply must not wait.
	Answer(askID string, value json.RawMessage, pass bool, reply func(error))
	Act(name string, value json.RawMessage, reply func(error))
	Undo(reply func(error))
	PassTo(seat int, reply func(error))
	// Request is keeper.Keeper's, for any other message.
	Request(wire.Request) (fields any, err error)
	Disconnect()
}

// ErrNoGame refuses an action of a user who looks at no game.
var ErrNoGame = &Refusal{Code: wire.CodeConflict, Message: "you are not in a running game"}

// connection is a Connection to an Engine, and its online.Line.
type connection struct {
	online.Conn
	engine *Engine
	known  online.Connection

	mutex  sync.Mutex
	place  online.Place
	viewer *scheduler.Viewer // nil unless the place has a game
}

// Connect makes conn the connection of a token's user, and tells it where they
// are. An older connection of theirs is closed.
func (e *Engine) Connect(token string, conn online.Conn) (Connection, error) {
	if err := e.Keeper.Healthy(); err != nil { // the welcome would wait for as long as the store fails
		return nil, err
	}
	caller, err := e.Authenticate(token)
	if err != nil {
		return nil, err
	}
	c := &connection{Conn: conn, engine: e}
	c.known = online.Connection{UserID: caller.ID, TokenHash: caller.TokenHash, Line: c}
	e.Admit(caller.User, &c.known, nil)
	if err := e.Settle(&c.known); err != nil {
		c.Disconnect()
		return nil, err
	}
	return c, nil
}

func (c *connection) UserID() string { return c.known.UserID }

func (c *connection) Look(place online.Place, message []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.viewer != nil && place != c.place {
		c.viewer.Detach()
		c.viewer = nil
	}
	c.place = place
	if message != nil {
		c.Send(message)
	}
	if c.viewer == nil && place.GameID != "" {
		c.viewer = c.engine.runner.find(place.GameID).room.Attach(place.Seat, masked(c.Conn, place.Mask))
	}
}

// maskedSink hides deleted players' names in the frames that it passes on.
type maskedSink struct {
	scheduler.Sink
	mask *names.Mask
}

func masked(sink scheduler.Sink, encodedMask string) scheduler.Sink {
	if encodedMask == "" {
		return sink
	}
	return maskedSink{sink, names.DecodeMask(encodedMask)}
}

func (s maskedSink) Send(frame []byte) { s.Sink.Send(s.mask.Frame(frame)) }

func (c *connection) currentViewer() *scheduler.Viewer {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.viewer
}

func (c *connection) Answer(askID string, value json.RawMessage, pass bool, reply func(error)) {
	if viewer := c.currentViewer(); viewer != nil {
		viewer.Answer(askID, value, pass, reply)
	} else {
		reply(game.ErrStale)
	}
}

func (c *connection) Act(name string, value json.RawMessage, reply func(error)) {
	if viewer := c.currentViewer(); viewer != nil {
		viewer.Act(name, value, reply)
	} else {
		reply(ErrNoGame)
	}
}

func (c *connection) Undo(reply func(error)) {
	if viewer := c.currentViewer(); viewer != nil {
		viewer.Undo(reply)
	} else {
		reply(ErrNoGame)
	}
}

func (c *connection) PassTo(seat int, reply func(error)) {
	if viewer := c.currentViewer(); viewer != nil {
		viewer.PassTo(seat, reply)
	} else {
		reply(ErrNoGame)
	}
}

func (c *connection) Request(r wire.Request) (any, error) {
	if err := c.engine.Healthy(); err != nil {
		return nil, err
	}
	return c.engine.Request(&c.known, r)
}

func (c *connection) Disconnect() { c.engine.Dismiss(&c.known) }
