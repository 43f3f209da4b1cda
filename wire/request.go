package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Request is a message of a client, without its type and id: a value of one of the types in
// RequestKinds. A field that has no omitzero must be given, and not be zero. A request
// with a method Check must also pass that.
type Request any

// RequestKinds lists every request, with what a room's token may do and the fields of the reply.
var RequestKinds = []RequestKind{
	kind[HelloRequest]("hello", always, nil),
	kind[PingRequest]("ping", always, nil),
	kind[RoomsRequest]("rooms", never, RoomPage{}),
	kind[CreateRequest]("create", never, Entered{}),
	kind("join", func(r JoinRequest, s Scope) bool { return r.RoomID == s.RoomID }, Entered{}),
	kind[ChallengeRequest]("challenge", never, Entered{}),
	kind[DeclineRequest]("decline", never, nil),
	kind[WatchRequest]("watch", never, Entered{}),
	kind("leave", func(r LeaveRequest, s Scope) bool { return r.RoomID == s.RoomID || r.RoomID == "" && s.Inside }, nil),
	kind[AwayRequest]("away", inside, nil),
	kind[ReadyRequest]("ready", inside, nil),
	kind[StartRequest]("start", never, nil),
	kind[AddBotRequest]("add_bot", never, nil),
	kind[AddLocalRequest]("add_local", never, nil),
	kind[KickRequest]("kick", never, nil),
	kind[HandOverRequest]("hand_over", never, nil),
	kind[ChooseRequest]("choose", never, nil),
	kind[ArrangeRequest]("arrange", never, nil),
	kind[ShuffleRequest]("shuffle", never, nil),
	kind[RematchRequest]("rematch", inside, nil),
	kind[QueueRequest]("queue", never, nil),
	kind[UnqueueRequest]("unqueue", never, nil),
	kind[DismissRequest]("dismiss", always, nil),
	kind[AnswerRequest]("answer", always, nil), // outside the room there is no ask to answer
	kind[ActRequest]("act", inside, nil),
	kind[UndoRequest]("undo", inside, nil),
	kind[PassToRequest]("pass_to", inside, nil),
	kind("chat", func(r ChatRequest, s Scope) bool { return r.Channel != ChannelHall && s.Inside }, nil),
}

// RequestKind is what the server knows of one type of request.
type RequestKind struct {
	Name string
	Type reflect.Type
	// Reply is a struct with the further fields of its ok, or nil.
	Reply any
	// Allows says whether a connection with a room's token may send it.
	Allows func(Request, Scope) bool
}

func kind[R Request](name string, allows func(R, Scope) bool, reply any) RequestKind {
	return RequestKind{Name: name, Type: reflect.TypeFor[R](), Reply: reply, Allows: func(r Request, s Scope) bool { return allows(r.(R), s) }}
}

// KindOf panics on a value that is no request.
func KindOf(r Request) RequestKind {
	return RequestKinds[slices.IndexFunc(RequestKinds, func(k RequestKind) bool { return k.Type == reflect.TypeOf(r) })]
}

// EncodeRequest returns a request as a client would send it, without an id.
func EncodeRequest(r Request) []byte { return withType(KindOf(r).Name, r) }

// Scope is the room whose token a connection has signed in with.
type Scope struct {
	RoomID string
	// Inside says that the connection looks at that room, and not at the hall.
	Inside bool
}

func always[R Request](R, Scope) bool     { return true }
func never[R Request](R, Scope) bool      { return false }
func inside[R Request](_ R, s Scope) bool { return s.Inside }

// Entered is the reply to a request that enters a room.
type Entered struct {
	RoomID string `json:"room_id"`
}

// HelloRequest signs in. It must come first.
type HelloRequest struct {
	// A missing token is refused as a bad one.
	Token string `json:"token,omitzero" jsonschema:"required"`
}

// PingRequest does nothing. It is for browsers, which cannot send a ping frame.
type PingRequest struct{}

// RoomsRequest lists the public rooms that wait or play.
type RoomsRequest struct {
	Game  string `json:"game,omitzero"`
	State string `json:"state,omitzero" as:"RoomState"`
	// After is the next of the page before.
	After string `json:"after,omitzero"`
	Limit int    `json:"limit,omitzero"`
	// Live asks for changes to the list, which come while the user is in the hall.
	Live bool `json:"live,omitzero"`
}

// CreateRequest makes a room, with the user as its host in seat 1, or as its display.
type CreateRequest struct {
	Game      string          `json:"game"`
	Name      string          `json:"name,omitzero"`
	SeatCount int             `json:"seat_count,omitzero"`
	Options   json.RawMessage `json:"options,omitzero"`
	Password  string          `json:"password,omitzero"`
	// Private makes it unlisted, with a code.
	Private bool `json:"private,omitzero"`
	// Display makes the user the room's shared screen, which hosts and watches with no seat. The room is private.
	Display bool `json:"display,omitzero"`
	// TurnSeconds makes it daily.
	TurnSeconds int `json:"turn_seconds,omitzero"`
}

// ChallengeRequest makes a room whose other seats are kept for some users. Its game begins when they have joined.
type ChallengeRequest struct {
	Game string `json:"game"`
	// Users lists the ids of the others, who sit in this order after the sender.
	Users   []string        `json:"users"`
	Options json.RawMessage `json:"options,omitzero"`
	// TurnSeconds makes it daily.
	TurnSeconds int `json:"turn_seconds,omitzero"`
	// Shuffle puts the seats in random order.
	Shuffle bool `json:"shuffle,omitzero"`
	// Private makes the game unlisted and unrated.
	Private bool `json:"private,omitzero"`
}

// MaxChallenged is the most users that one challenge may name.
const MaxChallenged = 30

// Check refuses a list that is empty or too long.
func (r ChallengeRequest) Check() error {
	if len(r.Users) == 0 || len(r.Users) > MaxChallenged {
		return fmt.Errorf("needs 1 to %d users", MaxChallenged)
	}
	return nil
}

// DeclineRequest gives up a seat that is kept for the user.
type DeclineRequest struct {
	RoomID string `json:"room_id"`
}

// Door names a room by its id or its code.
type Door struct {
	RoomID   string `json:"room_id,omitzero"`
	Code     string `json:"code,omitzero"`
	Password string `json:"password,omitzero"`
}

// Check refuses a door that names no room.
func (d Door) Check() error {
	if d.RoomID == "" && d.Code == "" {
		return errors.New("needs room_id or code")
	}
	return nil
}

// JoinRequest goes back to a seat that the user holds, or takes the next of a waiting room, or with late_join a bot's.
type JoinRequest struct{ Door }

// WatchRequest enters a room without a seat.
type WatchRequest struct{ Door }

// LeaveRequest gives up a seat, by default in the room that the user looks at.
type LeaveRequest struct {
	RoomID string `json:"room_id,omitzero"`
}

// AwayRequest goes to the hall, and keeps the seat.
type AwayRequest struct {
	// UnseenMS is for how long the person has not seen the game, if the connection only passed through its room.
	UnseenMS int64 `json:"unseen_ms,omitzero"`
}

// ReadyRequest says whether the game may start.
type ReadyRequest struct {
	// Ready is true if it is left out.
	Ready *bool `json:"ready,omitzero"`
}

// StartRequest begins the game. Only the host may.
type StartRequest struct{}

// AddBotRequest seats a bot. Only the host may.
type AddBotRequest struct {
	// Level is from 1 to 3, and 2 if it is left out.
	Level int `json:"level,omitzero"`
}

// Occupant names a seat and who is in it.
type Occupant struct {
	Seat int `json:"seat"`
	// Name has the request refused if someone else has the seat by now.
	Name string `json:"name,omitzero"`
}

// KickRequest empties a seat. Only the host may.
type KickRequest struct{ Occupant }

// HandOverRequest makes another player the host. Only the host may.
type HandOverRequest struct{ Occupant }

// ChooseRequest sets some of the user's seat options. The host may also set a bot's.
type ChooseRequest struct {
	Options json.RawMessage `json:"options"`
	Seat    int             `json:"seat,omitzero"`
	// Name has the request refused if someone else has the seat by now.
	Name string `json:"name,omitzero"`
}

// ArrangeRequest reorders the seats. Only the host may.
type ArrangeRequest struct {
	// Order lists the present seat numbers in their new order.
	Order []int `json:"order"`
}

// ShuffleRequest puts the seats in random order. Only the host may.
type ShuffleRequest struct{}

// RematchRequest asks for another game in the same room.
type RematchRequest struct{}

// QueueRequest waits for a match.
type QueueRequest struct {
	Game string `json:"game"`
	// Players is the fewest that the game allows if it is left out.
	Players     int `json:"players,omitzero"`
	TurnSeconds int `json:"turn_seconds,omitzero"`
}

// UnqueueRequest ends the waits that match its fields.
type UnqueueRequest struct {
	Game        string `json:"game,omitzero"`
	Players     int    `json:"players,omitzero"`
	TurnSeconds int    `json:"turn_seconds,omitzero"`
}

// DismissRequest stops a notice from coming again.
type DismissRequest struct {
	NoticeID string `json:"notice_id"`
}

// AnswerRequest answers an open ask, or passes.
type AnswerRequest struct {
	Ask   string          `json:"ask"`
	Value json.RawMessage `json:"value,omitzero"`
	Pass  bool            `json:"pass,omitzero"`
}

// Check refuses an answer that both passes and has a value.
func (r AnswerRequest) Check() error {
	if r.Pass && r.Value != nil && string(r.Value) != "null" {
		return errors.New("takes a value or pass, not both")
	}
	return nil
}

// ActRequest sends an action for the user's own seat.
type ActRequest struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value,omitzero"`
}

// UndoRequest takes back the user's latest answer.
type UndoRequest struct{}

// ChatRequest says something, by default in the channel for where the user is.
type ChatRequest struct {
	Text    string `json:"text"`
	Channel string `json:"channel,omitzero"`
}

// The close codes after which a client must not reconnect.
const (
	CloseBadToken = 4001
	CloseReplaced = 4002
	CloseBanned   = 4003
)
