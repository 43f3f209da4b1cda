// Package wire is what a Moonhall server and its clients say to each other. It
// imports nothing of either. docs/protocol.md has an example of each message.
//
// Where a type holds data whose form the rules decide, it is generic: the server
// passes that on as JSON, and a client has it decoded.
//
// The JSON Schema and the SDK's types are generated from these types and their
// comments. The tag "as" gives a field one of the more exact types in wire/schema.
package wire

//go:generate go run ./schema

import (
	"encoding/json"
	"slices"
)

// Object is a decoded JSON object.
type Object = map[string]any

// Message is anything that the server says, but for the ok to a request.
type Message interface{ MessageType() string }

// Messages has one of each.
var Messages = []Message{
	Welcome{}, GamesChanged{}, RoomShown{}, RoomsChanged{}, Left{}, Step{}, Device{}, ChatLine{}, RecentChat{}, Notice{}, MyGamesChanged{}, ErrorMessage{},
	Dismissed{}, Relation{}, ChatRemoved{},
}

// Encode returns a message as it is sent, with its type first.
func Encode(m Message) []byte { return withType(m.MessageType(), m) }

func withType(name string, fields any) []byte {
	object, _ := json.Marshal(fields) // messages are plain data
	if len(object) > len("{}") {
		name += `",`
	} else {
		name += `"`
	}
	return slices.Concat([]byte(`{"type":"`+name), object[1:])
}

// Protocol rises only with a change that a client of the one before cannot ignore.
const Protocol = 1

// Welcome answers a hello.
type Welcome struct {
	// Protocol is the version of the protocol that the server speaks.
	Protocol int  `json:"protocol"`
	User     User `json:"user"`
	// Queue is the game for which the user waits in a live queue.
	Queue string `json:"queue,omitzero"`
	// RoomID is the room that the user last looked at, or null for the hall.
	RoomID *string `json:"room_id" jsonschema:"nullable"`
	Games  []Game  `json:"games,omitzero" jsonschema:"required"`
}

// GamesChanged says that the rules on the server have changed.
type GamesChanged struct {
	Games []Game `json:"games,omitzero" jsonschema:"required"`
}

// RoomShown is the whole room that the user looks at. It comes on any change.
type RoomShown struct {
	Room *Room `json:"room"`
	// You lists the seats that the user plays, their own first.
	You []int `json:"you,omitzero" jsonschema:"required"`
	// UnseenMS is for how long a user who comes back has not seen the game.
	UnseenMS int64 `json:"unseen_ms,omitzero"`
}

// RoomsChanged is news of the room list, for those who follow it.
type RoomsChanged struct {
	Changed []Room   `json:"changed" as:"[]RoomSummary"`
	Removed []string `json:"removed"`
}

// Left says that the user now looks at the hall.
type Left struct {
	RoomID string `json:"room_id"`
	Reason string `json:"reason" jsonschema:"enum=left,enum=away,enum=kicked,enum=idle,enum=expired,enum=closed"`
}

// Step is what one step of a game has changed for one viewer.
type Step struct {
	// Now is seconds of game time.
	Now float64 `json:"now"`
	// View replaces all that the viewer had, the log too.
	View     json.RawMessage `json:"view,omitzero" as:"View"`
	Patch    []PatchOp       `json:"patch,omitzero"`
	Events   []Event         `json:"events,omitzero"`
	Log      []string        `json:"log,omitzero"`
	Asks     []Ask           `json:"asks,omitzero"`
	Actions  []Action        `json:"actions,omitzero"`
	Channels []Channel       `json:"channels,omitzero"`
	// Answered lists the seats that have answered the asks that the layout names.
	Answered []int `json:"answered,omitzero"`
	// UndoUntil is the game time from which Undo no longer holds, if there is one.
	UndoUntil float64 `json:"undo_until,omitzero"`
	// Undo says that the viewer can take their latest answer back.
	Undo   bool            `json:"undo,omitzero"`
	Result json.RawMessage `json:"result,omitzero" as:"Result"`
	// Texts says how to translate the strings that come from templates.
	Texts json.RawMessage `json:"texts,omitzero"`
	// Released says that the viewer's seat has nothing more to decide, and may leave without a loss.
	Released bool `json:"released,omitzero"`
	// TimedOut says that the viewer's time has run out since they last answered.
	TimedOut bool `json:"timed_out,omitzero"`
	// HeldMS is for how long game time will still stand at Now.
	HeldMS int64 `json:"held_ms,omitzero"`
}

// ChatLine is something that a user has said. Its JSON is stored data too.
type ChatLine struct {
	From   string `json:"from"`
	UserID string `json:"user_id"`
	// Bot says that it comes from a bot account.
	Bot     bool   `json:"bot,omitzero"`
	Seat    int    `json:"seat,omitzero"`
	Channel string `json:"channel"`
	Text    string `json:"text"`
	// At is in Unix milliseconds.
	At int64 `json:"at"`
	// LineID is what lines sort by.
	LineID string `json:"line_id"`
}

// RecentChat is the last lines that the user could read, oldest first.
type RecentChat struct {
	Lines []ChatLine `json:"lines"`
}

// MarshalJSON gives each line its type, as when it was said.
func (r RecentChat) MarshalJSON() ([]byte, error) {
	lines := make([]json.RawMessage, len(r.Lines))
	for i, line := range r.Lines {
		lines[i] = Encode(line)
	}
	return json.Marshal(Object{"lines": lines})
}

// Notice is a text for the person. Its JSON is stored data too.
type Notice struct {
	RoomID string `json:"room_id,omitzero"`
	// Reason is an operator's words.
	Reason string `json:"reason,omitzero"`
	Text   string `json:"text"`
	Level  string `json:"level" jsonschema:"enum=info,enum=warning,enum=error"`
	// At is in Unix milliseconds.
	At int64 `json:"at,omitzero"`
	// NoticeID says that the notice comes again with each welcome until it is dismissed.
	NoticeID string `json:"notice_id,omitzero"`
	Kind     string `json:"kind,omitzero" jsonschema:"enum=announcement,enum=closed,enum=kicked,enum=banned,enum=moderated,enum=forfeited,enum=idle,enum=expired,enum=partner_left,enum=queue_expired,enum=went_back,enum=lost,enum=revived,enum=voided,enum=challenge,enum=table,enum=called_off,enum=begun,enum=tournament,enum=friend_request,enum=friend"`
	// By is an operator's name.
	By string `json:"by,omitzero"`
}

// MyGamesChanged says that the user's list of games has changed in a room that they do not look at.
type MyGamesChanged struct{}

// ErrorMessage refuses a request, or says that a game has failed.
type ErrorMessage struct {
	// ID is the request's, if it had one.
	ID json.RawMessage `json:"id,omitzero" as:"RequestID"`
	Error
	// Texts says how to translate a message that comes from a template.
	Texts json.RawMessage `json:"texts,omitzero"`
}

// MessageType is Message's.
func (Welcome) MessageType() string { return "welcome" }

// MessageType is Message's.
func (GamesChanged) MessageType() string { return "games" }

// MessageType is Message's.
func (RoomShown) MessageType() string { return "room" }

// MessageType is Message's.
func (RoomsChanged) MessageType() string { return "rooms" }

// MessageType is Message's.
func (Left) MessageType() string { return "left" }

// MessageType is Message's.
func (Step) MessageType() string { return "step" }

// MessageType is Message's.
func (ChatLine) MessageType() string { return "chat" }

// MessageType is Message's.
func (RecentChat) MessageType() string { return "recent_chat" }

// MessageType is Message's.
func (Notice) MessageType() string { return "notice" }

// MessageType is Message's.
func (MyGamesChanged) MessageType() string { return "my_games" }

// MessageType is Message's.
func (ErrorMessage) MessageType() string { return "error" }

// The levels of a notice.
const (
	LevelInfo    = "info"
	LevelWarning = "warning"
	LevelError   = "error"
)

// The kinds of notice that call a user to a room, and last until the user comes or the room stops waiting.
const (
	NoticeChallenge = "challenge"
	NoticeTable     = "table"
)

// Event is what the rules sent with room:send or p:send.
type Event struct {
	Name string `json:"name"`
	Data any    `json:"data"`
}

// ChannelHall is the channel of those who look at no room.
const ChannelHall = "hall"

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
