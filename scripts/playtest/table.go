package playtest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
)

// Observer sees a step just after it ran, while Game.Frame still shows it.
type Observer func(g *game.Game, out game.Output)

// Table drives one game by hand. Unless its scenario is manual, whatever needs
// no person happens by itself between moves: bots answer, host calls return,
// and delays elapse while no ask is open.
type Table struct {
	Game *game.Game
	// Record is the journal so far.
	Record game.Record
	// Host answers room:call. Without it, every call gets an error.
	Host func(game.Call) game.Input

	now     int64
	manual  bool
	observe Observer
}

// NewTable begins the game of a scenario, without playing its inputs.
func NewTable(rules *game.Rules, scenario Scenario, limits game.Limits, observe Observer) (*Table, error) {
	t, err := LayTable(rules, scenario, limits, observe)
	if err == nil {
		t.Start()
	}
	return t, err
}

// LayTable is NewTable for a caller who sets Host and then calls Start.
func LayTable(rules *game.Rules, scenario Scenario, limits game.Limits, observe Observer) (*Table, error) {
	header, err := scenario.header(rules)
	if err != nil {
		return nil, err
	}
	config := game.Config{Limits: limits, Shuffles: scenario.Shuffles, BotPauseMillis: millis(scenario.BotPause)}
	return &Table{
		Game: game.New(rules, header, config), Record: game.Record{Header: header}, manual: scenario.Manual, observe: observe,
	}, nil
}

// Start begins the game.
func (t *Table) Start() {
	_ = t.Step(game.Input{Kind: game.Start})
	t.Settle()
}

// Close frees the game.
func (t *Table) Close() { t.Game.Close() }

// Now is the game time, which may be later than the last step.
func (t *Table) Now() int64 { return t.now }

// PlayAll makes moves until the game fails, and lists those that were refused.
func (t *Table) PlayAll(moves []Move) (refused []int) {
	refused = []int{}
	for i, move := range moves {
		if t.Game.State() != game.Failed && t.Play(move) != nil {
			refused = append(refused, i)
		}
	}
	return refused
}

// Play makes a move, and returns its refusal if there is one.
func (t *Table) Play(move Move) *game.Refusal {
	if err := move.check(); err != nil {
		return &game.Refusal{Code: game.CodeInvalid, Message: err.Error()}
	}
	if move.Advance != nil {
		t.advance(t.now + millis(*move.Advance))
		t.Settle()
		return nil
	}
	in, err := t.input(move)
	if t.Game.State() != game.Playing {
		err = errors.New("the game is over")
	}
	if err != nil {
		return &game.Refusal{Code: game.CodeStale, Message: err.Error()}
	}
	defer t.Settle()
	return t.Step(in)
}

func (t *Table) input(move Move) (game.Input, error) {
	in := game.Input{Kind: game.Answer, Seat: move.Seat, Value: move.Value}
	switch {
	case move.Timer:
		if in = t.Game.NextTimer(); in.At == game.Never {
			return in, errors.New("no delay, wait or hold is running")
		}
	case move.Call != Which{}:
		return t.callReply(move)
	case move.Wake != "":
		in.Kind, in.Name, in.Seat = game.Wake, move.Wake, 0
	case move.Act != "":
		in.Kind, in.Name = game.Act, move.Act
	case move.Leave:
		in.Kind = game.Leave
	case move.Offline:
		in.Kind = game.Offline
	case move.Online:
		in.Kind = game.Online
	case move.Away:
		in.Kind, in.ID = game.Away, int(millis(move.After))
	case move.Back:
		in.Kind = game.Back
	case move.Forfeit:
		in.Kind = game.Forfeit
	case move.Desert:
		in.Kind = game.Desert
	default:
		return t.askReply(move)
	}
	return in, nil
}

func (t *Table) askReply(move Move) (game.Input, error) {
	// A wait is left open for an action to end. An answer shows that none is coming.
	for !t.manual && len(t.Game.Asks()) == 0 && t.Game.Next().At != game.Never {
		_ = t.Step(t.Game.Next())
		t.Settle()
	}
	ids, names := asksOf(t.Game, move.Seat)
	index := move.Ask.find(names)
	switch {
	case len(names) == 0:
		return game.Input{}, fmt.Errorf("seat %d has no open ask", move.Seat)
	case index < 0:
		return game.Input{}, fmt.Errorf("seat %d has no such ask open, only: %s", move.Seat, strings.Join(names, ", "))
	}
	in := game.Input{Kind: game.Answer, Seat: move.Seat, ID: ids[index], Value: move.Value}
	switch {
	case move.Pass:
		in.Kind = game.Pass
	case move.Timeout:
		in.Kind = game.Timeout
	case move.Bot:
		in.Kind = game.BotTurn
	}
	return in, nil
}

func (t *Table) callReply(move Move) (game.Input, error) {
	index := move.Call.find(callNames(t.Game))
	if index < 0 {
		return game.Input{}, errors.New("no such host call is open")
	}
	var err error
	if move.Error != nil {
		err = errors.New(*move.Error)
	}
	return t.Game.Calls()[index].Reply(move.Value, err), nil
}

func asksOf(g *game.Game, seat int) (ids []int, names []string) {
	for _, ask := range g.Asks() {
		if ask.Seat == seat {
			ids, names = append(ids, ask.ID), append(names, ask.Name)
		}
	}
	return ids, names
}

func callNames(g *game.Game) (names []string) {
	for _, call := range g.Calls() {
		names = append(names, call.Name)
	}
	return names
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

// Settle runs the game until a person could move, or it is over.
func (t *Table) Settle() {
	for !t.manual {
		t.answerCalls()
		next := t.Game.Next()
		if next.At == game.Never {
			return
		}
		if next.At > t.now && !t.Game.AllBots() && (len(t.Game.Asks()) > 0 || !t.Game.Delayed()) {
			return
		}
		_ = t.Step(next)
	}
}

// PlayOut lets bots answer every ask, until the game is over or waits for
// something else that only a person or the host could do.
func (t *Table) PlayOut() {
	for {
		t.answerCalls()
		next := t.Game.Next()
		if asks := t.Game.Asks(); len(asks) > 0 && next.At > t.now {
			next = game.Input{Kind: game.BotTurn, Seat: asks[0].Seat, ID: asks[0].ID}
		}
		if next.At == game.Never {
			return
		}
		_ = t.Step(next)
	}
}

func (t *Table) advance(until int64) {
	for next := t.Game.Next(); next.At <= until && !t.manual; next = t.Game.Next() {
		_ = t.Step(next)
		t.answerCalls()
	}
	t.now = until
}

func (t *Table) answerCalls() {
	for calls := t.Game.Calls(); len(calls) > 0; calls = t.Game.Calls() {
		if t.Host != nil {
			_ = t.Step(t.Host(calls[0]))
		} else {
			_ = t.Step(calls[0].Reply(nil, fmt.Errorf("there is no host function named %q", calls[0].Name)))
		}
	}
}
