package examples_test

import (
	"encoding/json"
	"testing"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func exampleFiles(t testing.TB, id string) *bundle.Bundle {
	t.Helper()
	files, err := bundle.From(bundle.FS(examples.Games), id)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func compile(t testing.TB, files *bundle.Bundle) *game.Rules {
	t.Helper()
	rules, err := game.Load(files, game.DefaultLimits())
	if err != nil {
		t.Fatal(game.Report(err))
	}
	if len(rules.Warnings) > 0 {
		t.Errorf("warnings: %v", rules.Warnings)
	}
	return rules
}

func example(t testing.TB, id string) *game.Rules {
	t.Helper()
	return compile(t, exampleFiles(t, id))
}

func encode(value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

func decode[T any](t testing.TB, encoded []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(encoded, &value); err != nil {
		t.Fatalf("%v in %s", err, encoded)
	}
	return value
}

// stacked is a shuffle that puts these values first.
func stacked[T any](values ...T) []json.RawMessage {
	first := make([]json.RawMessage, len(values))
	for i, value := range values {
		first[i] = encode(value)
	}
	return first
}

// table is a game in a test, which fails if the game does or a move is refused.
type table struct {
	*playtest.Table
	t testing.TB
}

func begin(t testing.TB, rules *game.Rules, scenario playtest.Scenario, observe playtest.Observer) table {
	t.Helper()
	return beginWithin(t, game.DefaultLimits(), rules, scenario, observe)
}

func beginWithin(t testing.TB, limits game.Limits, rules *game.Rules, scenario playtest.Scenario, observe playtest.Observer) table {
	t.Helper()
	begun, err := playtest.NewTable(rules, scenario, limits, observe)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(begun.Close)
	if failure := begun.Game.Failure(); failure != nil {
		t.Fatalf("%s\n%s", encode(scenario), failure.Report())
	}
	return table{begun, t}
}

func (tb table) must(move playtest.Move) {
	tb.t.Helper()
	if refusal := tb.Play(move); refusal != nil {
		tb.t.Fatalf("%s was refused: %v; open asks: %v", encode(move), refusal, tb.Game.Asks())
	}
	if failure := tb.Game.Failure(); failure != nil {
		tb.t.Fatal(failure.Report())
	}
}

func (tb table) answer(seat int, value any) {
	tb.t.Helper()
	tb.must(playtest.Move{Seat: seat, Value: encode(value)})
}

func (tb table) advance(seconds float64) {
	tb.t.Helper()
	tb.must(playtest.Move{Advance: &seconds})
}

// oneOf is the answer to a one_of ask.
type oneOf struct {
	Key   string `json:"key"`
	Value any    `json:"value,omitempty"`
}
