package wire

import "encoding/json"

// The formats of a tournament.
const (
	Swiss      = "swiss"
	Knockout   = "knockout"
	RoundRobin = "round_robin"
)

// A tournament is Open, Running, and then Finished or Cancelled.
const (
	Open      = "open"
	Running   = "running"
	Cancelled = "cancelled"
)

// TournamentGroup, followed by a tournament's id, is the group of its rooms.
const TournamentGroup = "tournament:"

// TournamentPlan is what an organiser chooses.
type TournamentPlan struct {
	Game   string `json:"game"`
	Name   string `json:"name"`
	Format string `json:"format"`
	// Rounds is chosen only for a Swiss. It is 0 for as long as it is not known.
	Rounds int `json:"rounds,omitzero"`
	// Players is the number at a full table.
	Players     int             `json:"players,omitzero"`
	Options     json.RawMessage `json:"options,omitzero"`
	TurnSeconds int             `json:"turn_seconds,omitzero"`
	// StartsAt is in Unix milliseconds, or 0 if the organiser starts it.
	StartsAt int64 `json:"starts_at,omitzero"`
}

// TournamentSummary is a tournament as a list shows it.
type TournamentSummary struct {
	ID string `json:"id"`
	TournamentPlan
	Organiser Identity `json:"organiser"`
	State     string   `json:"state"`
	// Round is the latest that has been paired.
	Round    int `json:"round"`
	Entrants int `json:"entrants"`
}

// Tournament has a page of the standings, and a page of one round's tables.
type Tournament struct {
	TournamentSummary
	Standings []TournamentStanding `json:"standings"`
	Tables    []TournamentTable    `json:"tables"`
	// You and YourTable are the caller's, on whichever page they are. YourTable is of the latest round.
	You       *TournamentStanding `json:"you,omitzero"`
	YourTable *TournamentTable    `json:"your_table,omitzero"`
}

// TournamentStanding is how an entrant has done so far.
type TournamentStanding struct {
	User Identity `json:"user"`
	// Place is shared by those whom nothing tells apart. It is 0 for someone who was removed.
	Place  int     `json:"place"`
	Seed   int     `json:"seed"`
	Points float64 `json:"points"`
	// Buchholz and SonnebornBerger break ties, in that order.
	Buchholz        float64 `json:"buchholz"`
	SonnebornBerger float64 `json:"sonneborn_berger"`
	// Out says why they are no longer paired: withdrew, absent, removed or beaten.
	Out string `json:"out,omitzero"`
}

// TournamentTable is one table of a round, or a bye.
type TournamentTable struct {
	Round  int              `json:"round"`
	Number int              `json:"number"`
	Seats  []TournamentSeat `json:"seats"`
	// Games counts its games, which are several if one was played again. RoomID and GameID are of the latest.
	Games  int    `json:"games"`
	RoomID string `json:"room_id,omitzero"`
	GameID string `json:"game_id,omitzero"`
	// Ending is "" until it is played, walkover, bye, failed or by_seed.
	Ending string `json:"ending,omitzero"`
}

// TournamentSeat is a player at a table.
type TournamentSeat struct {
	User   Identity `json:"user"`
	Points float64  `json:"points"`
	Absent bool     `json:"absent,omitzero"`
}
