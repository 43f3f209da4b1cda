package main

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// BenchmarkMove is a room thread's part of a move, with as many rooms as keep the
// caches cold. It is for profiling.
func BenchmarkMove(b *testing.B) {
	rules := must(game.Load(must(bundle.From(bundle.FS(examples.Games), "gomoku")), game.DefaultLimits()))
	var values [gameMoves][]byte
	for i, cell := range script {
		values[i] = fmt.Appendf(nil, `{"x":%d,"y":%d}`, cell[0], cell[1])
	}
	games := make([]*game.Game, 200)
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		room, move := n%len(games), n/len(games)%gameMoves
		if move == 0 {
			games[room] = game.New(rules, game.Header{Options: []byte("{}"), Seats: make([]game.Seat, 2)}, game.Config{Limits: game.DefaultLimits()})
			games[room].Step(game.Input{Kind: game.Start})
		}
		g := games[room]
		out := g.Step(game.Input{Kind: game.Answer, Seat: 1 + move%2, ID: 1 + move/2, Value: values[move]})
		if out.Refusal != nil || g.Frame(1) == nil || g.Frame(2) == nil || (g.State() == game.Finished) != (move == gameMoves-1) {
			b.Fatal("the script does not fit the game at move ", move+1)
		}
	}
}
