// Package randomplay gives tests a game that takes every kind of input, and
// players who send them all, in no sensible order.
package randomplay

import (
	_ "embed"
	"math/rand/v2"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// Source is the game's game.lua. A stored journal depends on it.
//
//go:embed game.lua
var Source []byte

// Rules loads the game.
func Rules(t testing.TB) *game.Rules {
	t.Helper()
	rules, err := game.Load(bundle.New("everything", map[string][]byte{game.MainFile: Source}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

var values = []string{`4`, `7`, `[3,1]`, `{"key":"no"}`, `{"say":"\"月\"\n\u0000","at":{"x":1,"y":9}}`}

// Play makes up to so many moves at a manual table, as a server would: what is
// due runs first, and an input may come at the very moment of a deadline.
func Play(table *playtest.Table, seed int64, moves int) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for ; moves > 0 && table.Game.State() == game.Playing; moves-- {
		at := table.Now() + int64(random.IntN(3))*500
		for next := table.Game.Next(); next.At <= at; next = table.Game.Next() {
			_ = table.Step(next)
		}
		_ = table.Play(playtest.Move{Advance: new(float64(at-table.Now()) / 1000)})
		_ = table.Play(randomMove(random))
	}
}

func randomMove(random *rand.Rand) playtest.Move {
	seat, which := 1+random.IntN(3), playtest.Which{Place: 1 + random.IntN(2)}
	value := []byte(values[random.IntN(len(values))])
	if random.IntN(100) == 0 && seat > 1 { // with nobody left, the game would be abandoned
		return playtest.Move{Seat: seat, Leave: true}
	}
	answer := playtest.Move{Seat: seat, Value: value, Ask: which}
	moves := []playtest.Move{
		answer, answer, answer, answer, answer,
		{Seat: seat, Pass: true, Ask: which}, {Seat: seat, Bot: true, Ask: which},
		{Seat: seat, Act: "shout", Value: value}, {Seat: seat, Offline: true}, {Seat: seat, Online: true},
		{Seat: seat, Away: true, After: 1}, {Seat: seat, Back: true},
		{Wake: "bell", Value: value}, {Call: which, Value: value}, {Call: which, Error: new("it broke")},
	}
	return moves[random.IntN(len(moves))]
}
