package cluster

import (
	"context"
	"encoding/json"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/wire"
)

// operations are what any node may ask of the hall on no connection's behalf.
var operations = map[string]func(h *holder, args []byte) (any, error){}

// operation registers work for the holder, and returns the way to ask for it.
func operation[Args, Out any](name string, work func(*holder, Args) (Out, error)) func(*Node, Args) (Out, error) {
	operations[name] = func(h *holder, encoded []byte) (any, error) {
		var args Args
		if json.Unmarshal(encoded, &args) != nil {
			return nil, errUnknown
		}
		return work(h, args)
	}
	return func(n *Node, args Args) (out Out, err error) {
		encoded, err := json.Marshal(args)
		if err != nil {
			return out, err
		}
		reply := n.member.Load().callHall(func() *message { return &message{Kind: kindOperation, Name: name, Body: encoded} }, nil)
		if reply.Error != nil {
			return out, reply.Error
		}
		return out, json.Unmarshal(reply.Body, &out)
	}
}

// command is an operation of the keeper with no result.
func command[Arg any](name string, work func(*engine.HeldHall, Arg) error) func(*Node, Arg) error {
	ask := operation(name, func(h *holder, arg Arg) (struct{}, error) { return struct{}{}, work(h.hall, arg) })
	return func(n *Node, arg Arg) error {
		_, err := ask(n, arg)
		return err
	}
}

func (h *holder) operate(msg *message) *message {
	work := operations[msg.Name]
	if work == nil {
		return failure(errUnknown)
	}
	out, err := work(h, msg.Body)
	reply := h.failure(err)
	reply.Body, _ = json.Marshal(out) // results are plain data
	return reply
}

type wakeArgs struct {
	RoomID, Name string
	Data         json.RawMessage
}

var (
	closeRoom = command("close room", func(h *engine.HeldHall, c hall.CloseRoom) error { return h.CloseRoom(c.RoomID, c.Moderation) })
	kick      = command("kick", func(h *engine.HeldHall, k hall.Kick) error { return h.Kick(k.UserID, k.RoomID, k.Moderation) })
	announce  = command("announce", func(h *engine.HeldHall, a hall.Announce) error { return h.Announce(a.Text, a.By) })
	recheck   = command("recheck", (*engine.HeldHall).Recheck)
	rooms     = operation("rooms", func(h *holder, query wire.RoomQuery) (wire.RoomPage, error) { return h.hall.Rooms(query) })
	allRooms  = operation("all rooms", func(h *holder, query wire.RoomQuery) (wire.RoomPage, error) { return h.hall.AllRooms(query) })
	wake      = operation("wake", func(h *holder, args wakeArgs) (bool, error) {
		return h.hall.Wake(context.Background(), args.RoomID, args.Name, args.Data)
	})
	gamesOf = operation("games of", func(h *holder, userID string) (wire.MyGames, error) { return h.hall.GamesOf(userID) })
	relate  = operation("relate", func(h *holder, change hall.RelationChange) (wire.Relation, error) { return h.hall.Relate(change) })
	locate  = operation("locate", func(h *holder, userIDs []string) ([]wire.Whereabouts, error) { return h.hall.Locate(userIDs) })
)

// Rooms is engine.Engine's.
func (n *Node) Rooms(query wire.RoomQuery) (wire.RoomPage, error) { return rooms(n, query) }

// AllRooms is engine.Engine's.
func (n *Node) AllRooms(query wire.RoomQuery) (wire.RoomPage, error) { return allRooms(n, query) }

// CloseRoom is engine.Engine's.
func (n *Node) CloseRoom(roomID string, by wire.Moderation) error {
	return closeRoom(n, hall.CloseRoom{RoomID: roomID, Moderation: by})
}

// Kick is engine.Engine's.
func (n *Node) Kick(userID, roomID string, by wire.Moderation) error {
	return kick(n, hall.Kick{UserID: userID, RoomID: roomID, Moderation: by})
}

// Announce is engine.Engine's.
func (n *Node) Announce(text, by string) error { return announce(n, hall.Announce{Text: text, By: by}) }

// Wake is engine.Engine's, wherever the game runs.
func (n *Node) Wake(roomID, name string, data any) (bool, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return false, err
	}
	return wake(n, wakeArgs{roomID, name, encoded})
}

// Locate is engine.Engine's.
func (n *Node) Locate(userIDs []string) ([]wire.Whereabouts, error) { return locate(n, userIDs) }

// GamesOf is engine.Engine's.
func (n *Node) GamesOf(userID string) (wire.MyGames, error) { return gamesOf(n, userID) }

// Relate is engine.Engine's.
func (n *Node) Relate(change hall.RelationChange) (wire.Relation, error) { return relate(n, change) }
