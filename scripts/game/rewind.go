package game

import (
	"iter"
	"slices"
)

// fate is what later undos and amendments have made of an entry.
type fate uint8

const (
	// skipped entries are not run at all.
	skipped fate = 1 << iota
	// moved ones now follow other steps than they did, so their digests say nothing.
	moved
	// rewound is an Undo or an Amend that the entries before it already allow for.
	rewound
)

func (f fate) has(flag fate) bool { return f&flag != 0 }

// Standing yields a journal's entries for Redo, marked so that it passes over what
// was later undone. Each Undo would otherwise cost a replay of its own.
func Standing(entries []Entry) iter.Seq2[int, Entry] {
	marked, _ := markUndone(entries, 0)
	return slices.All(marked)
}

// Undone says of an entry from Standing that it is an Undo or an Amend, or was taken back by one.
func (e Entry) Undone() bool { return e.fate.has(skipped | rewound) }

// WithoutUndone returns the entries that would have been, had nothing been taken back.
func WithoutUndone(entries []Entry) []Entry {
	kept := make([]Entry, 0, len(entries))
	for _, entry := range Standing(entries) {
		if !entry.Undone() {
			entry.fate = 0
			kept = append(kept, entry)
		}
	}
	return kept
}

// markUndone takes the entries of a journal from step first on. It also says whether
// each Undo and Amend has its move among them.
func markUndone(entries []Entry, first int) (marked []Entry, whole bool) {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Kind == Undo || e.Kind == Amend }) {
		return entries, true
	}
	marked = slices.Clone(entries)
	pending := 0
	for i := range slices.Backward(marked) {
		switch e := &marked[i]; {
		case e.Kind == Undo:
			e.fate = rewound
			if pending > 0 {
				e.fate = skipped
			}
			pending++
		case pending == 0:
		case outlastsUndo(e.Kind):
			e.fate = moved
		case e.Kind != Answer && e.Kind != Pass || e.Seat < 1:
			return entries, false
		default:
			e.fate = skipped
			if !e.Refused {
				pending--
			}
		}
	}
	for i, e := range marked {
		if e.Kind != Amend {
			continue
		}
		if e.ID <= first || e.ID >= first+i {
			return entries, false
		}
		markAmended(marked[e.ID-first:i], e.Value)
		marked[i].fate |= rewound
	}
	if pending > 0 {
		return entries, false
	}
	return marked, true
}

// markAmended gives the first of some entries another value. With none it is taken
// back, and so are the timers that have ended since, which are due again if they still run.
func markAmended(entries []Entry, value []byte) {
	for i := range entries {
		e := &entries[i]
		e.fate |= moved
		if value == nil && (i == 0 || e.Kind == Timer && entries[0].Kind != Act) {
			e.fate |= skipped
		}
	}
	if move := &entries[0]; value != nil {
		move.Value = value
		if move.Kind == Pass {
			move.Kind = Answer
		}
	}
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

// rewind begins an Undo or an Amend: it makes the game anew from its journal, as that
// entry leaves it. It returns what each viewer had until now. After a refusal the game is as it was.
func (g *Game) rewind(in Input) (had []digest, _ *Refusal) {
	entries, _ := ParseEntries(g.journal) // the game wrote it
	marked, whole := markUndone(append(entries, Entry{Input: in}), 0)
	had = g.digestViewers()
	if !whole || g.rebuild(marked[:len(entries)]) != nil {
		return nil, &Refusal{Code: CodeInvalid, Message: "that move cannot be taken back, as the game does not replay"}
	}
	if g.thought != nil {
		g.thought.undone = true
	}
	return had, nil
}

// rebuild makes the game anew from its marked entries, or leaves it as it was.
func (g *Game) rebuild(marked []Entry) error {
	// The rules' callbacks are bound to g, so the new game is made in its place.
	old := *g
	g.reset()
	for step, entry := range marked {
		if _, err := g.Redo(step, entry); err != nil {
			g.Close()
			*g = old
			return err
		}
	}
	for _, s := range old.seats {
		g.SetStandIn(s.number, s.standInFrom)
	}
	g.keepsTwin, g.reported = old.keepsTwin, old.reported
	g.journal, g.twin, g.thought, old.twin = old.journal, old.twin, old.thought, nil
	old.Close()
	return nil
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
