package server

import (
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/service"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// Hall is the way to the hall, which in a cluster may be on another node. An
// engine.Engine is one, and documents the methods.
type Hall interface {
	Connect(token string, conn online.Conn) (engine.Connection, error)
	Healthy() error
	Stats() wire.Stats
	Rooms(wire.RoomQuery) (wire.RoomPage, error)
	AllRooms(wire.RoomQuery) (wire.RoomPage, error)
	Locate(userIDs []string) ([]wire.Whereabouts, error)
	GamesOf(userID string) (wire.MyGames, error)
	CloseRoom(roomID string, by wire.Moderation) error
	Kick(userID, roomID string, by wire.Moderation) error
	TellModerated(hall.Moderated) error
	Announce(text, by string) error
	Direct(director.Command) (id string, err error)
	Relate(hall.RelationChange) (wire.Relation, error)
	Service() *service.Service
	Nodes(store.Page) ([]wire.NodeStatus, error)
}
