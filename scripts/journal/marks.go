package journal

import (
	"iter"
	"slices"
)

// marks say what later undos and amendments have made of an entry.
type marks uint8

const (
	skipped marks = 1 << iota
	moved
	rewound
)

// Skipped says that the entry was taken back, and is not run at all.
func (e Entry) Skipped() bool { return e.marks&skipped != 0 }

// Moved says that the entry now follows other steps than it did, so its digest says nothing.
func (e Entry) Moved() bool { return e.marks&moved != 0 }

// Undone says that the entry is an Undo or an Amend, or was taken back by one.
func (e Entry) Undone() bool { return e.marks&(skipped|rewound) != 0 }

// NeedsRewind says that the entry is an Undo or an Amend that the entries before it do not yet allow for.
func (e Entry) NeedsRewind() bool { return (e.Kind == Undo || e.Kind == Amend) && !e.Undone() }

// Standing yields a journal's entries, marked so that a replay passes over what
// was later undone. Each Undo would otherwise cost a replay of its own.
func Standing(entries []Entry) iter.Seq2[int, Entry] {
	marked, _ := Mark(entries, 0)
	return slices.All(marked)
}

// Rewound returns the entries, marked as undos or amendments after them would leave them.
func Rewound(entries []Entry, later ...Input) (marked []Entry, ok bool) {
	marked = slices.Clip(entries)
	for _, in := range later {
		marked = append(marked, Entry{Input: in})
	}
	marked, ok = Mark(marked, 0)
	return marked[:len(entries)], ok
}

// WithoutUndone returns the entries that would have been, had nothing been taken back.
func WithoutUndone(entries []Entry) []Entry {
	kept := make([]Entry, 0, len(entries))
	for _, entry := range Standing(entries) {
		if !entry.Undone() {
			entry.marks = 0
			kept = append(kept, entry)
		}
	}
	return kept
}

// Mark takes the entries of a journal from step first on. It also says whether
// each Undo and Amend has its move among them.
func Mark(entries []Entry, first int) (marked []Entry, whole bool) {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Kind == Undo || e.Kind == Amend }) {
		return entries, true
	}
	marked = slices.Clone(entries)
	pending := 0
	for i := range slices.Backward(marked) {
		switch e := &marked[i]; {
		case e.Kind == Undo:
			e.marks |= rewound
			if pending > 0 {
				e.marks |= skipped
			}
			pending++
		case pending == 0:
		case e.Kind.OutlastsUndo():
			e.marks |= moved
		case e.Kind != Answer && e.Kind != Pass || e.Seat < 1:
			return entries, false
		default:
			e.marks |= skipped
			if !e.Refused {
				pending--
			}
		}
	}
	if pending > 0 || !markAmended(marked, first) {
		return entries, false
	}
	return marked, true
}

// markAmended says whether each Amend has its move among the entries.
func markAmended(entries []Entry, first int) bool {
	earliest := len(entries) // of the moves that later entries amend
	for i := range slices.Backward(entries) {
		e := &entries[i]
		if i >= earliest {
			e.marks |= moved
		}
		if e.Kind != Amend {
			continue
		}
		if e.ID <= first || e.ID >= first+i {
			return false
		}
		e.marks |= rewound
		earliest = min(earliest, e.ID-first)
		amend(entries[e.ID-first:i], e.Value)
	}
	return true
}

// amend gives the first of some entries another value. With none it is taken back. So are the
// timers that have ended since a reply, which are due again if they still run.
func amend(entries []Entry, value []byte) {
	move := &entries[0]
	if value != nil {
		move.Value = value
		if move.Kind == Pass {
			move.Kind = Answer
		}
		return
	}
	move.marks |= skipped
	for i := 1; i < len(entries) && move.Kind != Act; i++ {
		if entries[i].Kind == Timer {
			entries[i].marks |= skipped
		}
	}
}
