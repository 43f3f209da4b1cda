package client

import (
	"encoding/json"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// Disconnected is the type of the one message that the client makes itself. The
// next after it is a welcome, unless its Err is final.
const Disconnected = "disconnected"

// These are package wire's types, so that a program needs one import.
type (
	Message = wire.MessageOf[wire.Object]
	Room    = wire.RoomOf[wire.Object]
	MyGames = wire.MyGamesOf[wire.Object]
	MyGame  = wire.MyGameOf[wire.Object]
	Queue   = wire.Queue
	Error   = wire.Error
	PatchOp = wire.PatchOp
	User    = wire.User
	Grant   = wire.Grant
	Game    = wire.Game
	Seat    = wire.Seat
	Event   = wire.Event
	Channel = wire.Channel
	Ask     = wire.Ask
	Action  = wire.Action
	Shape   = wire.Shape
	Choice  = wire.Choice
	Range   = wire.Range
	Number  = wire.Number
	Text    = wire.Text
	Grid    = wire.Grid
	Cell    = wire.Cell
	Part    = wire.Part
	Chosen  = wire.Chosen
	Stage   = wire.Stage
)

// The states of a room.
const (
	Waiting  = wire.Waiting
	Playing  = wire.Playing
	Finished = wire.Finished
	Failed   = wire.Failed
)

func decodeMessage(raw []byte, received time.Time) (*Message, error) {
	m := &Message{Received: received}
	if err := json.Unmarshal(raw, m); err != nil {
		return nil, err
	}
	if m.Type == "error" {
		m.Err = &Error{Code: m.Code, Message: m.Message}
	}
	for i, ask := range m.Asks {
		if ask.RemainingMS != nil {
			m.Asks[i].Deadline = received.Add(time.Duration(*ask.RemainingMS) * time.Millisecond)
		}
	}
	return m, nil
}
