package sim

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// trial is how one game came out.
type trial struct {
	players int
	problem *Problem
	seen    *survey.Survey
	winners []int
	// lost says that the result names losers.
	lost bool
	// labels and levels list the seats that have each.
	labels, levels map[string][]int
	moves, undos   int
	seconds        float64
	offers         map[choiceKey]*offer
	answers        Answers
	replayed       bool
	profile        *vm.Profile

	// These are only for a game that people played.
	title              string
	abandoned, running bool
	habits             *habits
}

func outcomeOf(g *game.Game, result json.RawMessage) trial {
	outcome := trial{players: len(g.Header().Seats), winners: g.Winners(), seconds: float64(g.Now()) / 1000}
	// Few results have these, and parsing one is much of a short game.
	outcome.lost = bytes.Contains(result, []byte(`"losers"`)) && len(wire.ReadVerdict(result).Losers) > 0
	if bytes.Contains(result, []byte(`"labels"`)) {
		outcome.labels = readLabels(result)
	}
	return outcome
}

// play plays the game that has an index in the run. missing is what the games before it have not come to.
func (c Config) play(rules *game.Rules, scenario playtest.Scenario, index int, seen *survey.Survey, missing survey.Search) trial {
	var profile *vm.Profile
	if c.Profile {
		profile = vm.NewProfile(uint64(scenario.Seed))
	}
	undoable, offers := false, newOffers(scenario.Players)
	table, err := playtest.LayProfiled(rules, scenario, c.Limits, func(g *game.Game, out game.Output) {
		undoable = undoable || g.AsksWithUndo()
		if out.Entry.Kind == game.BotTurn {
			offers.note(out.Entry)
		}
		switch {
		case index >= surveyedGames:
			seen.NoteWarnings(out)
		case c.CheckAll || index < max(fewestSurveyed, c.Games/surveyedEvery):
			seen.Observe(g, out)
		default:
			seen.LookFor(missing, g, out)
		}
	}, profile)
	if err != nil {
		return trial{seen: seen, problem: &Problem{Kind: ScriptError, Message: err.Error(), Scenario: scenario}}
	}
	defer table.Close()
	g := table.Game
	var answers Answers
	table.Before = func(g *game.Game, in game.Input) {
		offers.before(g, in)
		answers.note(g, in, scenario.NoBotFunctions != nil)
	}
	table.Start()
	result := outcomeOf(g, g.Result())
	result.seen, result.offers, result.answers, result.profile = seen, offers.end(), answers, profile
	result.levels = map[string][]int{}
	for i, level := range scenario.Levels {
		name := fmt.Sprint("level ", level)
		result.levels[name] = append(result.levels[name], i+1)
	}
	for _, entry := range table.Record.Entries {
		if entry.Kind == game.BotTurn {
			result.moves++
		}
	}
	result.problem = diagnose(g)
	result.replayed = result.problem == nil && (c.CheckAll || index%checkedEvery == 0)
	if result.replayed {
		result.problem = checkReplay(rules, table.Record, c.Limits)
	}
	if result.replayed && result.problem == nil && undoable {
		result.undos, result.problem = tryUndo(rules, table.Record, c.Limits)
	}
	if result.problem != nil {
		result.problem.Scenario, result.problem.Steps = scenario, len(table.Record.Entries)
	}
	return result
}

// diagnose says why a game that bots played as far as they could did not finish.
func diagnose(g *game.Game) *Problem {
	failure := g.Failure()
	switch {
	case g.State() == game.Finished:
		return nil
	case failure == nil:
		stuck := &vm.Error{Message: "the rules wait here with no timeout, for an action or a wake; bots send neither"}
		if waits := g.Waiting(); len(waits) > 0 && len(waits[0].Stack) > 0 {
			stuck.Position = waits[0].Stack[0].Position
		}
		return &Problem{Kind: NeverEnds, Message: stuck.Error(), cause: stuck.Position.String()}
	case slices.Contains([]string{"game-steps", "unattended-steps", "step-instructions"}, failure.Limit):
		// Where in its loop each game was stopped is chance.
		return &Problem{Kind: NeverEnds, Message: failure.Report(), cause: failure.Limit}
	}
	return &Problem{Kind: ScriptError, Message: failure.Report(), cause: failure.Position.String()}
}

// checkReplay takes the record of a game that has finished.
func checkReplay(rules *game.Rules, record game.Record, limits game.Limits) *Problem {
	g, err := game.Replay(rules, record, game.Config{Limits: limits})
	if err != nil {
		return &Problem{Kind: ReplayDiffers, Message: err.Error()}
	}
	defer g.Close()
	if g.State() != game.Finished {
		return &Problem{Kind: ReplayDiffers, Message: fmt.Sprint("the game is ", g.State())}
	}
	return nil
}

// readLabels takes labels that are keyed by player, or listed by seat. Each is
// a scalar, a list of them, or a table such as { role = "seer" }.
func readLabels(result json.RawMessage) map[string][]int {
	var fields map[string]json.RawMessage
	var given any
	if json.Unmarshal(result, &fields) != nil || json.Unmarshal(fields["labels"], &given) != nil {
		return nil
	}
	seats := map[string][]int{}
	var add func(seat int, label any)
	add = func(seat int, label any) {
		switch label := label.(type) {
		case []any:
			for _, item := range label {
				add(seat, item)
			}
		case map[string]any:
			for key, item := range label {
				add(seat, fmt.Sprintf("%s: %v", key, item))
			}
		default:
			if name := fmt.Sprint(label); !slices.Contains(seats[name], seat) {
				seats[name] = append(seats[name], seat)
			}
		}
	}
	switch given := given.(type) {
	case []any:
		for i, label := range given {
			add(i+1, label)
		}
	case map[string]any:
		for key, label := range given {
			if seat, err := strconv.Atoi(key); err == nil {
				add(seat, label)
			}
		}
	}
	return seats
}
