package game

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
)

const (
	// An earlier move is looked for among the last minSuspects, or two for each seat,
	// with maxSuspectAnswers in its place.
	minSuspects, maxSuspectAnswers = 8, 12
	// maxRetractions is how often a seat is asked again in a game. After that an answer stands in.
	maxRetractions = 3
)

// amend looks for an earlier move that is to blame: one that was kept and only used
// later, as the first answers to ask_all are. With another in its place, in works.
func (r *repair) amend(in Input) *remedy {
	r.beginSearch()
	marked, _ := journal.Mark(r.entries, 0)
	left := max(minSuspects, 2*len(r.header.Seats))
	for step, entry := range slices.Backward(marked) {
		switch {
		case entry.Kind == CallResult || entry.Kind == CallError || left == 0 || r.spent():
			return nil // a host call cannot be taken back
		case entry.Refused || entry.Skipped() || entry.Seat == r.flooder:
		case entry.Kind == BotTurn && !JournalsBots(r.header.Runtime):
		case entry.Kind == Act || entry.Kind.IsReply():
			left--
			if amendment := r.amendmentOf(marked, step, in); amendment != nil {
				return &remedy{instead: amendment}
			}
		}
	}
	return nil
}

func (r *repair) amendmentOf(marked []Entry, step int, in Input) *Input {
	suspect := marked[step]
	question, revealed, amendable := r.examine(marked, step)
	if !amendable {
		return nil
	}
	amendment := Input{Kind: Amend, At: in.At, Seat: suspect.Seat, ID: step, Name: suspect.Name}
	amended := func(value []byte) []Entry {
		with := amendment
		with.Value = value
		entries, _ := journal.Rewound(r.entries, with)
		return entries
	}
	works := func(value []byte) bool { return r.takes(amended(value), in) }
	if suspect.Kind == Act {
		if works(nil) {
			return &amendment
		}
		return nil
	}
	amendment.Value, _ = r.search(marked[:step], suspect.Input, question, maxSuspectAnswers, works)
	if amendment.Value == nil {
		return nil
	}
	// Its sender would rather answer again, but must not have learnt anything by it.
	if (suspect.Kind == Answer || suspect.Kind == Pass) && !revealed && r.retractions(suspect.Seat) < maxRetractions {
		if trial := r.replay(amended(nil)); trial != nil {
			r.close(trial)
			amendment.Value = nil
		}
	}
	return &amendment
}

// examine returns the ask that a step replied to, and says whether that step or a later one has shown
// something new. It cannot be amended if one of them has called the host.
func (r *repair) examine(marked []Entry, step int) (question room.Question, revealed, amendable bool) {
	trial := room.New(r.rules, r.header, r.config)
	defer r.close(trial)
	var hasRevealed func() bool
	for index, entry := range marked {
		if index == step {
			question, _ = trial.Question(entry.Input)
			hasRevealed = trial.WatchSecrets(entry.Input)
		}
		out, err := trial.Redo(index, entry)
		if err != nil || index >= step && len(out.Calls) > 0 {
			return question, false, false
		}
	}
	return question, hasRevealed(), true
}

func (r *repair) retractions(seat int) (count int) {
	for _, entry := range r.entries {
		if entry.Kind == Amend && entry.Seat == seat && entry.Value == nil {
			count++
		}
	}
	return count
}
