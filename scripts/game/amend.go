package game

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
	"github.com/moonhall/moonhall/scripts/shape"
)

const (
	// maxSingles is how many moves are tried alone, with maxSuspectAnswers in the place of each.
	maxSingles, maxSuspectAnswers = 16, 12
	// A seat is asked again after its first maxRetractions amendments in a game. It forfeits
	// in place of one more than maxAmendments, as each costs many replays.
	maxRetractions, maxAmendments = 3, 8
)

// suspect is an earlier move that the rules may have kept, and failed on only later,
// as they do the first answers to ask_all.
type suspect struct {
	Input
	step     int
	question room.Question // of a reply
	// freeForm says that its sender made up the value, as with a text.
	freeForm bool
	// unseen says that its sender has been shown nothing since, and so could answer again.
	unseen bool
}

// findSuspects lists the moves that could still be amended, latest first.
func (r *repair) findSuspects() (suspects []suspect) {
	trial := room.New(r.rules, r.header, r.config)
	defer r.close(trial)
	var seenBefore []uint64
	for step, entry := range Standing(r.entries) {
		isMove := entry.Kind == Act || entry.Kind.IsReply() && (entry.Kind != BotTurn || JournalsBots(r.header.Runtime))
		if isMove && !entry.Refused && !entry.Skipped() && entry.Seat != r.flooder && !r.amended(step) {
			s := suspect{Input: entry.Input, step: step, freeForm: len(entry.Value) > 0}
			if question, isReply := trial.Question(entry.Input); isReply {
				s.question, s.freeForm = question, s.freeForm && question.Shape.Size().Answers == shape.Endless
			}
			suspects, seenBefore = append(suspects, s), append(seenBefore, trial.Seen(entry.Seat))
		}
		out, err := trial.Redo(step, entry)
		if err != nil {
			return nil
		}
		if len(out.Calls) > 0 { // a host call cannot be taken back
			suspects, seenBefore = nil, nil
		}
	}
	for i := range suspects {
		suspects[i].unseen = trial.Seen(suspects[i].Seat) == seenBefore[i]
	}
	slices.Reverse(suspects)
	return suspects
}

func (r *repair) amended(step int) bool {
	return slices.ContainsFunc(r.amendments, func(e Entry) bool { return e.ID == step })
}

// amendFreeForm blames the made-up values of the whole game. A player may have sent many, so all
// of one seat come first. Then come single ones, and the latest that each seat gave to one ask.
func (r *repair) amendFreeForm(in Input) *remedy {
	suspects := keep(r.suspects, func(s suspect) bool { return s.freeForm })
	latest := latestOfEachKind(suspects)
	latest = latest[:min(len(latest), maxSingles)]
	var sets [][]suspect
	add := func(set []suspect) {
		same := func(other []suspect) bool {
			return len(other) == len(set) && other[0].step == set[0].step && other[len(set)-1].step == set[len(set)-1].step
		}
		if !slices.ContainsFunc(sets, same) {
			sets = append(sets, set)
		}
	}
	for _, first := range latest {
		add(keep(suspects, func(s suspect) bool { return s.Seat == first.Seat && s.Name == first.Name }))
		add(keep(suspects, func(s suspect) bool { return s.Seat == first.Seat }))
	}
	for single := range slices.Chunk(suspects[:min(len(suspects), maxSingles)], 1) {
		add(single)
	}
	for _, first := range latest {
		add(keep(latest, func(s suspect) bool { return s.Name == first.Name }))
	}
	return r.amendAny(sets, in)
}

// latestOfEachKind keeps one for each seat and name.
func latestOfEachKind(suspects []suspect) []suspect {
	type kind struct {
		seat int
		name string
	}
	seen := map[kind]bool{}
	return keep(suspects, func(s suspect) bool {
		latest := !seen[kind{s.Seat, s.Name}]
		seen[kind{s.Seat, s.Name}] = true
		return latest
	})
}

// amendChosen blames one of the latest moves that the rules offered.
func (r *repair) amendChosen(in Input) *remedy {
	latest := r.suspects[:min(len(r.suspects), max(maxSingles/2, 2*len(r.header.Seats)))]
	return r.amendAny(slices.Collect(slices.Chunk(keep(latest, func(s suspect) bool { return !s.freeForm }), 1)), in)
}

func keep(suspects []suspect, test func(suspect) bool) []suspect {
	return slices.DeleteFunc(slices.Clone(suspects), func(s suspect) bool { return !test(s) })
}

// amendAny finds the first set with which in works once its actions are dropped, and its replies have
// another value. It amends one of its moves; if in then fails again, the next repair finds the rest.
func (r *repair) amendAny(sets [][]suspect, in Input) *remedy {
	r.beginSearch()
	for _, set := range sets {
		if r.spent() {
			break
		}
		value, works := r.valueFor(set, in)
		if !works {
			continue
		}
		for len(set) > 1 && !r.spent() && r.worksWith(set[1:], value, in) { // the first is innocent
			set = set[1:]
		}
		if amendment := r.amendmentOf(set[0], value, in.At); amendment != nil {
			return &remedy{instead: amendment}
		}
	}
	return nil
}

func (r *repair) valueFor(set []suspect, in Input) (value []byte, works bool) {
	index := slices.IndexFunc(set, func(s suspect) bool { return s.Kind != Act })
	if index < 0 {
		return nil, r.worksWith(set, nil, in)
	}
	reply := set[index]
	marked, _ := journal.Mark(r.entries, 0)
	value, _ = r.search(marked[:reply.step], reply.Input, reply.question, maxSuspectAnswers, func(value []byte) bool { return r.worksWith(set, value, in) })
	return value, value != nil
}

func (r *repair) worksWith(set []suspect, value []byte, in Input) bool {
	amendments := make([]Input, len(set))
	for i, s := range set {
		amendments[i] = s.amendment(value, in.At)
	}
	entries, _ := journal.Rewound(r.entries, amendments...)
	if r.takes(entries, in) {
		return true
	}
	// An answer that stands in for the same ask is likely to have the same fault.
	standsIn := in.Kind == Timeout || in.Kind == BotTurn
	return standsIn && set[0].Kind.IsReply() && set[0].freeForm && r.takes(entries, *r.replyWith(in, value))
}

func (s suspect) amendment(value []byte, at int64) Input {
	if s.Kind == Act {
		value = nil
	}
	return Input{Kind: Amend, At: at, Seat: s.Seat, ID: s.step, Name: s.Kind.String(), Value: value}
}

// amendmentOf takes a person's answer back where they can have learnt nothing by it, since
// they would rather answer again. It returns nil if the game would not replay.
func (r *repair) amendmentOf(s suspect, value []byte, at int64) *Input {
	earlier := 0
	for _, e := range r.amendments {
		if e.Seat == s.Seat && e.Name != Timeout.String() && e.Name != BotTurn.String() {
			earlier++
		}
	}
	if s.freeForm && s.Kind != Timeout && s.Kind != BotTurn && earlier >= maxAmendments {
		return &Input{Kind: Forfeit, At: at, Seat: s.Seat, Name: journal.ForfeitForJunk}
	}
	values := [][]byte{value}
	if (s.Kind == Answer || s.Kind == Pass) && s.unseen && earlier < maxRetractions {
		values = [][]byte{nil, value}
	}
	for _, value := range values {
		amendment := s.amendment(value, at)
		entries, _ := journal.Rewound(r.entries, amendment)
		if trial := r.replay(entries); trial != nil {
			r.close(trial)
			return &amendment
		}
	}
	return nil
}
