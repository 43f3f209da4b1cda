// Package sim plays bot games in bulk, to find the faults and the bias of rules.
package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
)

// Config says which games to play. The report depends on nothing else.
type Config struct {
	Games int
	Seed  int64
	// Players is the number of seats; with 0 the games go through every number
	// that the rules allow.
	Players int
	Options json.RawMessage
	// Saved, unless nil, is the p.saved that every seat begins with.
	Saved json.RawMessage
	// Levels are dealt round the seats, one seat further on in each game, so
	// that no level gains by its seat. Without any, all bots have the default.
	Levels []int
	// NoBotFunctions leaves the asks to the model, or to chance.
	NoBotFunctions bool
	// CheckAll replays every game, and not only a sample, and surveys as many as a long run does.
	CheckAll bool
	// Profile adds the lines that run the most to the report.
	Profile bool
	Limits  game.Limits
	// Folder is the game's, in which its images are looked for. Without it, they are not.
	Folder fs.FS
	// Progress, if not nil, hears how many games have been played.
	Progress func(games int)
}

// DefaultLimits call a game endless sooner than a server would, since each such
// game costs as much as hundreds of others.
func DefaultLimits() game.Limits {
	limits := game.DefaultLimits()
	limits.GameSteps = 20_000
	return limits
}

const (
	// botPauseSeconds makes bots answer in any order, as they do when served.
	// Without it the lowest seat would win every race.
	botPauseSeconds = 1
	// maxEndless is how many endless games make the point.
	maxEndless = 10
	// maxSeed keeps a game's seed short, and exact as a Lua number.
	maxSeed = 1e12
	// surveyedGames is how many are searched for what the layout names. To compare all that they show
	// with it costs more than playing them, so a short run does that for one in surveyedEvery, and for fewestSurveyed.
	surveyedGames, surveyedEvery, fewestSurveyed = 50, 20, 2
	// checkedEvery says how many games there are for each that is replayed, with and without undos.
	// It is prime, so that the sample goes through the numbers of players and the levels.
	checkedEvery = 29
)

// Run plays the games on all cores. If ctx ends first, the report covers those
// played so far.
func Run(ctx context.Context, rules *game.Rules, config Config) (*Report, error) {
	options, err := rules.CheckOptions(config.Options)
	if err == nil && config.Players != 0 {
		err = rules.Info.Players.Check(config.Players)
	}
	if err == nil && config.Saved != nil {
		_, err = playtest.CheckSaved(rules, 1, []json.RawMessage{config.Saved})
	}
	for _, level := range config.Levels {
		err = cmp.Or(err, playtest.CheckLevel(level))
	}
	if err != nil {
		return nil, err
	}
	counts := config.playerCounts(rules, options)
	model := rules.Model.Load()
	answers := &Answers{
		OtherRules: model != nil && model.Rules != rules.Bundle.Hash,
		untrained:  model == nil && !slices.Contains(config.Levels, 0),
	}
	tally, seen, profile := newTally(), survey.New(rules), lineCounts{}
	var missing atomic.Pointer[survey.Search]
	missing.Store(new(seen.Missing()))
	inOrder(ctx, config.Games, func(i int) trial {
		return config.play(rules, config.scenario(rules, options, counts, i), i, seen.Blank(), *missing.Load())
	}, func(i int, result trial) bool {
		tally.add(result)
		answers.add(result.answers)
		seen.Merge(result.seen)
		if i < surveyedGames {
			missing.Store(new(seen.Missing()))
		}
		profile.add(result.profile)
		if config.Progress != nil {
			config.Progress(i + 1)
		}
		return tally.endless < maxEndless
	})
	report := tally.report()
	report.Game, report.Title, report.Version = rules.Info.ID, rules.Info.Title, rules.Info.Version
	report.Seed, report.Options, report.Wanted, report.Answers = config.Seed, options, config.Games, answers
	report.Warnings = warningsOf(seen.Findings(), config.Folder, min(report.Games, surveyedGames))
	report.Hottest = profile.hottest(rules.Program(), report.Games)
	return report, nil
}

// playerCounts leaves out those that check_seats refuses, unless that is all of them.
func (c Config) playerCounts(rules *game.Rules, options json.RawMessage) (counts []int) {
	for count := rules.Info.Players.Min; count <= rules.Info.Players.Max && c.Players == 0; count++ {
		_, err := rules.FillSeats(botSeats(count), options, 0)
		if _, refused := errors.AsType[*game.Refusal](err); !refused {
			counts = append(counts, count)
		}
	}
	if counts == nil {
		return []int{cmp.Or(c.Players, rules.Info.Players.Min)}
	}
	return counts
}

func botSeats(count int) (seats []game.Seat) {
	for seat := 1; seat <= count; seat++ {
		seats = append(seats, game.Seat{Name: playtest.DefaultName(seat), Bot: true})
	}
	return seats
}

func (c Config) scenario(rules *game.Rules, options json.RawMessage, counts []int, index int) playtest.Scenario {
	scenario := playtest.Scenario{
		Players: counts[index%len(counts)], Options: c.Options, BotPause: botPauseSeconds,
		Seed: rand.New(rand.NewPCG(uint64(c.Seed), uint64(index))).Int64N(maxSeed),
	}
	round := index / len(counts) // among the games with this many players
	if rules.Info.SeatOptions != nil {
		// Each round moves the choices on, so that a faction's strength is not taken for its seat's.
		seats, err := rules.FillSeats(botSeats(scenario.Players), options, round)
		scenario.SeatsChecked = err == nil // the table reports a refusal
		for _, seat := range seats {
			scenario.SeatOptions = append(scenario.SeatOptions, seat.Options)
		}
	}
	for seat := 1; seat <= scenario.Players; seat++ {
		scenario.Bots = append(scenario.Bots, seat)
		if c.Saved != nil {
			scenario.Saved = append(scenario.Saved, c.Saved)
		}
		if len(c.Levels) > 0 {
			scenario.Levels = append(scenario.Levels, c.Levels[(round+seat-1)%len(c.Levels)])
		}
	}
	if c.NoBotFunctions {
		scenario.NoBotFunctions = scenario.Bots
	}
	return scenario
}
