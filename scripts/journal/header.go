// Package journal is what is stored of a game: its header, and an entry for each input.
// It knows which entries an undo or an amendment has set aside, and runs none of them.
package journal

import (
	"encoding/json"

	"github.com/moonhall/moonhall/wire"
)

// Header is all that a game depends on besides its inputs.
type Header struct {
	ID      string          `json:"id"`
	Rules   string          `json:"rules"` // content hash
	Runtime int             `json:"runtime"`
	Seed    Seed            `json:"seed"`
	Options json.RawMessage `json:"options"`
	// Seats holds the players as they were when the game began.
	Seats []wire.Player `json:"seats"`
	// Timeline rises whenever history is rewritten, so that old ask ids die.
	Timeline int `json:"timeline"`
	// TurnSeconds is the length of a turn in a daily game, and 0 in a live one.
	TurnSeconds int `json:"turn_seconds,omitempty"`
	// Rated says that the game is played for ratings.
	Rated bool `json:"rated,omitempty"`
	// Saved holds the p.saved that each seat began with, or null where it is no user's. It is secret.
	Saved []json.RawMessage `json:"saved,omitempty"`
}

// Record is a game as it is stored: with its rules, all that is needed to have it again.
type Record struct {
	Header  Header  `json:"header"`
	Entries []Entry `json:"entries"`
}
