package wire

import (
	"cmp"
	"encoding/json"
)

// The states of a room.
const (
	Waiting  = "waiting"
	Playing  = "playing"
	Finished = "finished"
	Failed   = "failed"
)

// Room is a RoomOf as the server has it.
type Room = RoomOf[json.RawMessage]

// RoomOf is a table in the hall. A listed one has no fields from Title on.
type RoomOf[Data any] struct {
	ID      string `json:"id"`
	Game    string `json:"game"`
	Name    string `json:"name"`
	Version string `json:"version"`
	State   string `json:"state" as:"RoomState"`
	// Host is a seat number, or 0 while a display waits for its first player.
	Host      int    `json:"host"`
	SeatCount int    `json:"seat_count"`
	Seats     []Seat `json:"seats"`
	Options   Data   `json:"options" as:"Values"`
	Locked    bool   `json:"locked"`
	Watchers  int    `json:"watchers"`
	Rated     bool   `json:"rated"`
	// TurnSeconds is 0 in a live room.
	TurnSeconds int `json:"turn_seconds,omitempty"`
	// LateJoin says that a person could take a bot's seat in the running game.
	LateJoin bool `json:"late_join,omitempty"`

	Title  string          `json:"title,omitempty" jsonschema:"required"`
	Layout json.RawMessage `json:"layout,omitempty"`
	Code   string          `json:"code,omitempty"`
	GameID string          `json:"game_id,omitempty"`
	// Display is the user id of the room's shared screen, while that is connected.
	Display string `json:"display,omitempty"`
	// Next lists who has joined a room with a display too late for its game, and watches until the next.
	Next []Newcomer `json:"next,omitempty"`
	// KeptUntil says that the waiting room's seats are kept for named users, until this time in Unix milliseconds.
	KeptUntil int64 `json:"kept_until,omitempty"`
	// Group says what the room is a part of, such as a tournament. Such a room has no rematch.
	Group string `json:"group,omitempty"`
	// WentBack says that the server has lost the latest moves of the game, which went on from before them.
	WentBack bool `json:"went_back,omitempty"`
	// Folder stands for Game in the paths of the files that the room's game began with.
	Folder string `json:"folder,omitempty"`
	// Problem is why the rules would not begin with the seats of a waiting room.
	Problem string `json:"problem,omitempty"`
	// Texts says how to translate Problem, if it comes from a template.
	Texts  json.RawMessage `json:"texts,omitempty"`
	Result Data            `json:"result,omitzero" as:"Result"`
}

// Newcomer is a user who waits for a seat.
type Newcomer struct {
	UserID string `json:"user_id"`
	Name   string `json:"name"`
}

// Over says whether the room's game has ended, well or badly.
func (r *RoomOf[Data]) Over() bool { return r.State == Finished || r.State == Failed }

// Listed is the room without what only those in it may see.
func (r *RoomOf[Data]) Listed() RoomOf[Data] {
	return RoomOf[Data]{
		ID: r.ID, Game: r.Game, Name: r.Name, Version: r.Version, State: r.State, Host: r.Host, SeatCount: r.SeatCount,
		Seats: r.Seats, Options: r.Options, Locked: r.Locked, Watchers: r.Watchers, Rated: r.Rated, TurnSeconds: r.TurnSeconds,
		LateJoin: r.LateJoin,
	}
}

// Seat is a taken seat.
type Seat struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	// Bot says that a program plays it: the server, or with a UserID and not Left a bot account.
	Bot    bool   `json:"bot"`
	Ready  bool   `json:"ready"`
	Online bool   `json:"online"`
	UserID string `json:"user_id,omitempty"`
	Guest  bool   `json:"guest,omitempty"`
	// Invited says that the seat is kept for its user, who has yet to come.
	Invited bool `json:"invited,omitempty"`
	// RatingChange comes a moment after the result of a rated game.
	RatingChange *float64 `json:"rating_change,omitempty"`
	// Left says that its person has gone since the game began.
	Left bool `json:"left,omitempty"`
	// VacationUntil is set in a daily room while its user is on vacation: the latest end, in Unix milliseconds.
	VacationUntil int64 `json:"vacation_until,omitempty"`
	// Shares is the seat of the user whose device this person shares.
	Shares int `json:"shares,omitempty"`
	// Level is a bot's.
	Level int `json:"level,omitempty"`
	// Options holds all its seat options. Chosen lists, while the room waits, those that were not left to the server.
	Options json.RawMessage `json:"options,omitempty"`
	Chosen  []string        `json:"chosen,omitempty"`
}

// IsBotAccount says that its user is one, and still has it.
func (s Seat) IsBotAccount() bool { return s.Bot && s.UserID != "" && !s.Left }

// ServerPlays says that it is the server's own bot, or a leaver's.
func (s Seat) ServerPlays() bool { return s.Bot && !s.IsBotAccount() }

// RoomQuery asks for a page of the room list. Its zero value is the first page.
type RoomQuery struct {
	Game  string
	State string
	// Search is an operator's: an id, a code, or part of the name of a room, its game or a player.
	Search string
	// After is the Next of the page before.
	After string
	Limit int
}

// RoomPage is some rooms, newest first.
type RoomPage struct {
	Rooms []Room `json:"rooms" as:"[]RoomSummary"`
	// Next is "" on the last page.
	Next string `json:"next,omitempty"`
}

const (
	defaultPageSize = 50
	// MaxPageSize is the most rows that one request gets.
	MaxPageSize = 200
)

// PageSize is how many rows a request for so many gets.
func PageSize(wanted int) int { return min(cmp.Or(max(wanted, 0), defaultPageSize), MaxPageSize) }
