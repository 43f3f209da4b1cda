package online

import "sync"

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
)

// Place is what a connection looks at. Its zero value is the hall.
type Place struct {
	RoomID string
	// GameID is "" in a room that waits.
	GameID string
	Seat   int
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
	// Order is higher for a newer connection to a cluster.
	Order int64
	Line  Line

	// mutex keeps what is sent to the hall from trailing into a room.
	mutex  sync.Mutex
	inHall bool
}

func (c *Connection) look(place Place, inHall bool, message []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.inHall = inHall
	c.Line.Look(place, message)
}

func (c *Connection) sendInHall(message []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.inHall {
		c.Line.Send(message)
	}
}
