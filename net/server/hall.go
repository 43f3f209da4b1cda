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
	// Nodes lists the nodes of a cluster, each with a page of its rooms.
	Nodes(store.Page) ([]NodeStatus, error)
}

// NodeStatus is a node of a cluster, for an operator.
type NodeStatus struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Hall says that it holds the hall.
	Hall        bool `json:"hall"`
	Serving     bool `json:"serving"`
	Connections int  `json:"connections"`
	RoomCount   int  `json:"room_count"`
	// Rooms are some of those whose games it has, newest first.
	Rooms []NodeRoom `json:"rooms"`
}

// NodeRoom is a room whose game a node has.
type NodeRoom struct {
	ID     string `json:"id"`
	Game   string `json:"game"`
	GameID string `json:"game_id"`
}

// Session is one connection to a Hall. The methods are engine.Session's.
type Session interface {
	UserID() string
	Answer(askID string, value json.RawMessage, pass bool, reply func(error))
	Act(name string, value json.RawMessage, reply func(error))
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

func (localHall) Nodes(store.Page) ([]NodeStatus, error) { return []NodeStatus{}, nil }

// LocalSession is a Session of a hall in this process.
type LocalSession struct{ *engine.Session }

// InHall is Session's.
func (s LocalSession) InHall(r protocol.Request) (any, error) { return inHall(s.Session, &r) }
