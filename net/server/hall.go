package server

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/protocol"
)

// Hall is what a Server needs of the hall's memory, which in a cluster may be on
// another node. The methods are engine.Engine's.
type Hall interface {
	Connect(token string, conn engine.Conn) (Session, error)
	Healthy() error
	Stats() engine.Stats
	Rooms(engine.RoomQuery) (engine.RoomPage, error)
	AllRooms(engine.RoomQuery) (engine.RoomPage, error)
	Users(search string, page store.Page) ([]engine.UserStatus, error)
	CloseRoom(roomID string) error
	Kick(userID string) error
	Announce(text string) error
}

// Session is one connection to a Hall. The methods are engine.Session's.
type Session interface {
	UserID() string
	Answer(askID string, value json.RawMessage, pass bool, reply func(error))
	Act(seat int, name string, value json.RawMessage, reply func(error))
	Chat(channel, text string, reply func(error))
	// InHall serves any other request, and returns the fields of its reply.
	InHall(protocol.Request) (fields any, err error)
	Disconnect()
}

type localHall struct{ *engine.Engine }

func (h localHall) Connect(token string, conn engine.Conn) (Session, error) {
	session, err := h.Engine.Connect(token, conn)
	if err != nil {
		return nil, err
	}
	return LocalSession{session}, nil
}

// LocalSession is a Session of a hall in this process.
type LocalSession struct{ *engine.Session }

// InHall is Session's.
func (s LocalSession) InHall(r protocol.Request) (any, error) { return inHall(s.Session, &r) }
