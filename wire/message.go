// Package wire is what a Moonhall server and its clients say to each other. It
// imports nothing of either. docs/protocol.md has an example of each message.
//
// Where a type holds data whose form the rules decide, it is generic: the server
// passes that on as JSON, and a client has it decoded.
package wire

import (
	"encoding/json"
	"time"
)

// Object is a decoded JSON object.
type Object = map[string]any

// Message is a MessageOf as the server has it.
type Message = MessageOf[json.RawMessage]

// MessageOf is anything that the server says. Each type uses a few of the fields,
// and a list that the server left out is nil.
type MessageOf[Data any] struct {
	Type string `json:"type"`
	// Received is when a client took it off the socket.
	Received time.Time `json:"-"`
	// Err is a client's: an *Error in an error, or the cause of a lost connection.
	Err error `json:"-"`

	// ok and error
	ID      int64          `json:"id,omitzero"`
	Code    string         `json:"code,omitzero"`
	Message string         `json:"message,omitzero"`
	Rooms   []RoomOf[Data] `json:"rooms,omitzero"`
	Next    string         `json:"next,omitzero"`

	// welcome, games and left
	User   *User  `json:"user,omitzero"`
	Games  []Game `json:"games,omitzero"`
	RoomID string `json:"room_id,omitzero"`
	Queue  string `json:"queue,omitzero"`
	Reason string `json:"reason,omitzero"`

	// room and rooms
	Room *RoomOf[Data] `json:"room,omitzero"`
	// You lists the seats that the user plays, their own first.
	You []int `json:"you,omitzero"`
	// UnseenMS is for how long a user who comes back has not seen the game.
	UnseenMS int64          `json:"unseen_ms,omitzero"`
	Changed  []RoomOf[Data] `json:"changed,omitzero"`
	Removed  []string       `json:"removed,omitzero"`

	// step, which scripts/game encodes without reflection
	Now      float64   `json:"now,omitzero"`
	View     Data      `json:"view,omitzero"`
	Patch    []PatchOp `json:"patch,omitzero"`
	Events   []Event   `json:"events,omitzero"`
	Log      []string  `json:"log,omitzero"`
	Asks     []Ask     `json:"asks,omitzero"`
	Actions  []Action  `json:"actions,omitzero"`
	Channels []Channel `json:"channels,omitzero"`
	// Undo says that the viewer can take their latest answer back.
	Undo   bool `json:"undo,omitzero"`
	Result Data `json:"result,omitzero"`
	// Texts says how to translate the strings of a step or an error that come from templates.
	Texts json.RawMessage `json:"texts,omitzero"`
	// Released says that the viewer's seat has nothing more to decide, and may leave without a loss.
	Released bool `json:"released,omitzero"`

	// chat and notice
	From    string `json:"from,omitzero"`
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

	// recent_chat
	Lines []MessageOf[Data] `json:"lines,omitzero"`
}

// The levels of a notice.
const (
	LevelInfo    = "info"
	LevelWarning = "warning"
	LevelError   = "error"
)

// Event is what the rules sent with room:send or p:send.
type Event struct {
	Name string `json:"name"`
	Data any    `json:"data"`
}

// Channel is a chat channel that the viewer is in.
type Channel struct {
	Name  string `json:"name"`
	Write bool   `json:"write"`
}

// Error is a refusal by the server.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// The codes of an Error, beside those of a game's step and of accounts.
const (
	CodeForbidden = "forbidden"
	CodeNotFound  = "not_found"
	CodeFull      = "full"
	// CodeConflict is for what cannot be done in the state that things are in.
	CodeConflict = "conflict"
)
