package workbench

import (
	"encoding/json"
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
)

// Progress is the p.saved of a seat.
type Progress struct {
	// Began is null if none was set.
	Began json.RawMessage `json:"began"`
	Now   json.RawMessage `json:"now"`
	// Shown is Now for the inspector.
	Shown Variable `json:"shown"`
}

func progressOf(g *game.Game, expanded map[string]bool) []Progress {
	all, began := []Progress{}, g.Header().Saved
	for i, now := range g.Saved().All() {
		name := fmt.Sprint("seat ", i+1)
		progress := Progress{Now: now, Shown: variableOf(name, literal.FromJSON(now), "saved of "+name, expanded)}
		if i < len(began) {
			progress.Began = began[i]
		}
		all = append(all, progress)
	}
	return all
}

// savedFor checks what a restart gives. If that is nothing, the seats begin as they last did.
func (s *session) savedFor(rules *game.Rules, seats int, given []json.RawMessage) ([]json.RawMessage, error) {
	if last := s.record.Header.Saved; given == nil && rules.Saves {
		given = last[:min(len(last), seats)]
	}
	return playtest.CheckSaved(rules, seats, given)
}
