package engine

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// Waiting is the state of a room whose game has not begun.
const Waiting game.State = "waiting"

// WelcomeMessage is the first that a connection gets.
type WelcomeMessage struct {
	Type   string      `json:"type"`
	User   store.User  `json:"user"`
	Games  []game.Info `json:"games,omitzero"`
	RoomID *string     `json:"room_id"`
	// Queue names the game that the user is queued for, if any.
	Queue string `json:"queue,omitempty"`
}

// GamesMessage says that the games have changed.
type GamesMessage struct {
	Type  string      `json:"type"`
	Games []game.Info `json:"games"`
}

// RoomSummary is what anyone may see of a listed room.
type RoomSummary struct {
	ID      string     `json:"id"`
	Game    string     `json:"game"`
	Name    string     `json:"name"`
	Version string     `json:"version"`
	State   game.State `json:"state"`
	// Host is a seat number.
	Host      int             `json:"host"`
	SeatCount int             `json:"seat_count"`
	Seats     []SeatSummary   `json:"seats"`
	Options   json.RawMessage `json:"options"`
	Locked    bool            `json:"locked"`
	Watchers  int             `json:"watchers"`
}

// SeatSummary is a taken seat.
type SeatSummary struct {
	Seat   int    `json:"seat"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot"`
	Ready  bool   `json:"ready"`
	Online bool   `json:"online"`
	UserID string `json:"user_id,omitempty"`
	Guest  bool   `json:"guest,omitempty"`
}

// RoomDetails is what a room's members see of it.
type RoomDetails struct {
	RoomSummary
	Title  string          `json:"title"`
	Layout json.RawMessage `json:"layout,omitempty"`
	Code   string          `json:"code,omitempty"`
	GameID string          `json:"game_id,omitempty"`
	// Folder stands for Game in the paths of the files that the room's game began with.
	Folder string          `json:"folder,omitempty"`
	Rated  bool            `json:"rated"`
	Result json.RawMessage `json:"result,omitempty"`
}

// RoomMessage tells a member how their room is now.
type RoomMessage struct {
	Type string      `json:"type"`
	Room RoomDetails `json:"room"`
	// You lists the seats that the member plays, their own first.
	You []int `json:"you,omitzero"`
}

// LeftMessage tells a user that they are in the hall again.
type LeftMessage struct {
	Type   string `json:"type"`
	RoomID string `json:"room_id"`
	Reason string `json:"reason"` // left, kicked, idle, expired or closed
}

// RoomsMessage is the news for a live room list.
type RoomsMessage struct {
	Type    string        `json:"type"`
	Changed []RoomSummary `json:"changed"`
	Removed []string      `json:"removed"`
}

// ChatMessage is a line of chat.
type ChatMessage struct {
	Type    string `json:"type"`
	From    string `json:"from"`
	UserID  string `json:"user_id"`
	Seat    int    `json:"seat,omitempty"`
	Channel string `json:"channel"`
	Text    string `json:"text"`
}

// The levels of a NoticeMessage.
const (
	NoticeInfo    = "info"
	NoticeWarning = "warning"
	NoticeError   = "error"
)

// NoticeMessage is a word from the server to a person.
type NoticeMessage struct {
	Type  string `json:"type"`
	Level string `json:"level"`
	Text  string `json:"text"`
}

// ErrorMessage refuses a client's message, or says that their game has failed.
type ErrorMessage struct {
	Type    string          `json:"type"`
	ID      json.RawMessage `json:"id,omitempty"`
	Code    string          `json:"code"`
	Message string          `json:"message"`
}
