package wire

import "encoding/json"

// MyGames is a MyGamesOf as the server has it, and MyGame one of its games.
type (
	MyGames = MyGamesOf[json.RawMessage]
	MyGame  = MyGameOf[json.RawMessage]
)

// MyGamesOf is a user's seats and places in queues.
type MyGamesOf[Data any] struct {
	// Games begins with those that wait for the user, the most pressing first. Then
	// come those with an offer or an invitation, the others that run, those that wait for players, and those that are over.
	Games  []MyGameOf[Data] `json:"games"`
	Queues []Queue          `json:"queues"`
}

// MyGameOf is a room in which the user holds a seat, or is invited to one.
type MyGameOf[Data any] struct {
	RoomID      string `json:"room_id"`
	Game        string `json:"game"`
	Title       string `json:"title"`
	Name        string `json:"name"`
	State       string `json:"state" as:"RoomState"`
	GameID      string `json:"game_id,omitempty"`
	Code        string `json:"code,omitempty"`
	Seat        int    `json:"seat"`
	Seats       []Seat `json:"seats"`
	SeatCount   int    `json:"seat_count"`
	TurnSeconds int    `json:"turn_seconds,omitempty"`
	Rated       bool   `json:"rated"`
	YourTurn    bool   `json:"your_turn"`
	// RemainingMS is null unless it is the user's turn, and that is timed.
	RemainingMS *int64 `json:"remaining_ms" jsonschema:"nullable"`
	// Offer is the text of an offer that the user may take, such as "Draw offered".
	Offer string `json:"offer,omitempty"`
	// RematchOffered says that another player has asked for a rematch, and the user has not.
	RematchOffered bool `json:"rematch_offered,omitempty"`
	// Invited says that the seat is kept for the user, who has yet to join or decline. The row then has the
	// room's Options, and in a challenge the seat of the Challenger.
	Invited    bool `json:"invited,omitempty"`
	Challenger int  `json:"challenger,omitempty"`
	Options    Data `json:"options,omitzero" as:"Values"`
	// Group is the room's.
	Group string `json:"group,omitempty"`
	// ExpiresAt is when an invitation, or a room that is over, closes, in Unix milliseconds.
	ExpiresAt int64 `json:"expires_at,omitempty"`
	// Unseen says that the game has ended since the user last looked.
	Unseen bool `json:"unseen"`
	Result Data `json:"result,omitzero" as:"Result"`
}

// Queue is what a user may wait for.
type Queue struct {
	Game    string `json:"game"`
	Players int    `json:"players"`
	// TurnSeconds is 0 for a live game.
	TurnSeconds int `json:"turn_seconds,omitempty"`
}
