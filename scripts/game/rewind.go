package game

import (
	"iter"
	"slices"
)

// fate is what later undos have made of an entry.
type fate uint8

const (
	stands fate = iota
	// undone entries are not run at all.
	undone
	// moved ones now follow an earlier step than they did, so their digests say nothing.
	moved
	// rewound is an Undo whose answer was never run, so there is nothing to take back.
	rewound
)

// Standing yields a journal's entries for Redo, marked so that it passes over what
// was later undone. Each Undo would otherwise cost a replay of its own.
func Standing(entries []Entry) iter.Seq2[int, Entry] {
	marked, _ := markUndone(entries)
	return slices.All(marked)
}

// Undone says of an entry from Standing that it is an Undo, or was taken back by one.
func (e Entry) Undone() bool { return e.fate == undone || e.fate == rewound }

// WithoutUndone returns the entries that would have been, had nothing been taken back.
func WithoutUndone(entries []Entry) []Entry {
	kept := make([]Entry, 0, len(entries))
	for _, entry := range Standing(entries) {
		if !entry.Undone() {
			entry.fate = stands
			kept = append(kept, entry)
		}
	}
	return kept
}

// markUndone also says whether each Undo has its answer among the entries.
func markUndone(entries []Entry) (marked []Entry, whole bool) {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Kind == Undo }) {
		return entries, true
	}
	marked = slices.Clone(entries)
	pending := 0
	for i := range slices.Backward(marked) {
		switch e := &marked[i]; {
		case e.Kind == Undo:
			if e.fate = rewound; pending > 0 {
				e.fate = undone
			}
			pending++
		case pending == 0:
		case outlastsUndo(e.Kind):
			e.fate = moved
		case e.Kind != Answer && e.Kind != Pass || e.Seat < 1:
			return entries, false
		default:
			if e.fate = undone; !e.Refused {
				pending--
			}
		}
	}
	if pending > 0 {
		return entries, false
	}
	return marked, true
}

// passOver is Redo for an entry that was undone.
func (g *Game) passOver(entry Entry) Output {
	g.beginStep()
	if entry.Kind == Undo {
		g.undo.count++
	}
	if entry.Seat >= 1 && entry.Seat <= len(g.seats) {
		g.sender(entry.Input).undoneBytes += len(entry.Value) + entryOverheadBytes
	}
	g.journal = entry.Append(g.journal)
	return Output{Entry: entry}
}

// rewind begins an Undo: it makes the game anew from its journal, without the
// latest answer. It returns the input as it is to be journaled, and what each
// viewer had until now. After a refusal the game is as it was.
func (g *Game) rewind(in Input) (_ Input, had []digest, _ *Refusal) {
	if refusal := g.undoRefusal(in.Seat, in.At); refusal != nil {
		return in, nil, refusal
	}
	if g.thought != nil && g.thought.input.Kind == Timeout {
		return in, nil, errUndoTooLate
	}
	move := g.undo.moves[len(g.undo.moves)-1]
	in = Input{Kind: Undo, At: in.At, Seat: in.Seat, ID: move.number, Name: move.name, fate: rewound}
	entries, _ := ParseEntries(g.journal) // the game wrote it
	marked, _ := markUndone(append(entries, Entry{Input: in}))
	had = g.digestViewers()

	// The rules' callbacks are bound to g, so the new game is made in its place.
	old := *g
	g.reset()
	for step, entry := range marked[:len(entries)] {
		if _, err := g.Redo(step, entry); err != nil {
			g.Close()
			*g = old
			return in, nil, &Refusal{Code: CodeInvalid, Message: "that move cannot be taken back, as the game does not replay"}
		}
	}
	g.keepsTwin = old.keepsTwin
	g.journal, g.twin, g.thought, old.twin = old.journal, old.twin, old.thought, nil
	if old.Close(); g.thought != nil {
		g.thought.undone = true
	}
	return in, had, nil
}

// digestViewers sums up all that each viewer has of the game, the watcher first.
func (g *Game) digestViewers() []digest {
	common := newDigest().node(g.public).number(g.log.latest())
	digests := []digest{common}
	for _, viewer := range g.seats {
		d := common.number(viewer.log.latest()).word(uint64(g.digestActions(viewer.number))).word(uint64(g.digestChannels(viewer.number)))
		for _, s := range g.seats {
			if viewer.sees.has(s.number) {
				d = d.node(s.private)
			}
		}
		for _, a := range g.asks {
			if g.holder(a) == viewer {
				d = d.text(g.askID(a))
			}
		}
		digests = append(digests, d)
	}
	return digests
}

// resendChanged gives the whole view to those for whom an undo has changed
// anything. The others never saw the answer, and do not hear of this either.
func (g *Game) resendChanged(had []digest) {
	for viewer, has := range g.digestViewers() {
		g.step.resent = append(g.step.resent, has != had[viewer])
	}
}
