package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// arena plays one series of games, with no copy for bots to think in and no replay.
type arena struct {
	rules    *game.Rules
	limits   game.Limits
	scenario func(index int) playtest.Scenario
	// sizes is how many sizes of table take turns.
	sizes int
}

func newArena(rules *game.Rules, limits game.Limits, origin policy.Origin, seed int64) (a *arena, err error) {
	config := sim.Config{Seed: seed, Players: origin.Players}
	if origin.Options != "" {
		config.Options = json.RawMessage(origin.Options)
	}
	a = &arena{rules: rules, limits: limits}
	a.scenario, a.sizes, err = config.Series(rules)
	return a, err
}

// player is who has a seat: an adviser, the game's own bot, or else chance.
type player struct {
	adviser policy.Adviser
	ownBot  bool
}

// outcome is how a game came out.
type outcome struct {
	players, steps int
	verdict        wire.Verdict
	result         json.RawMessage
	// endless says that it was cut off, and failure is what else kept it from finishing.
	endless bool
	failure error
	// needsModel says that an ask had no bot function.
	needsModel bool
}

func (o *outcome) finished() bool { return !o.endless && o.failure == nil }

// play calls seat for each, with the number of them.
func (a *arena) play(index int, seat func(number, of int) player) (o outcome) {
	scenario := a.scenario(index)
	o.players, scenario.Manual, scenario.Levels = scenario.Players, true, make([]int, scenario.Players)
	players := make([]player, o.players)
	for i := range players {
		players[i] = seat(i+1, o.players)
		if players[i].ownBot {
			scenario.Levels[i] = game.DefaultLevel
		}
	}
	table, err := playtest.NewTable(a.rules, scenario, a.limits, nil)
	if err != nil {
		o.failure = err
		return o
	}
	defer table.Close()
	g := table.Game
	for in := table.Next(); in.At != game.Never; in = table.Next() {
		if in.Kind == game.BotTurn {
			question, _ := g.Question(in)
			o.needsModel = o.needsModel || !question.HasBot
			holder := players[g.Controllers()[in.Seat-1]-1]
			if !holder.ownBot && (!question.HasBot || question.Shape.Size().Answers != shape.Endless) {
				value, decision := g.Consult(in, holder.adviser)
				in.Value, in.Decision = value, &decision
			}
		}
		if refusal := table.Step(in); refusal != nil && in.Decision != nil {
			o.failure = errors.New("a validate accepted an answer and then refused it, so it must be changing something")
			return o
		}
	}
	o.steps, o.result = len(table.Record.Entries), g.Result()
	o.verdict = wire.ReadVerdict(o.result)
	if failure := g.Failure(); failure != nil && failure.Limit == "game-steps" {
		o.endless = true
	} else if g.State() != game.Finished {
		o.failure = cmp.Or(failure, &vm.Error{Position: vm.Position{File: game.MainFile, Line: 1}, Message: "the rules wait for an action or a wake, and bots send neither"})
	}
	return o
}

func (a *arena) playAtRandom(index int) outcome {
	return a.play(index, func(int, int) player { return player{} })
}

// A game is endless if it is so many times as long as the longest of some random ones, and not short.
const sampleGames, endlessTimes, shortSteps = 12, 10, 2000

// sample plays a few games at random, and then cuts off any that is far longer: bots that have learnt to stall are costly.
func (a *arena) sample() ([]outcome, error) {
	games := inParallel(0, sampleGames, a.playAtRandom)
	failed := games[0]
	games = slices.DeleteFunc(games, func(o outcome) bool { return !o.finished() })
	if len(games) == 0 {
		return nil, cmp.Or(failed.failure, errors.New("bots that play at random never finish the game"))
	}
	longest := slices.MaxFunc(games, func(a, b outcome) int { return a.steps - b.steps }).steps
	a.limits.GameSteps = min(a.limits.GameSteps, max(shortSteps, endlessTimes*longest))
	return games, nil
}

// inParallel works on so many indexes from one, on all cores, and gives the results in order.
func inParallel[T any](from, count int, work func(index int) T) []T {
	results := make([]T, count)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				results[i] = work(from + i)
			}
		})
	}
	workers.Wait()
	return results
}
