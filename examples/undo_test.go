package examples_test

import (
	"slices"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// BenchmarkUndoLateInIsles takes back the last move that can be, in a usual game and in a long one.
func BenchmarkUndoLateInIsles(b *testing.B) {
	b.Run("3 players, 8 points", func(b *testing.B) { undoLate(b, playtest.Scenario{Seed: 1, Players: 3, Bots: []int{1, 2, 3}}) })
	b.Run("4 players, 10 points", func(b *testing.B) {
		undoLate(b, playtest.Scenario{Seed: 1, Players: 4, Bots: []int{1, 2, 3, 4}, Options: []byte(`{"points":10}`)})
	})
}

func undoLate(b *testing.B, scenario playtest.Scenario) {
	rules, config := example(b, "isles"), game.Config{Limits: game.DefaultLimits()}
	record := begin(b, rules, scenario, nil).Record
	for i, entry := range record.Entries { // only a person can undo
		if entry.Kind == game.BotTurn && entry.Value == nil {
			record.Entries[i].Kind = game.Pass
		} else if entry.Kind == game.BotTurn {
			record.Entries[i].Kind = game.Answer
		}
	}
	var g *game.Game
	for g == nil || g.Undoer(g.Now()) == game.Watcher {
		var err error
		record.Entries = slices.Clip(record.Entries[:len(record.Entries)-1])
		g, err = game.Replay(rules, record, config)
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(g.Close)
	}
	last := len(record.Entries) - 1
	b.ReportAllocs()
	for b.Loop() {
		refusal := g.Step(game.Input{Kind: game.Undo, Seat: g.Undoer(g.Now())}).Refusal
		if _, err := g.Redo(last, record.Entries[last]); refusal != nil || err != nil {
			b.Fatal(refusal, err)
		}
	}
	b.ReportMetric(float64(last), "steps")
}
