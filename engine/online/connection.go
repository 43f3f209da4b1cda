package online

import (
	"cmp"
	"sync"

	"github.com/moonhall/moonhall/wire"
)

// Conn is the way to a client. Neither method may wait, and Send must not change
// the message, which is one JSON object that other connections may share.
type Conn interface {
	Send(message []byte)
	// Close ends the connection, after what has been sent.
	Close(CloseReason)
}

// CloseReason is why the server ends a connection.
type CloseReason int

// The reasons to end a connection.
const (
	Shutdown CloseReason = iota
	SignedOut
	Replaced
	Banned
	// Changed is for a user who has become a bot account, or ceased to be one. They should connect again.
	Changed
)

// Place is what a connection looks at. Its zero value is the hall.
type Place struct {
	RoomID string
	// GameID is "" in a room that waits.
	GameID string
	Seat   int
	// Revivals is hall.Show's.
	Revivals int
	// Mask is hall.Show's.
	Mask string
}

// Line is a Conn that can also be pointed at a game, here or on another node.
type Line interface {
	Conn
	// Look stops the frames of any other game or seat than the place's, then sends
	// the message, unless it is nil, and then starts those of the place. It must not wait.
	Look(place Place, message []byte)
}

// Connection is a user's line as the manager has it.
type Connection struct {
	UserID, TokenHash string
	// Address tells the connections of a bot account apart. It is "" for a person's.
	Address string
	// Order is higher for a newer connection to a cluster.
	Order int64
	Line  Line

	// mutex keeps what is sent to one place from trailing into the next.
	mutex sync.Mutex
	// open says that it has been greeted, and not released.
	open   bool
	roomID string
}

func (c *Connection) address() string { return cmp.Or(c.Address, c.UserID) }

func (c *Connection) look(place Place, message []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.roomID = place.RoomID
	c.Line.Look(place, message)
}

func (c *Connection) setOpen(open bool, roomID string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.open, c.roomID = open, roomID
}

// RoomID is the room that it looks at, or "" for the hall.
func (c *Connection) RoomID() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.roomID
}

// Greeted says that it has had its welcome, and has not been released.
func (c *Connection) Greeted() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.open
}

// Tell sends a message, unless the connection has been released.
func (c *Connection) Tell(message wire.Message) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.open {
		c.Line.Send(wire.Encode(message))
	}
}

// TellIn is Tell if it still looks at a room, or with "" at the hall.
func (c *Connection) TellIn(roomID string, message wire.Message) {
	c.sendIn(roomID, wire.Encode(message))
}

func (c *Connection) sendIn(roomID string, message []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.open && c.roomID == roomID {
		c.Line.Send(message)
	}
}
