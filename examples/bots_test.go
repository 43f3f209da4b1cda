package examples_test

import (
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

var exampleIDs = []string{"gomoku", "holdem", "werewolf", "duel", "clues", "chess", "isles", "tiles", "guilds", "tricks", "patches", "doodle"}

// werewolfOptions leaves every other game at the defaults.
func werewolfOptions(random *rand.Rand) map[string]any {
	if random.IntN(2) == 0 {
		return nil
	}
	roles := []string{"seer", "witch", "hunter", "guard", "idiot", "wolf_king", "cupid"}
	random.Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
	return map[string]any{
		"roles":   roles[:random.IntN(len(roles)+1)],
		"goal":    []string{"everyone", "either", "villagers", "specials"}[random.IntN(4)],
		"sheriff": random.IntN(2) == 0,
	}
}

func playAndReplay(t *testing.T, rules *game.Rules, scenario playtest.Scenario) {
	hasty := game.DefaultLimits()
	if slices.Contains(searchers, rules.Info.ID) {
		hasty.BotInstructions = 100_000
	}
	tb := beginWithin(t, hasty, rules, scenario, nil)
	if tb.Game.State() != game.Finished {
		t.Fatalf("%s is still playing", encode(scenario))
	}
	replayed, err := game.Replay(rules, tb.Record, game.Config{Limits: game.DefaultLimits()})
	if err != nil {
		t.Fatalf("%s: %v", encode(scenario), err)
	}
	if string(replayed.Result()) != string(tb.Game.Result()) {
		t.Fatalf("%s replays to %s, not %s", encode(scenario), replayed.Result(), tb.Game.Result())
	}
}

// slowness is about how many games of the other examples take as long as one of these.
var slowness = map[string]int{"clues": 20, "chess": 200, "gomoku": 20, "isles": 250, "tiles": 250, "guilds": 10, "tricks": 25, "patches": 50, "doodle": 25}

func TestBotGamesFinishAndReplay(t *testing.T) {
	games := 200
	if *full {
		games = 1000
	} else if testing.Short() {
		games = 24
	}
	// The heap is so small that the collector would otherwise run all the time.
	before := debug.SetGCPercent(1000)
	t.Cleanup(func() { debug.SetGCPercent(before) })
	for _, id := range exampleIDs {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			rules, random := example(t, id), rand.New(rand.NewPCG(1, 1))
			counts := rules.Info.Players
			for seed := range 1 + (games-1)/max(1, slowness[id]) {
				scenario := playtest.Scenario{Seed: int64(seed), Players: counts.Min + seed%(counts.Max-counts.Min+1)}
				for seat := range scenario.Players {
					scenario.Bots = append(scenario.Bots, seat+1)
				}
				if id == "werewolf" {
					scenario.Options = encode(werewolfOptions(random))
				}
				t.Run(strconv.Itoa(seed), func(t *testing.T) { playAndReplay(t, rules, scenario) })
			}
		})
	}
}

func TestGamesEndWhenNobodyAnswers(t *testing.T) {
	for _, id := range exampleIDs {
		t.Run(id, func(t *testing.T) {
			tb := begin(t, example(t, id), playtest.Scenario{}, nil)
			tb.advance(86400)
			if tb.Game.State() != game.Finished {
				t.Errorf("after a day it still asks %v", tb.Game.Asks())
			}
		})
	}
}
