package cluster

import (
	"context"
	"encoding/json"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
)

// operations are what any node may ask of the hall on no session's behalf.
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

// command is an operation of the engine on one string, with no result.
func command(name string, work func(*engine.Engine, string) error) func(*Node, string) error {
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
	closeRoom = command("close room", (*engine.Engine).CloseRoom)
	kick      = command("kick", (*engine.Engine).Kick)
	announce  = command("announce", (*engine.Engine).Announce)
	recheck   = command("recheck", (*engine.Engine).Recheck)
	rooms     = operation("rooms", func(h *holder, query engine.RoomQuery) (engine.RoomPage, error) { return h.hall.Rooms(query) })
	allRooms  = operation("all rooms", func(h *holder, query engine.RoomQuery) (engine.RoomPage, error) { return h.hall.AllRooms(query) })
	wake      = operation("wake", func(h *holder, args wakeArgs) (bool, error) {
		return h.hall.Wake(context.Background(), args.RoomID, args.Name, args.Data)
	})
	locate = operation("locate", func(h *holder, userIDs []string) (places []engine.Whereabouts, _ error) {
		for _, id := range userIDs {
			places = append(places, h.hall.Where(id))
		}
		return places, nil
	})
)

// Rooms is engine.Engine's.
func (n *Node) Rooms(query engine.RoomQuery) (engine.RoomPage, error) { return rooms(n, query) }

// AllRooms is engine.Engine's.
func (n *Node) AllRooms(query engine.RoomQuery) (engine.RoomPage, error) { return allRooms(n, query) }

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

// Users is engine.Engine's.
func (n *Node) Users(search string, page store.Page) ([]engine.UserStatus, error) {
	users, err := n.Front.Users(search, page)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(users))
	for i, user := range users {
		ids[i] = user.ID
	}
	places, err := locate(n, ids)
	for i, place := range places {
		users[i].Whereabouts = place
	}
	return users, err
}

// userChanged has the hall act on a ban, a logout or a new name. They are stored
// already, so if the hall cannot be reached it is told later.
func (n *Node) userChanged(userID string) {
	if recheck(n, userID) == nil {
		return
	}
	go func() {
		for n.ctx.Err() == nil && recheck(n, userID) != nil {
			time.Sleep(retryPause)
		}
	}()
}
