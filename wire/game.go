package wire

import (
	"encoding/json"
	"fmt"
)

// Game is a GameOf as a client has it.
type Game = GameOf[[]Part]

// GameOf is what players may know of a game before they play it.
type GameOf[Options any] struct {
	ID          string      `json:"id"`
	Title       string      `json:"title"`
	Description string      `json:"description,omitempty"`
	Version     string      `json:"version"`
	Players     PlayerRange `json:"players"`
	Credits
	// Daily says that it may be played at a turn every few hours or days.
	Daily bool `json:"daily,omitempty"`
	// BotLevels says that its bots play differently at each level.
	BotLevels bool `json:"bot_levels,omitempty"`
	// LateJoin says that a person may take a bot's seat in a running game.
	LateJoin bool    `json:"late_join,omitempty"`
	Options  Options `json:"options"`
	// SeatOptions are what each player chooses for themselves.
	SeatOptions Options         `json:"seat_options,omitzero"`
	Layout      json.RawMessage `json:"layout,omitempty"`
	// Comments says that a player may leave one for the designer after a game.
	Comments bool `json:"comments,omitempty"`
	// Help says that it has some. Edition changes with its help and translations.
	Help    bool   `json:"help,omitempty"`
	Edition string `json:"edition,omitempty"`
}

// Credits are what a game states of itself.
type Credits struct {
	Author string `json:"author,omitempty"`
	// Release is the version that its author gives it.
	Release string `json:"release,omitempty"`
	License string `json:"license,omitempty"`
}

// PlayerRange is how many seats a game may have.
type PlayerRange Range

// Check returns an error that gives the range if count is outside it.
func (r PlayerRange) Check(count int) error {
	switch {
	case r.Min <= count && count <= r.Max:
		return nil
	case r.Max == 1:
		return fmt.Errorf("this game is for 1 player, not %d", count)
	case r.Min == r.Max:
		return fmt.Errorf("this game is for %d players, not %d", r.Min, count)
	}
	return fmt.Errorf("this game is for %d to %d players, not %d", r.Min, r.Max, count)
}

// Folder is the name under games/ at which a snapshot of a game's files is served,
// or "" without one.
func Folder(game, snapshot string) string {
	if snapshot == "" {
		return ""
	}
	return game + "@" + snapshot
}
