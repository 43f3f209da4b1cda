package wire

import "encoding/json"

// GameState is how far a game has come.
type GameState string

// Player is a seat as it was when its game began. Its JSON is stored data too.
type Player struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
	// Level is a bot's, from 1 to 3; 0 means the default.
	Level int `json:"level,omitempty"`
	// Options holds its seat_options, if the rules have any.
	Options json.RawMessage `json:"options,omitempty"`
	// Shares is the seat whose device this person shares.
	Shares int `json:"shares,omitempty"`
	// UserID is in a record, unless the user has been deleted. With Bot, it is that of a bot account.
	UserID string `json:"user_id,omitempty"`
}

// Record is what players may know of a recorded game. Times are Unix milliseconds.
type Record struct {
	ID        string          `json:"id"`
	Game      string          `json:"game"`
	Version   string          `json:"version"`
	State     GameState       `json:"state"`
	Seats     []Player        `json:"seats"`
	Rated     bool            `json:"rated"`
	Private   bool            `json:"private"`
	Result    json.RawMessage `json:"result,omitempty" as:"Result"`
	StartedAt int64           `json:"started_at"`
	EndedAt   int64           `json:"ended_at,omitempty"`
	// Voided says that an admin has taken its result back, so that it counts for nobody.
	Voided bool `json:"voided,omitempty"`
}

// AdminRecord is a game with its error, if it failed.
type AdminRecord struct {
	Record
	Problem string `json:"problem,omitempty"`
}

// Played is a game that is over, as one user took part in it.
type Played struct {
	Record
	Seat         int     `json:"seat"`
	Outcome      string  `json:"outcome,omitempty" jsonschema:"enum=win,enum=loss,enum=draw"`
	RatingChange float64 `json:"rating_change"`
}

// Replay is a game that is over, as one viewer saw it.
type Replay struct {
	Record
	Title   string          `json:"title"`
	Layout  json.RawMessage `json:"layout,omitempty"`
	Options json.RawMessage `json:"options" as:"Values"`
	Folder  string          `json:"folder,omitempty"`
	// Seat is the viewer's, or 0 for a watcher.
	Seat int `json:"seat"`
	// Steps are the step messages that the viewer got.
	Steps []json.RawMessage `json:"steps" as:"[]Step"`
}

// Profile is what anyone may know of how a user plays.
type Profile struct {
	User      Identity   `json:"user"`
	Standings []Standing `json:"standings"`
}

// Standing is how one user has done at one game. Wins, losses and draws count
// unrated games too.
type Standing struct {
	User       Identity `json:"user"`
	Game       string   `json:"game"`
	Rating     float64  `json:"rating"`
	RatedGames int      `json:"rated_games"`
	Wins       int      `json:"wins"`
	Losses     int      `json:"losses"`
	Draws      int      `json:"draws"`
	// Provisional says that they have had few rated games, or are less than a day old.
	Provisional bool `json:"provisional"`
	// Gain is only on a month's leaderboard: the rating gained in it. The counts are then of its rated games.
	Gain float64 `json:"gain,omitzero"`
}

// RatingPoint is a user's rating after one game, which ended At.
type RatingPoint struct {
	At     int64   `json:"at"`
	Rating float64 `json:"rating"`
	Change float64 `json:"change"`
}
