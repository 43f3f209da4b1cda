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
	Room    = wire.RoomOf[wire.Object]
	MyGames = wire.MyGamesOf[wire.Object]
	MyGame  = wire.MyGameOf[wire.Object]
	Queue   = wire.Queue
	Error   = wire.Error
	PatchOp = wire.PatchOp
	User    = wire.User
	Grant   = wire.Grant
	Contact = wire.Contact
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
	Sketch  = wire.Sketch
	Stroke  = wire.Stroke
	Grid    = wire.Grid
	Cell    = wire.Cell
	Part    = wire.Part
	Chosen  = wire.Chosen
	Stage   = wire.Stage

	Place     = wire.Place
	Placement = wire.Placement
	Placer    = wire.Placer
)

// NewPlacer works out where the piece of an ask's Place lies and fits.
func NewPlacer(place Place) *Placer { return wire.NewPlacer(place) }

// The states of a room.
const (
	Waiting  = wire.Waiting
	Playing  = wire.Playing
	Finished = wire.Finished
	Failed   = wire.Failed
)

// Message is any of package wire's messages, or an ok, so that a program reads them all
// in one loop. A field that the server left out is zero, and a list nil.
type Message struct {
	Type string `json:"type"`
	// Received is when a client took it off the socket.
	Received time.Time `json:"-"`
	// Err is a client's: an *Error in an error, or the cause of a lost connection.
	Err error `json:"-"`

	// ok and error
	ID      int64  `json:"id,omitzero"`
	Code    string `json:"code,omitzero"`
	Message string `json:"message,omitzero"`
	Rooms   []Room `json:"rooms,omitzero"`
	Next    string `json:"next,omitzero"`

	// welcome
	Protocol int `json:"protocol,omitzero"`

	// welcome, games and left
	User   *User  `json:"user,omitzero"`
	Games  []Game `json:"games,omitzero"`
	RoomID string `json:"room_id,omitzero"`
	Queue  string `json:"queue,omitzero"`
	Reason string `json:"reason,omitzero"`

	// room and rooms
	Room *Room `json:"room,omitzero"`
	// You lists the seats that the user plays, their own first.
	You []int `json:"you,omitzero"`
	// UnseenMS is for how long a user who comes back has not seen the game.
	UnseenMS int64    `json:"unseen_ms,omitzero"`
	Changed  []Room   `json:"changed,omitzero"`
	Removed  []string `json:"removed,omitzero"`

	// step
	Now      float64     `json:"now,omitzero"`
	View     wire.Object `json:"view,omitzero"`
	Patch    []PatchOp   `json:"patch,omitzero"`
	Events   []Event     `json:"events,omitzero"`
	Log      []string    `json:"log,omitzero"`
	Asks     []Ask       `json:"asks,omitzero"`
	Actions  []Action    `json:"actions,omitzero"`
	Channels []Channel   `json:"channels,omitzero"`
	// Answered lists the seats that have answered the asks that the layout names.
	Answered []int `json:"answered,omitzero"`
	// UndoUntil is the game time from which Undo no longer holds, if there is one.
	UndoUntil float64 `json:"undo_until,omitzero"`
	// Undo says that the viewer can take their latest answer back.
	Undo   bool        `json:"undo,omitzero"`
	Result wire.Object `json:"result,omitzero"`
	// Texts says how to translate the strings of a step or an error that come from templates.
	Texts json.RawMessage `json:"texts,omitzero"`
	// TimedOut says that the viewer's time has run out since they last answered.
	TimedOut bool `json:"timed_out,omitzero"`
	// HeldMS is for how long game time will still stand at Now.
	HeldMS int64 `json:"held_ms,omitzero"`
	// Released says that the viewer's seat has nothing more to decide, and may leave without a loss.
	Released bool `json:"released,omitzero"`

	// device, which also has You
	Seats   []int `json:"seats,omitzero"`
	Waiting []int `json:"waiting,omitzero"`
	PassTo  int   `json:"pass_to,omitzero"`
	Secret  bool  `json:"secret,omitzero"`
	Held    bool  `json:"held,omitzero"`

	// chat and notice
	From    string `json:"from,omitzero"`
	Bot     bool   `json:"bot,omitzero"`
	UserID  string `json:"user_id,omitzero"`
	Seat    int    `json:"seat,omitzero"`
	Channel string `json:"channel,omitzero"`
	Text    string `json:"text,omitzero"`
	Level   string `json:"level,omitzero"`
	// At is in Unix milliseconds. Lines sort by their ids.
	At     int64  `json:"at,omitzero"`
	LineID string `json:"line_id,omitzero"`
	// A notice with a NoticeID comes again with each welcome until it is dismissed.
	NoticeID string `json:"notice_id,omitzero"`
	Kind     string `json:"kind,omitzero"`
	By       string `json:"by,omitzero"`

	// relation, which also has UserID
	Relation string `json:"relation,omitzero"`

	// chat_removed
	LineIDs []string `json:"line_ids,omitzero"`

	// recent_chat
	Lines []Message `json:"lines,omitzero"`
}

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
