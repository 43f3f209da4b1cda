package bot

import (
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Thought is the working out of one answer.
type Thought struct {
	copy    *Copy
	entries []byte
	input   journal.Input
	skilled bool
	// revision is the ask's, as the bot sees it.
	revision int

	answer   []byte
	decision journal.Decision
}

// Think returns the thought about an input to a room, whose journal is entries. skilled
// says that the ask's bot function or the model may answer.
func (c *Copy) Think(r *room.Room, entries []byte, in journal.Input, skilled bool) *Thought {
	question, _ := r.Question(in)
	return &Thought{copy: c, entries: entries, input: in, skilled: skilled, revision: question.Revision}
}

// Run may be called from any goroutine, also while the game steps or closes.
// yield is as the config's.
func (t *Thought) Run(yield func() bool) {
	t.copy.use(yield, func() {
		untouched := t.copy.room == nil && !t.skilled
		t.answer, t.decision = t.attempt(t.skilled)
		if t.decision.Problem == nil || untouched {
			return
		}
		// Only a copy that no bot has changed can say that there is no answer.
		answer, second := t.attempt(false)
		t.answer, t.decision.Printed = answer, append(t.decision.Printed, second.Printed...)
		if !t.skilled {
			t.decision.Problem = second.Problem
		}
	})
}

func (t *Thought) attempt(skilled bool) ([]byte, journal.Decision) {
	if err := t.copy.follow(t.entries); err != nil {
		return nil, journal.Decision{Problem: &vm.Error{Message: "no bot can answer, as the game does not replay: " + err.Error()}}
	}
	answer, decision := t.copy.findAnswer(t.input, skilled)
	if decision.Problem != nil {
		t.copy.forget() // it stopped half-way
	}
	return answer, decision
}

// Memory follows Run. It says how much the copy of the game holds for the next
// thought. free gives that up, from any goroutine, at the cost of a replay.
func (t *Thought) Memory(yield func() bool) (bytes int, free func()) {
	t.copy.use(yield, func() {
		if t.copy.room != nil {
			bytes = t.copy.room.Bytes()
		}
	})
	return bytes, t.copy.free
}

// Input returns what the thought has led to by a time, and whether the room still
// wants it: the ask may have closed, or its player come back. However long it took,
// a bot's answer is in time.
func (t *Thought) Input(r *room.Room, now int64) (in journal.Input, wanted bool) {
	decision := t.decision
	decision.JournalBytes = len(t.entries)
	in = t.input
	in.Value, in.Decision = t.answer, &decision
	question, open := r.Question(in)
	if !open || in.Kind == journal.Timeout {
		return in, open
	}
	if question.Revision != t.revision && now < question.Deadline { // it thinks again, while there is time
		return in, false
	}
	in.At = max(in.At, min(now, question.Deadline))
	return in, question.ForBot
}
