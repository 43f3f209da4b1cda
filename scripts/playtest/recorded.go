package playtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// ScenarioOf writes a recorded game as the shortest scenario that plays the
// same steps again. It fails if the record does not replay on these rules.
func ScenarioOf(rules *game.Rules, record game.Record, limits game.Limits) (Scenario, error) {
	exact, err := transcribe(rules, record, limits)
	if err != nil {
		return Scenario{}, err
	}
	// Most games do not depend on the very moment of each move.
	untimed := exact.without(func(m Move) bool { return m.Advance != nil })
	bots := slices.Clone(exact.Bots)
	automatic := untimed.without(func(m Move) bool {
		if m.Leave {
			bots = append(bots, m.Seat)
		}
		return m.Timer || m.byBot && slices.Contains(bots, m.Seat)
	})
	automatic.Manual = false
	for _, scenario := range []Scenario{automatic, untimed, exact} {
		if reproduces(rules, scenario, record, limits) {
			return scenario, nil
		}
	}
	return Scenario{}, errors.New("the game cannot be written as a scenario: it does not play the same way twice")
}

func (s Scenario) without(drop func(Move) bool) Scenario {
	s.Inputs = slices.DeleteFunc(slices.Clone(s.Inputs), drop)
	return s
}

// quickBotInstructions is the most that a bot may take for a scenario to leave its
// moves to it. Those of a slower one are written down.
const quickBotInstructions = 100_000

func reproduces(rules *game.Rules, scenario Scenario, record game.Record, limits game.Limits) bool {
	// Left to itself, a game that never ends would go far beyond its record.
	limits.GameSteps = min(limits.GameSteps, len(record.Entries))
	table, err := LayTable(rules, scenario, limits, nil)
	if err != nil {
		return false
	}
	defer table.Close()
	table.Observe = func(_ *game.Game, out game.Output) {
		table.manual = table.manual || out.BotInstructions > quickBotInstructions
	}
	table.Start()
	table.PlayAll(scenario.Inputs)
	return table.manual == scenario.Manual && slices.EqualFunc(table.Record.Entries, record.Entries, func(a, b game.Entry) bool {
		return (a.Kind == b.Kind || b.Kind == game.BotTurn) && a.Seat == b.Seat && a.Digest == b.Digest
	})
}

// transcribe writes each entry as a move of a manual scenario.
func transcribe(rules *game.Rules, record game.Record, limits game.Limits) (Scenario, error) {
	header := record.Header
	scenario := Scenario{Players: len(header.Seats), FullSeed: &header.Seed, Manual: true, Rated: header.Rated, TurnSeconds: header.TurnSeconds}
	if string(header.Options) != "{}" {
		scenario.Options = header.Options
	}
	if slices.ContainsFunc(header.Seats, func(seat game.Seat) bool { return seat.Level != 0 }) {
		for _, seat := range header.Seats {
			scenario.Levels = append(scenario.Levels, max(0, cmp.Or(seat.Level, game.DefaultLevel)))
		}
	}
	if rules.Saves {
		scenario.Saved = header.Saved
	}
	named := false
	for i, seat := range header.Seats {
		scenario.Names, named = append(scenario.Names, seat.Name), named || seat.Name != DefaultName(i+1)
		if seat.Options != nil {
			scenario.SeatOptions = append(scenario.SeatOptions, seat.Options)
		}
		if seat.Bot {
			scenario.Bots = append(scenario.Bots, i+1)
		}
	}
	if !named {
		scenario.Names = nil
	}
	g := game.New(rules, header, game.Config{Limits: limits})
	defer g.Close()
	// A scenario can undo a move, but not amend one, so such a game is told as it came out.
	for step, entry := range game.AsPlayed(record.Entries) {
		if entry.Kind != game.Start && !entry.Undone() {
			if elapsed := entry.At - g.Now(); elapsed > 0 {
				scenario.Inputs = append(scenario.Inputs, Move{Advance: new(float64(elapsed) / 1000)})
			}
			scenario.Inputs = append(scenario.Inputs, moveOf(g, entry))
		}
		if _, err := g.Redo(step, entry); err != nil {
			return Scenario{}, err
		}
	}
	return scenario, nil
}

func moveOf(g *game.Game, entry game.Entry) Move {
	in := entry.Input
	move := Move{Seat: in.Seat, byBot: in.Kind == game.BotTurn}
	if move.byBot && in.Value != nil && entry.Overrun == "" && game.JournalsBots(g.Header().Runtime) {
		in.Kind = game.Answer
	}
	switch in.Kind {
	case game.Answer, game.Pass, game.Timeout, game.BotTurn:
		ids, names := asksOf(g, in.Seat)
		if len(ids) > 1 {
			move.Ask = pick(names, slices.Index(ids, in.ID))
		}
		move.Pass, move.Timeout, move.Bot = in.Kind == game.Pass, in.Kind == game.Timeout, in.Kind == game.BotTurn
		if in.Kind == game.Answer {
			move.Value = in.Value
		}
	case game.CallResult, game.CallError:
		move.Call = pick(callNames(g), slices.IndexFunc(g.Calls(), func(call game.Call) bool { return call.ID == in.ID }))
		if in.Kind == game.CallResult {
			move.Value = in.Value
		} else {
			_ = json.Unmarshal(in.Value, &move.Error) // if it is no string, the replay check says so
		}
	case game.Act:
		move.Act, move.Value = in.Name, in.Value
	case game.Wake:
		move.Wake, move.Value = in.Name, in.Value
	case game.Join:
		move.Join = in.Joiner()
	case game.Away:
		move.Away, move.After = true, float64(in.ID)/1000
	default:
		move.Back, move.Forfeit, move.Desert = in.Kind == game.Back, in.Kind == game.Forfeit, in.Kind == game.Desert
		move.Timer, move.Leave, move.Undo = in.Kind == game.Timer, in.Kind == game.Leave, in.Kind == game.Undo
		move.Removed = move.Leave && in.ID == game.LeaveRemoved
		move.Offline, move.Online = in.Kind == game.Offline, in.Kind == game.Online
	}
	return move
}

// pick returns the Which that finds an index, by name if that is enough.
func pick(names []string, index int) Which {
	if index >= 0 && slices.Index(names, names[index]) == index {
		return Which{Name: names[index]}
	}
	return Which{Place: index + 1}
}
