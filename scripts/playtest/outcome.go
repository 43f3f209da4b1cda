package playtest

import (
	"encoding/json"

	"github.com/moonhall/moonhall/scripts/game"
)

// Outcome is how a scenario came out.
type Outcome struct {
	State  game.State      `json:"state"`
	Result json.RawMessage `json:"result"`
	Public json.RawMessage `json:"public"`
	// Saved has the p.saved of each seat, if the game saves.
	Saved []json.RawMessage `json:"saved,omitempty"`
	// Refused lists the inputs that were refused, by index from 0.
	Refused []int   `json:"refused"`
	Error   *string `json:"error"`
}

// Failure is the outcome of a scenario that could not begin.
func Failure(err error) Outcome {
	message := err.Error()
	return Outcome{State: game.Failed, Public: json.RawMessage("{}"), Refused: []int{}, Error: &message}
}

// Run plays a scenario. observe, if not nil, sees each step.
func Run(rules *game.Rules, scenario Scenario, limits game.Limits, observe Observer) Outcome {
	table, err := NewTable(rules, scenario, limits, observe)
	if err != nil {
		return Failure(err)
	}
	defer table.Close()
	outcome, g := Outcome{Refused: table.PlayAll(scenario.Inputs)}, table.Game
	outcome.State, outcome.Result, outcome.Public, outcome.Saved = g.State(), g.Result(), g.Public(), g.Saved().All()
	if failure := g.Failure(); failure != nil {
		message := failure.Error()
		outcome.Error = &message
	}
	return outcome
}
