package cluster

import (
	"context"
	"encoding/json"

	"github.com/moonhall/moonhall/engine"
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
		reply := n.member.Load().askHall(func() *message { return &message{Kind: kindOperation, Name: name, Body: encoded} }, nil)
		if reply.Error != nil {
			return out, reply.Error
		}
		return out, json.Unmarshal(reply.Body, &out)
	}
}

// command is an operation of the keeper on one string, with no result.
func command(name string, work func(*engine.HeldHall, string) error) func(*Node, string) error {
	ask := operation(name, func(h *holder, arg string) (struct{}, error) { return struct{}{}, work(h.hall, arg) })
	return func(n *Node, arg string) error {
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
	closeRoom = command("close room", (*engine.HeldHall).CloseRoom)
	kick      = command("kick", (*engine.HeldHall).Kick)
	announce  = command("announce", (*engine.HeldHall).Announce)
	recheck   = command("recheck", (*engine.HeldHall).Recheck)
	rooms     = operation("rooms", func(h *holder, query wire.RoomQuery) (wire.RoomPage, error) { return h.hall.Rooms(query) })
	allRooms  = operation("all rooms", func(h *holder, query wire.RoomQuery) (wire.RoomPage, error) { return h.hall.AllRooms(query) })
	wake      = operation("wake", func(h *holder, args wakeArgs) (bool, error) {
		return h.hall.Wake(context.Background(), args.RoomID, args.Name, args.Data)
	})
	locate = operation("locate", func(h *holder, userIDs []string) ([]wire.Whereabouts, error) { return h.hall.Locate(userIDs) })
)

// Rooms is engine.Engine's.
func (n *Node) Rooms(query wire.RoomQuery) (wire.RoomPage, error) { return rooms(n, query) }

// AllRooms is engine.Engine's.
func (n *Node) AllRooms(query wire.RoomQuery) (wire.RoomPage, error) { return allRooms(n, query) }

// CloseRoom is engine.Engine's.
func (n *Node) CloseRoom(roomID string) error { return closeRoom(n, roomID) }

// Kick is engine.Engine's.
func (n *Node) Kick(userID string) error { return kick(n, userID) }

// Announce is engine.Engine's.
func (n *Node) Announce(text string) error { return announce(n, text) }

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
