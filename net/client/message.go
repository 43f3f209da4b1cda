package client

import (
	"encoding/json"
	"time"

	"github.com/moonhall/moonhall/internal/jsonpatch"
)

// Disconnected is the type of the one message that the client makes itself. The
// next after it is a welcome, unless its Err is final.
const Disconnected = "disconnected"

// Message is anything that the server says. Each type uses a few of the fields,
// and a list that the server left out is nil.
type Message struct {
	Type string `json:"type"`
	// Received is when it came off the socket.
	Received time.Time `json:"-"`
	// Err is an *Error in an error, and the cause in Disconnected.
	Err error `json:"-"`

	// ok and error
	ID      int64  `json:"id"`
	Code    string `json:"code"`
	Message string `json:"message"`
	Rooms   []Room `json:"rooms"`
	Next    string `json:"next"`

	// welcome, games and left
	User   *User  `json:"user"`
	Games  []Game `json:"games"`
	RoomID string `json:"room_id"`
	Queue  string `json:"queue"`
	Reason string `json:"reason"`

	// room and rooms
	Room    *Room    `json:"room"`
	You     []int    `json:"you"`
	Changed []Room   `json:"changed"`
	Removed []string `json:"removed"`

	// step
	Now      float64        `json:"now"`
	View     map[string]any `json:"view"`
	Patch    []PatchOp      `json:"patch"`
	Events   []Event        `json:"events"`
	Log      []string       `json:"log"`
	Asks     []Ask          `json:"asks"`
	Actions  []Action       `json:"actions"`
	Channels []Channel      `json:"channels"`
	Result   map[string]any `json:"result"`

	// chat and notice
	From    string `json:"from"`
	UserID  string `json:"user_id"`
	Seat    int    `json:"seat"`
	Channel string `json:"channel"`
	Text    string `json:"text"`
	Level   string `json:"level"`
}

// PatchOp is one change to a view, after RFC 6902.
type PatchOp = jsonpatch.Op

// User is a guest or an account.
type User struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
	Admin bool   `json:"admin"`
}

// Game is something that can be played.
type Game struct {
	ID          string          `json:"id"`
	Title       string          `json:"title"`
	Description string          `json:"description"`
	Version     string          `json:"version"`
	Players     Range           `json:"players"`
	Options     []Part          `json:"options"`
	Layout      json.RawMessage `json:"layout"`
}

// The states of a room.
const (
	Waiting  = "waiting"
	Playing  = "playing"
	Finished = "finished"
	Failed   = "failed"
)

// Room is a table in the hall. A listed one has no fields from Title on.
type Room struct {
	ID        string         `json:"id"`
	Game      string         `json:"game"`
	Name      string         `json:"name"`
	Version   string         `json:"version"`
	State     string         `json:"state"`
	Host      int            `json:"host"`
	SeatCount int            `json:"seat_count"`
	Seats     []Seat         `json:"seats"`
	Options   map[string]any `json:"options"`
	Locked    bool           `json:"locked"`
	Watchers  int            `json:"watchers"`

	Title  string          `json:"title"`
	Layout json.RawMessage `json:"layout"`
	Code   string          `json:"code"`
	GameID string          `json:"game_id"`
	Rated  bool            `json:"rated"`
	Result map[string]any  `json:"result"`
}

// Over says whether the room's game has ended, well or badly.
func (r *Room) Over() bool { return r.State == Finished || r.State == Failed }

// Seat is a taken seat.
type Seat struct {
	Seat   int    `json:"seat"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot"`
	Ready  bool   `json:"ready"`
	Online bool   `json:"online"`
	UserID string `json:"user_id"`
	Guest  bool   `json:"guest"`
}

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

func decodeMessage(raw []byte, received time.Time) (*Message, error) {
	m := &Message{Received: received}
	if err := json.Unmarshal(raw, m); err != nil {
		return nil, err
	}
	if m.Type == "error" {
		m.Err = &Error{m.Code, m.Message}
	}
	for i, ask := range m.Asks {
		if ask.RemainingMS != nil {
			m.Asks[i].Deadline = received.Add(time.Duration(*ask.RemainingMS) * time.Millisecond)
		}
	}
	return m, nil
}
