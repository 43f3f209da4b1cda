package scheduler

import (
	"encoding/json"
	"errors"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/saved"
)

// Journal keeps games durably. Commit is never called twice at once.
type Journal interface {
	// Commit applies all the writes, in order, and the clock's reading, or none
	// of it. After an error other than Fenced it is unknown which; Load tells.
	Commit(clockMillis int64, writes []Write) error
	// Load returns what has been committed of a game, whose last write was Sleep
	// or BeginReplay. An error that trying again will not mend wraps ErrUnreadable.
	Load(gameID string) (Stored, error)
}

// ErrUnreadable marks a stored game that cannot be had again.
var ErrUnreadable = errors.New("the stored game cannot be read")

// Stored is a game as the journal has it.
type Stored struct {
	Record game.Record
	Rules  *game.Rules
	// Origin is the clock's reading at game time 0.
	Origin int64
	// TurnsAsOf is the AsOf of its stored turns, or 0. Vacations has those of its people that end after that.
	TurnsAsOf int64
	Vacations []Vacation
}

// Write is one change to a stored game.
type Write struct {
	Game string
	Kind WriteKind
	// Epoch is that of the room's Recovered.
	Epoch int64
	// Position is the number of entries before Entries, and Count that in it.
	Position, Count int
	Entries         []byte
	// Due is the clock's reading at which the game needs its next step, or game.Never.
	Due     int64
	Origin  int64
	Rewrite *Rewritten
	// Turns, unless nil, replaces the game's stored turns. A daily game stores all
	// of them, and a live one those of the people who are not looking.
	Turns *[]Turn
	// End is set in the one write that ends the game.
	End *Ending
}

// WriteKind says what a Write does.
type WriteKind uint8

// The kinds of Write.
const (
	// Append adds entries.
	Append WriteKind = iota
	// Replace puts Rewrite's header and rules, and Entries, in place of all that
	// the game had, its ending too.
	Replace
	// Sleep stores Due, and says that no entries are likely to come soon.
	Sleep
	// BeginReplay counts an attempt to replay the game, and EndReplay forgets
	// them all. Attempts pile up only if the process dies in between.
	BeginReplay
	EndReplay
	// SetAside ends a running game with End, keeping its entries.
	SetAside
)

// Abandoned is the state of a game that was deserted, or stopped from outside.
const Abandoned = game.Abandoned

// Ending is how a game ended.
type Ending struct {
	State   game.State
	Result  json.RawMessage
	Winners []int
	// Left lists the seats that lose by leaving, by forfeit or by being away at the end.
	Left []int `json:",omitempty"`
	// Unrated says that the game was left before its players had each moved.
	Unrated bool `json:",omitempty"`
	// Saved is what a finished game changed of its players' p.saved. No Status has it.
	Saved []saved.Change `json:",omitempty"`
	// Problem is the error of a failed game, for the operator.
	Problem string
}
