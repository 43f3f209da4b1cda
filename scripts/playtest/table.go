package playtest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// Observer sees a step just after it ran, while Game.Frame still shows it.
type Observer func(g *game.Game, out game.Output)

// Table drives one game by hand. Between moves, whatever needs no person
// happens by itself: bots answer, and delays elapse while no ask is open.
type Table struct {
	Game *game.Game
	// Record is the journal so far.
	Record game.Record
	// Host answers room:call. Without it, every call gets an error.
	Host func(game.Call) game.Input

	now     int64
	observe Observer
}

// NewTable begins the game of a scenario, without playing its inputs.
func NewTable(rules *game.Rules, scenario Scenario, limits game.Limits, observe Observer) (*Table, error) {
	players := cmp.Or(scenario.Players, rules.Info.Players.Min)
	if err := rules.Info.Players.Check(players); err != nil {
		return nil, err
	}
	options, err := rules.CheckOptions(scenario.Options)
	if err != nil {
		return nil, err
	}
	header := game.Header{
		ID: "test", Rules: rules.Bundle.Hash, Runtime: game.Runtime, Seed: game.SeedFrom(scenario.Seed), Options: options,
	}
	for seat := 1; seat <= players; seat++ {
		header.Seats = append(header.Seats, game.Seat{Name: fmt.Sprint("Player ", seat)})
	}
	for _, seat := range scenario.Bots {
		if seat < 1 || seat > players {
			return nil, fmt.Errorf("bots: there is no seat %d", seat)
		}
		header.Seats[seat-1].Bot = true
	}
	t := &Table{
		Game:   game.New(rules, header, game.Config{Limits: limits, Shuffles: scenario.Shuffles}),
		Record: game.Record{Header: header}, observe: observe,
	}
	t.Step(game.Input{Kind: game.Start})
	t.Settle()
	return t, nil
}

// Close frees the game.
func (t *Table) Close() { t.Game.Close() }

// Play makes a move, and returns its refusal if there is one.
func (t *Table) Play(move Move) *game.Refusal {
	defer t.Settle()
	in := game.Input{Seat: move.Seat, Value: move.Value}
	switch {
	case move.Advance != nil:
		t.advance(t.now + int64(math.Round(*move.Advance*1000)))
		return nil
	case move.Act != "":
		in.Kind, in.Name = game.Act, move.Act
		return t.Step(in)
	case move.Leave:
		in.Kind = game.Leave
		return t.Step(in)
	case move.Pass:
		in.Kind = game.Pass
	case move.Timeout:
		in.Kind = game.Timeout
	case move.Bot:
		in.Kind = game.BotTurn
	default:
		in.Kind = game.Answer
	}
	asks := t.Game.Asks()
	oldest := slices.IndexFunc(asks, func(ask game.OpenAsk) bool { return ask.Seat == move.Seat })
	if oldest < 0 {
		return &game.Refusal{Code: game.CodeStale, Message: fmt.Sprintf("seat %d has no open ask", move.Seat)}
	}
	in.ID = asks[oldest].ID
	return t.Step(in)
}

// Step applies one input at the present time, and lets nothing else happen.
func (t *Table) Step(in game.Input) *game.Refusal {
	t.now = max(t.now, in.At)
	in.At = t.now
	out := t.Game.Step(in)
	if out.Ran {
		t.Record.Entries = append(t.Record.Entries, out.Entry)
		if t.observe != nil {
			t.observe(t.Game, out)
		}
	}
	return out.Refusal
}

// Settle runs the game until it needs a person, or is over.
func (t *Table) Settle() {
	for {
		t.answerCalls()
		next := t.Game.Next()
		if next.At == game.Never || next.At > t.now && len(t.Game.Asks()) > 0 {
			return
		}
		t.Step(next)
	}
}

func (t *Table) advance(until int64) {
	for next := t.Game.Next(); next.At <= until; next = t.Game.Next() {
		t.Step(next)
		t.answerCalls()
	}
	t.now = until
}

func (t *Table) answerCalls() {
	for calls := t.Game.Calls(); len(calls) > 0; calls = t.Game.Calls() {
		if t.Host != nil {
			t.Step(t.Host(calls[0]))
		} else {
			t.Step(calls[0].Reply(nil, fmt.Errorf("there is no host function named %q", calls[0].Name)))
		}
	}
}
