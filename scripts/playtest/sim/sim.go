// Package sim plays bot games in bulk, to find the faults and the bias of rules.
package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"runtime"
	"sync"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// Config says which games to play. The report depends on nothing else.
type Config struct {
	Games int
	Seed  int64
	// Players is the number of seats; with 0 the games go through every number
	// that the rules allow.
	Players int
	Options json.RawMessage
	// Levels are dealt round the seats, one seat further on in each game, so
	// that no level gains by its seat. Without any, all bots have the default.
	Levels []int
	Limits game.Limits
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
	// gamesAhead is how far the other cores may get ahead of a slow game.
	gamesAhead = 256
)

// Run plays the games on all cores. If ctx ends first, the report covers those
// played so far.
func Run(ctx context.Context, rules *game.Rules, config Config) (*Report, error) {
	options, err := rules.CheckOptions(config.Options)
	if err == nil && config.Players != 0 {
		err = rules.Info.Players.Check(config.Players)
	}
	for _, level := range config.Levels {
		err = cmp.Or(err, playtest.CheckLevel(level))
	}
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()

	// Game i reports on results[i % gamesAhead], so they are counted in order.
	results, todo := make([]chan trial, gamesAhead), make(chan int, gamesAhead)
	defer close(todo)
	for i := range min(gamesAhead, config.Games) {
		results[i] = make(chan trial, 1)
		todo <- i
	}
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range todo {
				if ctx.Err() == nil {
					results[i%gamesAhead] <- play(rules, config.scenario(rules, i), config.Limits)
				}
			}
		})
	}

	tally := newTally()
	for i := 0; i < config.Games && tally.endless < maxEndless && ctx.Err() == nil; i++ {
		select {
		case result := <-results[i%gamesAhead]:
			tally.add(result)
			if i+gamesAhead < config.Games {
				todo <- i + gamesAhead
			}
			if config.Progress != nil {
				config.Progress(i + 1)
			}
		case <-ctx.Done():
		}
	}
	report := tally.report()
	report.Game, report.Title, report.Version = rules.Info.ID, rules.Info.Title, rules.Info.Version
	report.Seed, report.Options, report.Wanted = config.Seed, options, config.Games
	return report, nil
}

func (c Config) scenario(rules *game.Rules, index int) playtest.Scenario {
	scenario := playtest.Scenario{
		Players: c.Players, Options: c.Options, BotPause: botPauseSeconds,
		Seed: rand.New(rand.NewPCG(uint64(c.Seed), uint64(index))).Int64N(maxSeed),
	}
	round := index // among the games with this many players
	if allowed := rules.Info.Players; c.Players == 0 {
		counts := allowed.Max - allowed.Min + 1
		scenario.Players, round = allowed.Min+index%counts, index/counts
	}
	for seat := 1; seat <= scenario.Players; seat++ {
		scenario.Bots = append(scenario.Bots, seat)
		if len(c.Levels) > 0 {
			scenario.Levels = append(scenario.Levels, c.Levels[(round+seat-1)%len(c.Levels)])
		}
	}
	return scenario
}
