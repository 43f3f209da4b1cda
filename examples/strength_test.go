package examples_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
	"github.com/moonhall/moonhall/wire"
)

// searchers are the examples whose bots search.
var searchers = []string{"chess", "gomoku"}

// playAtRandom makes one of a seat's legal moves, each as likely as the others.
func (tb table) playAtRandom(id string, seat int, random *rand.Rand) {
	if id == "chess" {
		answers := decode[chessView](tb.t, tb.Game.Snapshot(seat, tb.Now())).Asks[0].answers()
		tb.answer(seat, answers[random.IntN(len(answers))])
		return
	}
	for tb.Play(playtest.Move{Seat: seat, Value: encode(wire.Cell{X: 1 + random.IntN(15), Y: 1 + random.IntN(15)})}) != nil {
		continue
	}
}

// beatRandom plays games against random moves, and counts those that the bot wins within so many of them.
func beatRandom(t *testing.T, id string, games, moves int) (wins int) {
	rules, random := example(t, id), rand.New(rand.NewPCG(1, 1))
	for seed := range games {
		bot := 1 + seed%2
		tb := begin(t, rules, playtest.Scenario{Seed: int64(seed), Bots: []int{bot}}, nil)
		for made := 0; made < moves && tb.Game.State() == game.Playing; made++ {
			tb.playAtRandom(id, 3-bot, random)
		}
		if slices.Contains(tb.Game.Winners(), bot) {
			wins++
		}
	}
	t.Logf("won %d of %d", wins, games)
	return wins
}

// A rate of 98% shows only in 50 games or more, for which chess is too slow without -full.
func TestBotsBeatARandomPlayer(t *testing.T) {
	ids, games := []string{"gomoku"}, 50
	if *full {
		ids, games = searchers, 100
	} else if testing.Short() {
		t.Skip("it plays whole games")
	}
	for _, id := range ids {
		t.Run(id, func(t *testing.T) {
			if beatRandom(t, id, games, math.MaxInt)*100 < games*98 {
				t.Error("that is under 98%")
			}
		})
	}
}

// A poor bot may well win two games against random moves, but not as soon as this.
func TestTheChessBotMatesARandomPlayerSoon(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	const games, moves = 2, 30
	if beatRandom(t, "chess", games, moves) < games {
		t.Errorf("a game was not won within %d moves", moves)
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	if !*full {
		t.Skip("it takes half an hour; give -full")
	}
	for _, match := range []struct {
		id           string
		level, games int
	}{{"chess", 2, 40}, {"chess", 3, 14}, {"gomoku", 2, 120}, {"gomoku", 3, 53}} {
		t.Run(fmt.Sprint(match.id, "/", match.level), func(t *testing.T) {
			config := sim.Config{Games: match.games, Levels: []int{match.level, match.level - 1}, Limits: game.DefaultLimits()}
			report, err := sim.Run(t.Context(), example(t, match.id), config)
			if err != nil || report.Finished != match.games {
				t.Fatal(err, report)
			}
			best := report.Levels[0]
			t.Log("\n", report.Text())
			if best.Label != fmt.Sprint("level ", match.level) || best.Low <= report.Levels[1].High {
				t.Error("the higher level is not clearly the better")
			}
		})
	}
}

// BenchmarkBotMove times the moves of games in which a level plays itself.
func BenchmarkBotMove(b *testing.B) {
	for _, id := range searchers {
		for level := 1; level <= game.MaxLevel; level++ {
			b.Run(fmt.Sprint(id, "/", level), func(b *testing.B) {
				rules, slowest := example(b, id), time.Duration(0)
				var tb table
				for seed := int64(0); b.Loop(); seed++ {
					if seed == 0 || tb.Game.State() != game.Playing {
						tb = begin(b, rules, playtest.Scenario{Seed: seed, Levels: []int{level, level}}, nil)
					}
					began := time.Now()
					tb.must(playtest.Move{Seat: tb.Game.Asks()[0].Seat, Bot: true})
					slowest = max(slowest, time.Since(began))
				}
				b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			})
		}
	}
}
