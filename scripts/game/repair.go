package game

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	// maxOtherAnswers bounds those that are tried for the ask of a step that failed.
	maxOtherAnswers = 1000
	// searchAllowances bounds each search's work, in multiples of bot-instructions.
	searchAllowances = 5
)

var errBreaksRules = &Refusal{Code: CodeInvalid, Message: "the game cannot take that move; try another"}

// survive follows a step that failed. If there is a way on, the game goes back to
// before that step and takes it. Otherwise the step stands.
func (g *Game) survive(in Input, failed room.Output, broken *room.Breakage) (out Output) {
	r := &repair{rules: g.Rules(), header: g.Header(), config: g.config, entries: g.parsedEntries(), flooder: broken.Flooder}
	r.config.ForgiveInputs = false
	var found *remedy
	marked, _ := journal.Mark(r.entries, 0)
	before, err := room.Replay(r.rules, r.header, g.config, marked)
	if err == nil {
		r.work = before.Work() + g.Work()
		question, _ := before.Question(in)
		found = r.find(in, question)
		if found == nil {
			before.Close()
		}
	}
	if found == nil {
		out = g.keep(failed)
		out.ReplayedWork = r.work
		return out
	}
	g.goOnIn(before)
	switch {
	case found.instead == nil:
		out.Refusal = found.refusal
	case found.instead.Kind == Amend:
		out = g.goBack(*found.instead)
		out.Again = out.Ran && g.State() == Playing
	default:
		out = g.keep(g.Room.Step(*found.instead))
	}
	out.ReplayedWork += r.work
	if place := broken.Error.Position; !slices.Contains(g.reported, place) {
		out.Survived, g.reported = broken.Error, append(g.reported, place)
	}
	return out
}

// repair looks for a way on after an input has made the rules raise or overrun.
// All that it tries runs in rooms of its own, replayed from the journal.
type repair struct {
	rules   *Rules
	header  Header
	config  Config
	entries []Entry
	// amendments holds the entries of that kind, and suspects the moves that could be amended.
	amendments []Entry
	suspects   []suspect
	// flooder is the seat that has filled the game, or Watcher. To amend its moves, or to refuse
	// another's when none works, would only put off its forfeit.
	flooder int
	// work counts the instructions of all trials, and stopAt is where the search in hand ends.
	work, stopAt int
}

// remedy is what is done in place of a step that failed. With neither field, the input is dropped.
type remedy struct {
	instead *Input
	refusal *Refusal
}

// find returns nil if nothing helps. question is the ask that in replies to, if any.
func (r *repair) find(in Input, question room.Question) *remedy {
	switch in.Kind {
	case Answer, Pass, Timeout, BotTurn:
		return r.findForReply(in, question)
	case Act, Wake:
		return &remedy{refusal: errBreaksRules}
	case Offline, Online, Away, Back:
		return &remedy{}
	case Timer:
		r.lookBack()
		if amended := r.amendFreeForm(in); amended != nil {
			return amended
		}
		return r.amendChosen(in)
	case Leave, Forfeit, Join:
		for _, in.Name = range []string{journal.LeaveUnheard, journal.LeaveEndsGame} {
			if r.takes(r.entries, in) {
				return &remedy{instead: &in}
			}
		}
	}
	return nil
}

func (r *repair) lookBack() {
	r.amendments = slices.DeleteFunc(slices.Clone(r.entries), func(e Entry) bool { return e.Kind != Amend })
	r.suspects = r.findSuspects()
}

// findForReply blames a made-up value before a choice that the rules offered, and else the latest first.
// Otherwise one player's junk would bar another from the only move that leads to it.
func (r *repair) findForReply(in Input, question room.Question) *remedy {
	fromPerson := in.Kind == Answer || in.Kind == Pass
	other, triedAll := r.otherReply(in, question)
	if other == nil || question.Shape.Size().Answers != shape.Endless {
		r.lookBack()
		if amended := r.amendFreeForm(in); amended != nil {
			return amended
		}
	}
	if other != nil && !fromPerson {
		return &remedy{instead: other}
	}
	if other == nil {
		// A person has until their timeout to find an answer, unless that would never come.
		hopeless := !fromPerson || r.flooder != Watcher || triedAll && question.Deadline == Never
		if amended := r.amendChosen(in); amended != nil || hopeless {
			return amended
		}
	}
	return &remedy{refusal: errBreaksRules}
}

// otherReply finds one to the same ask that works, or says whether it has tried all that there are.
func (r *repair) otherReply(in Input, question room.Question) (other *Input, triedAll bool) {
	r.beginSearch()
	var trial *room.Room
	defer func() { r.close(trial) }()
	works := func(value []byte) bool {
		if trial == nil || trial.State() != Playing { // a refusal leaves it fit for the next
			r.close(trial)
			trial = r.replay(r.entries)
		}
		other = r.replyWith(in, value)
		return trial != nil && takes(trial, *other)
	}
	if question.Optional && (in.Kind == Answer || in.Kind == BotTurn) && works(nil) {
		return other, false
	}
	found, triedAll := r.search(r.entries, in, question, maxOtherAnswers, works)
	if found == nil {
		return nil, triedAll
	}
	return other, false
}

// search tries up to limit answers to the ask that in replies to after some entries, and then that
// of its bot function, which may know of a form that no draw has.
func (r *repair) search(entries []Entry, in Input, question room.Question, limit int, works func([]byte) bool) (found []byte, triedAll bool) {
	triedAll = question.Shape.Size().Answers != shape.Endless
	for value := range shape.Distinct(question.Shape, vm.NewRandom(r.header.Seed.Derive("repair", int64(in.Seat), int64(in.ID)))) {
		if limit == 0 || r.spent() {
			triedAll = false
			break
		}
		if works(value) {
			return value, false
		}
		limit--
	}
	if !question.HasBot {
		return nil, triedAll
	}
	trial := r.replay(entries)
	defer r.close(trial)
	if trial != nil {
		if value, _ := trial.FindAnswer(in, true); value != nil && works(value) {
			return value, false
		}
	}
	return nil, triedAll
}

// replyWith is a reply with another value. With nil, it is a pass.
func (r *repair) replyWith(in Input, value []byte) *Input {
	in.Value, in.Decision = value, nil
	switch {
	case in.Kind == Timeout || in.Kind == BotTurn && JournalsBots(r.header.Runtime):
		in.Decision = journal.Recorded
	case value == nil:
		in.Kind = Pass
	default:
		in.Kind = Answer
	}
	return &in
}

func (r *repair) beginSearch() { r.stopAt = r.work + searchAllowances*r.config.Limits.BotInstructions }

func (r *repair) spent() bool { return r.work > r.stopAt || r.config.Yield != nil && !r.config.Yield() }

// replay returns nil if the entries do not replay.
func (r *repair) replay(entries []Entry) *room.Room {
	trial := room.New(r.rules, r.header, r.config)
	for step, entry := range Standing(entries) {
		if _, err := trial.Redo(step, entry); err != nil {
			r.close(trial) // which counts what it took
			return nil
		}
	}
	return trial
}

func (r *repair) close(trial *room.Room) {
	if trial != nil {
		r.work += trial.Work()
		trial.Close()
	}
}

// takes says whether the game that some entries make takes an input, and does not fail.
func (r *repair) takes(entries []Entry, in Input) bool {
	trial := r.replay(entries)
	defer r.close(trial)
	return trial != nil && takes(trial, in)
}

func takes(trial *room.Room, in Input) bool {
	out := trial.Step(in)
	return out.Ran && out.Refusal == nil && trial.State() != Failed
}
