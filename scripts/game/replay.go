package game

import (
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
)

// Replay makes the game that a record describes.
func Replay(rules *Rules, record Record, config Config) (*Game, error) {
	g := New(rules, record.Header, config)
	for step, entry := range Standing(record.Entries) {
		if _, err := g.Redo(step, entry); err != nil {
			g.Close()
			return nil, err
		}
	}
	return g, nil
}

// Redo runs a journal's entry again; step is its index. Take both from Standing,
// unless the steps that were undone must be seen. After an error, which is
// a *Divergence if the journal is at fault, the game is of no further use.
func (g *Game) Redo(step int, entry Entry) (Output, error) {
	if entry.NeedsRewind() && !g.rewind(entry.Input) {
		return Output{}, &Divergence{Step: step, Entry: entry, Reason: errNoReplay.Message}
	}
	out, err := g.Room.Redo(step, entry)
	if err != nil {
		return Output{}, err
	}
	return Output{Output: out, Stored: g.addEntry(entry)}, nil
}

var errNoReplay = &Refusal{Code: CodeInvalid, Message: "that move cannot be taken back, as the game does not replay"}

// goBack is the step of an Undo or an Amend.
func (g *Game) goBack(in Input) Output {
	if !g.rewind(in) {
		return Output{Output: room.Output{Refusal: errNoReplay}}
	}
	replayed := g.Work()
	out := g.keep(g.Room.Step(in))
	out.ReplayedWork = replayed
	return out
}

// rewind makes the game anew as an Undo or an Amend leaves its journal, or else leaves it as it was.
func (g *Game) rewind(in Input) bool {
	marked, ok := journal.Rewound(g.parsedEntries(), in)
	return ok && g.goOnFrom(marked)
}

// goOnFrom makes the game anew from marked entries, or else leaves it as it was.
func (g *Game) goOnFrom(marked []Entry) bool {
	replayed, err := room.Replay(g.Rules(), g.Header(), g.config, marked)
	if err != nil {
		return false
	}
	g.goOnIn(replayed)
	g.thought = nil
	return true
}

func (g *Game) goOnIn(replayed *room.Room) {
	replayed.TakeOver(g.Room)
	g.Room.Close()
	g.Room = replayed
}

func (g *Game) parsedEntries() []Entry {
	entries, _ := journal.ParseEntries(g.entries) // the game wrote them
	return entries
}
