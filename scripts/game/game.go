// Package game is a game and its journal, driven as Step(input) → output. To take a move
// back, or to refuse one that broke the rules, it replays the journal in a new room.
// It does no I/O and reads no clock, so the server, the test runner, the simulator and
// replay all run the same code.
//
// A Game belongs to one goroutine at a time. Times are milliseconds of game
// time unless a name says otherwise.
package game

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/bot"
	"github.com/moonhall/moonhall/scripts/room"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Game is one room's rules in play. What it says of them comes from the current run.
type Game struct {
	*room.Room
	config Config
	// entries holds the stored form of all so far.
	entries []byte

	// copy is where bots think. It is nil until one does.
	copy *bot.Copy
	// thought is the one that is out and still of use, if any.
	thought *Thought
	// reported holds the lines of the errors that the game has survived.
	reported []vm.Position
}

// Output is what a step did. What viewers see of it comes from Frame.
type Output struct {
	room.Output
	// Stored is Entry in its stored form. Nobody may change it.
	Stored []byte
	// Survived is an error that the game went back from. One at the same line is told only once.
	Survived *vm.Error
	// Again says that the step only amended an earlier move, and the input is still to be given.
	Again bool
	// ReplayedWork is about how many instructions it took to go back, for an undo or after an error.
	ReplayedWork int
}

// New prepares a game. No Lua runs until the Start input. Close it when done.
func New(rules *Rules, header Header, config Config) *Game {
	return &Game{Room: room.New(rules, header, config), config: config}
}

// Close frees the game's coroutines. Its views stay readable.
func (g *Game) Close() {
	g.closeCopy()
	g.Room.Close()
}

// SetYield replaces Config.Yield, for a game that passes to another goroutine.
func (g *Game) SetYield(yield func() bool) {
	g.config.Yield = yield
	g.Room.SetYield(yield)
}

// Step applies one input. Its time is raised to that of the step before.
func (g *Game) Step(in Input) Output {
	if g.config.ThinksInPlace {
		in = g.thinkInPlace(in)
	}
	if thought := g.BeginThought(in); thought != nil {
		thought.Run(g.config.Yield)
		in, _ = g.EndThought(thought, in.At)
	}
	if in.Kind == Undo {
		undo, refusal := g.CheckUndo(in)
		if refusal != nil {
			return Output{Output: room.Output{Refusal: refusal}}
		}
		return g.goBack(undo)
	}
	out := g.Room.Step(in)
	if broken := g.Broken(); broken != nil && g.config.ForgiveInputs {
		return g.survive(in, out, broken)
	}
	if out.Refusal != nil && in.Decision != nil {
		g.distrustCopy(in)
	}
	return g.keep(out)
}

// keep adds a step to the journal, if it ran.
func (g *Game) keep(out room.Output) Output {
	if !out.Ran {
		return Output{Output: out}
	}
	return Output{Output: out, Stored: g.addEntry(out.Entry)}
}

func (g *Game) addEntry(entry Entry) (stored []byte) {
	before := len(g.entries)
	g.entries = entry.Append(g.entries)
	if g.State() != Playing {
		g.closeCopy()
	}
	return slices.Clip(g.entries[before:])
}
