package wire

import "encoding/json"

// ServiceUser asks for a token of the user whom a back end knows as Subject.
type ServiceUser struct {
	Subject string `json:"subject"`
	// Name is needed the first time. Later, one that differs from the last renames the user.
	Name string `json:"name,omitzero"`
	// Bot, if given, says whether a program plays the account.
	Bot *bool `json:"bot,omitzero"`
	// Token is true if it is left out. With false the user is only found, or made.
	Token *bool `json:"token,omitzero"`
}

// MatchGroup is the Group of a room that a back end has made.
const MatchGroup = "match"

// MatchPlan asks for a room whose seats are kept for named users.
type MatchPlan struct {
	// Key makes it happen once: the same key gives the same room.
	Key  string `json:"key"`
	Game string `json:"game"`
	// Users has their ids, in the order of the seats.
	Users   []string        `json:"users"`
	Name    string          `json:"name,omitzero"`
	Options json.RawMessage `json:"options,omitzero" as:"Values"`
	// Rated is true if it is left out, unless the match is private or has a bot account.
	Rated       *bool `json:"rated,omitzero"`
	Private     bool  `json:"private,omitzero"`
	TurnSeconds int   `json:"turn_seconds,omitzero"`
	// WaitSeconds is how long the seats are kept. With 0 the game begins at once.
	WaitSeconds *int `json:"wait_seconds,omitzero"`
}

// Match is what has come of a MatchPlan so far.
type Match struct {
	Key    string `json:"key"`
	RoomID string `json:"room_id"`
	// Game and Users are those of the plan that first had the key.
	Game   string   `json:"game"`
	Users  []string `json:"users"`
	State  string   `json:"state" jsonschema:"enum=waiting,enum=called_off,enum=playing,enum=finished,enum=failed,enum=abandoned"`
	GameID string   `json:"game_id,omitempty"`
	// Absent lists the users for want of whom it was called off.
	Absent []string `json:"absent,omitempty"`
	// Problem is why the rules would not begin, if that called it off.
	Problem string `json:"problem,omitempty"`
	// Result is there once its game is over.
	Result *GameResult `json:"result,omitempty"`
}

// GameResult is how a game ended, as a back end gets it. Times are Unix milliseconds.
type GameResult struct {
	GameID string `json:"game_id"`
	RoomID string `json:"room_id"`
	// Key is that of its match, if a back end made one.
	Key     string    `json:"key,omitempty"`
	Game    string    `json:"game"`
	Version string    `json:"version"`
	State   GameState `json:"state"`
	// Users has an id for each seat, or "" for the server's bot, a guest on another's device, or a deleted user.
	Users []string     `json:"users"`
	Seats []SeatResult `json:"seats"`
	// Winners and Losers are the seats that the rules named so.
	Winners   []int           `json:"winners"`
	Losers    []int           `json:"losers"`
	Result    json.RawMessage `json:"result,omitempty" as:"Result"`
	Rated     bool            `json:"rated"`
	Private   bool            `json:"private"`
	Voided    bool            `json:"voided,omitempty"`
	StartedAt int64           `json:"started_at"`
	EndedAt   int64           `json:"ended_at"`
}

// SeatResult is how a game came out for one seat.
type SeatResult struct {
	Player
	// Subject is the one by which the back end signs its user in.
	Subject      string  `json:"subject,omitempty"`
	Outcome      string  `json:"outcome,omitempty" jsonschema:"enum=win,enum=loss,enum=draw"`
	RatingChange float64 `json:"rating_change,omitempty"`
}

// ResultPage is a stretch of the feed of results.
type ResultPage struct {
	Results []GameResult `json:"results"`
	// Next is where to read on, now or later.
	Next string `json:"next"`
}
