package playtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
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
	// Observe, if not nil, sees each step.
	Observe Observer
	// Before, if not nil, sees each input while the game still stands as it found it.
	Before func(g *game.Game, in game.Input)

	now    int64
	manual bool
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
	return LayProfiled(rules, scenario, limits, observe, nil)
}

// LayProfiled is LayTable for a game whose lines are counted, unless profile is nil.
func LayProfiled(rules *game.Rules, scenario Scenario, limits game.Limits, observe Observer, profile *vm.Profile) (*Table, error) {
	header, err := scenario.header(rules)
	if err != nil {
		return nil, err
	}
	config := game.Config{
		Limits: limits, Shuffles: scenario.Shuffles, Rolls: scenario.Rolls, BotPauseMillis: millis(scenario.BotPause),
		ThinksInPlace: true, Profile: profile,
	}
	for _, seat := range scenario.NoBotFunctions {
		config.NoBotFunctions |= world.Only(seat)
	}
	return &Table{
		Game: game.New(rules, header, config), Record: game.Record{Header: header}, manual: scenario.Manual, Observe: observe,
	}, nil
}

// Resume lays a manual table on which a record has been played. observe sees each of its steps.
func Resume(rules *game.Rules, record game.Record, config game.Config, observe Observer) (*Table, error) {
	t := &Table{Game: game.New(rules, record.Header, config), Record: record, manual: true, Observe: observe}
	t.Record.Entries = slices.Clip(record.Entries)
	for step, entry := range game.Standing(record.Entries) {
		out, err := t.Game.Redo(step, entry)
		if err != nil {
			t.Close()
			return nil, err
		}
		if observe != nil {
			observe(t.Game, out)
		}
	}
	t.now = t.Game.Now()
	return t, nil
}

// FailAgain runs anew the last step of a record, if that hit a limit or a bot's
// error. A journal has only the text of those, and a designer wants the place, the
// traceback and what was printed. The failure is nil for any other record.
func FailAgain(rules *game.Rules, record game.Record, config game.Config) (failure *vm.Error, printed []string) {
	last := len(record.Entries) - 1
	if last < 0 || record.Entries[last].Overrun == "" || record.Entries[last].Digest != 0 {
		return nil, nil
	}
	g, err := game.Replay(rules, game.Record{Header: record.Header, Entries: record.Entries[:last]}, config)
	if err != nil {
		return nil, nil
	}
	defer g.Close()
	out := g.Step(record.Entries[last].Input)
	return g.Failure(), out.Printed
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

// Next is what will happen if nobody moves. A host call comes first, and at once.
func (t *Table) Next() game.Input {
	calls := t.Game.Calls()
	switch {
	case len(calls) == 0:
		return t.Game.Next()
	case t.Host != nil:
		return t.Host(calls[0])
	}
	return calls[0].Reply(nil, fmt.Errorf("there is no host function named %q", calls[0].Name))
}

// AwaitsPerson says whether a person is asked, and no bot is about to move.
func (t *Table) AwaitsPerson() bool {
	if kind := t.Game.Next().Kind; len(t.Game.Calls()) > 0 || kind != game.Timeout && kind != game.Timer {
		return false
	}
	controllers := t.Game.Controllers()
	return slices.ContainsFunc(t.Game.Asks(), func(ask game.OpenAsk) bool {
		return !t.Game.IsBotSeat(controllers[ask.Seat-1])
	})
}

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

// Step applies one input at the present time, and lets nothing else happen.
func (t *Table) Step(in game.Input) *game.Refusal {
	t.now = max(t.now, in.At)
	in.At = t.now
	if t.Before != nil {
		t.Before(t.Game, in)
	}
	out := t.Game.Step(in)
	if out.Ran {
		t.Record.Entries = append(t.Record.Entries, out.Entry)
		if t.Observe != nil {
			t.Observe(t.Game, out)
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
	for len(t.Game.Calls()) > 0 {
		_ = t.Step(t.Next())
	}
}
