// Package playtest plays games with no network and no waiting.
package playtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
)

// Scenario is a game written down: how it begins and what the players do.
type Scenario struct {
	// Players is the number of seats; 0 means the least that the game allows.
	Players int             `json:"players,omitempty"`
	Seed    int64           `json:"seed,omitempty"`
	Options json.RawMessage `json:"options,omitempty"`
	// Bots lists the seats that bots play. They answer at once.
	Bots     []int               `json:"bots,omitempty"`
	Shuffles [][]json.RawMessage `json:"shuffles,omitempty"`
	Inputs   []Move              `json:"inputs,omitempty"`
}

// Move is one input of a scenario. Those that reply go to the oldest open ask
// of the seat.
type Move struct {
	Seat    int             `json:"seat,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	Pass    bool            `json:"pass,omitempty"`
	Timeout bool            `json:"timeout,omitempty"`
	Act     string          `json:"act,omitempty"`
	// Bot lets a bot answer this once.
	Bot   bool `json:"bot,omitempty"`
	Leave bool `json:"leave,omitempty"`
	// Advance is in seconds.
	Advance *float64 `json:"advance,omitempty"`
}

// ParseScenario reads one line of a scenario file.
func ParseScenario(line []byte) (Scenario, error) {
	var scenario Scenario
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&scenario); err != nil {
		return scenario, err
	}
	if len(bytes.TrimSpace(line[decoder.InputOffset():])) > 0 {
		return scenario, errors.New("there is more after the scenario; put each on a line of its own")
	}
	for i, move := range scenario.Inputs {
		if err := move.check(); err != nil {
			return scenario, fmt.Errorf("input %d: %w", i, err)
		}
	}
	return scenario, nil
}

func (m Move) check() error {
	kinds := 0
	for _, given := range []bool{m.Value != nil || m.Act != "", m.Pass, m.Timeout, m.Bot, m.Leave, m.Advance != nil} {
		if given {
			kinds++
		}
	}
	switch {
	case kinds != 1:
		return errors.New("give exactly one of value, pass, timeout, act, bot, leave and advance")
	case m.Advance != nil && (*m.Advance < 0 || *m.Advance > 1e9):
		return errors.New("advance must be a number of seconds from 0 to 1e9")
	case m.Advance == nil && m.Seat < 1:
		return errors.New("seat must be given, from 1")
	}
	return nil
}

// Outcome is how a scenario came out.
type Outcome struct {
	State  game.State      `json:"state"`
	Result json.RawMessage `json:"result"`
	Public json.RawMessage `json:"public"`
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
	outcome := Outcome{Refused: []int{}}
	for i, move := range scenario.Inputs {
		if table.Game.State() == game.Failed {
			break
		}
		if table.Play(move) != nil {
			outcome.Refused = append(outcome.Refused, i)
		}
	}
	g := table.Game
	outcome.State, outcome.Result, outcome.Public = g.State(), g.Result(), g.Public()
	if failure := g.Failure(); failure != nil {
		message := failure.Error()
		outcome.Error = &message
	}
	return outcome
}
