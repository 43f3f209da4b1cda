package game

import (
	"errors"
	"iter"
	"slices"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	// maxRepairAnswers bounds the other answers that are tried for the ask of a step that failed.
	maxRepairAnswers = 1000
	// An earlier move is looked for among the last minSuspects, or two for each seat,
	// with maxSuspectAnswers in its place.
	minSuspects, maxSuspectAnswers = 8, 12
	// repairAllowances bounds each of those searches, in multiples of bot-instructions.
	repairAllowances = 5
	// maxRetractions is how often a seat is asked again in a game. After that an answer stands in.
	maxRetractions = 3
)

var errBreaksRules = &Refusal{Code: CodeInvalid, Message: "the game cannot take that move; try another"}

// repair looks for a way on after an input has made the rules raise or overrun.
// All that it tries runs in games of its own, replayed from the journal.
type repair struct {
	rules   *Rules
	header  Header
	config  Config
	entries []Entry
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

// find returns nil if nothing helps. spec is that of the ask that in answers, if any.
func (r *repair) find(in Input, spec *askSpec) *remedy {
	switch in.Kind {
	case Act, Wake:
		return &remedy{refusal: errBreaksRules}
	case Offline, Online, Away, Back:
		return &remedy{}
	case Leave, Forfeit:
		for _, in.Name = range []string{leaveUnheard, leaveEndsGame} {
			if r.takes(r.entries, in) {
				return &remedy{instead: &in}
			}
		}
		return nil
	case Timer:
		return r.amend(in)
	case Answer, Pass, Timeout, BotTurn:
	default:
		return nil
	}
	other, triedAll := r.otherAnswer(in, spec)
	if other == nil {
		if amended := r.amend(in); amended != nil {
			return amended
		}
	}
	switch {
	case in.Kind == Timeout || in.Kind == BotTurn:
		if other == nil {
			return nil
		}
		return &remedy{instead: other}
	case other == nil && (r.flooder != Watcher || triedAll && spec.timeoutMillis == Never):
		return nil
	}
	return &remedy{refusal: errBreaksRules}
}

// replay returns nil if the entries do not replay.
func (r *repair) replay(entries []Entry) *Game {
	g := New(r.rules, r.header, r.config)
	for step, entry := range Standing(entries) {
		if _, err := g.Redo(step, entry); err != nil {
			r.close(g)
			return nil
		}
	}
	return g
}

func (r *repair) close(g *Game) {
	if g != nil {
		r.work += g.work
		g.Close()
	}
}

func (r *repair) beginSearch() { r.stopAt = r.work + repairAllowances*r.config.Limits.BotInstructions }

func (r *repair) spent() bool { return r.work > r.stopAt || r.config.Yield != nil && !r.config.Yield() }

// takes says whether the game that some entries make takes an input, and does not fail.
func (r *repair) takes(entries []Entry, in Input) bool {
	g := r.replay(entries)
	defer r.close(g)
	return g != nil && g.takes(in)
}

func (g *Game) takes(in Input) bool {
	out := g.Step(in)
	return out.Ran && out.Refusal == nil && g.state != Failed
}

// otherAnswer finds a reply to the same ask that works, or says whether it has tried all that there are.
func (r *repair) otherAnswer(in Input, spec *askSpec) (other *Input, triedAll bool) {
	r.beginSearch()
	var g *Game
	defer func() { r.close(g) }()
	works := func(value []byte) bool {
		if g == nil || g.state != Playing { // a refusal leaves it fit for the next
			r.close(g)
			g = r.replay(r.entries)
		}
		other = r.replyWith(in, value)
		return g != nil && g.takes(*other)
	}
	if spec.optional && (in.Kind == Answer || in.Kind == BotTurn) && works(nil) {
		return other, false
	}
	tried := 0
	for value := range r.answers(in, spec) {
		if tried++; tried > maxRepairAnswers || r.spent() {
			tried = -1
			break
		}
		if works(value) {
			return other, false
		}
	}
	if value := r.botAnswer(r.entries, in, spec); value != nil && works(value) {
		return other, false
	}
	return nil, tried >= 0 && !takesText(spec.shape)
}

// replyWith is a reply with another value. With nil, it is a pass.
func (r *repair) replyWith(in Input, value []byte) *Input {
	in.Value, in.decided, in.fate = value, nil, 0
	switch {
	case in.Kind == Timeout || in.Kind == BotTurn && r.header.Runtime != 1:
		in.decided = recorded
	case value == nil:
		in.Kind = Pass
	default:
		in.Kind = Answer
	}
	return &in
}

// answers yields those of a shape in order, each followed by a random one, so that
// neither a vast shape nor a bad start uses up a search.
func (r *repair) answers(in Input, spec *askSpec) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		random := vm.NewRandom(r.header.Seed.derive("repair", int64(in.Seat), int64(in.ID)))
		seen := map[string]bool{}
		offer := func(answer any) bool {
			value := marshalAnswer(answer)
			repeated := seen[string(value)]
			seen[string(value)] = true
			return repeated || yield(value)
		}
		spec.shape.each(func(answer any) bool { return offer(answer) && offer(spec.shape.draw(random)) })
	}
}

// botAnswer is that of the ask's bot function, which may know of a form that no draw has.
func (r *repair) botAnswer(entries []Entry, in Input, spec *askSpec) (value []byte) {
	if spec.bot == nil {
		return nil
	}
	g := r.replay(entries)
	defer r.close(g)
	if g != nil {
		g.beginStep()
		g.sandbox.BeginStep()
		value, _ = g.findAnswer(g.askOf(in), true)
	}
	return value
}

// amend looks for an earlier move that is to blame: one that was kept and only used
// later, as the first answers to ask_all are. With another in its place, in works.
func (r *repair) amend(in Input) *remedy {
	r.beginSearch()
	marked, _ := markUndone(r.entries, 0)
	left := max(minSuspects, 2*len(r.header.Seats))
	for step, entry := range slices.Backward(marked) {
		switch {
		case entry.Kind == CallResult || entry.Kind == CallError || left == 0 || r.spent():
			return nil // a host call cannot be taken back
		case entry.Refused || entry.fate.has(skipped) || entry.Seat == r.flooder:
		case entry.Kind == Act || entry.Kind.isReply():
			left--
			if amendment := r.amendmentOf(step, entry, in); amendment != nil {
				return &remedy{instead: amendment}
			}
		}
	}
	return nil
}

func (r *repair) amendmentOf(step int, suspect Entry, in Input) *Input {
	amendment := Input{Kind: Amend, At: in.At, Seat: suspect.Seat, ID: step, Name: suspect.Name}
	amended := func(value []byte) []Entry {
		entry := Entry{Input: amendment}
		entry.Value, entry.fate = value, moved
		return append(slices.Clip(r.entries), entry)
	}
	spec, revealing, calls := r.examine(step, suspect.Input)
	switch {
	case calls:
		return nil
	case suspect.Kind == Act && r.takes(amended(nil), in):
		return &amendment
	case spec == nil:
		return nil
	}
	tried := 0
	for value := range r.answers(suspect.Input, spec) {
		if tried++; tried > maxSuspectAnswers || r.spent() {
			break
		}
		if r.takes(amended(value), in) {
			amendment.Value = value
			break
		}
	}
	if amendment.Value == nil {
		value := r.botAnswer(r.entries[:step], suspect.Input, spec)
		if value == nil || !r.takes(amended(value), in) {
			return nil
		}
		amendment.Value = value
	}
	// Its sender would rather answer again, but must not have learnt anything by it.
	if (suspect.Kind == Answer || suspect.Kind == Pass) && !revealing && r.retractions(suspect.Seat) < maxRetractions {
		if g := r.replay(amended(nil)); g != nil {
			r.close(g)
			amendment.Value = nil
		}
	}
	return &amendment
}

// examine returns the spec of the ask that a step answered, and says whether that step or a
// later one has shown something new or called the host.
func (r *repair) examine(step int, in Input) (spec *askSpec, revealing, calls bool) {
	marked, _ := markUndone(r.entries, 0)
	g := New(r.rules, r.header, r.config)
	defer r.close(g)
	var piles []pile
	for index, entry := range marked {
		if index == step {
			piles = g.shuffled.copy()
			if a := g.askOf(in); a != nil && in.Kind.isReply() {
				answer, _ := parseJSON(in.Value)
				spec, revealing = a.askSpec, takesHidden(a.shape, answer)
			}
		}
		if _, err := g.Redo(index, entry); err != nil {
			return nil, true, true
		}
		if index >= step {
			revealing, calls = revealing || g.stepIsFinal(), calls || len(g.step.out.Calls) > 0
		}
	}
	return spec, revealing || takenFrom(piles), calls
}

func (r *repair) retractions(seat int) (count int) {
	for _, entry := range r.entries {
		if entry.Kind == Amend && entry.Seat == seat && entry.Value == nil {
			count++
		}
	}
	return count
}

// survive follows a step that failed. If there is a way on, the game goes back to
// before that step and takes it. Otherwise nothing changes.
func (g *Game) survive(in Input, spec *askSpec) (out Output, survived bool) {
	failure, failedWork := g.failure, g.limits.StepInstructions-g.sandbox.Left()
	if errors.Is(g.step.failedWith, vm.ErrAborted) {
		return Output{}, false
	}
	entries, _ := ParseEntries(g.journal) // the game wrote it
	r := &repair{rules: g.rules, header: g.header, config: g.config, entries: entries}
	r.config.ForgiveInputs = false
	if s := g.flooder(in); s != nil {
		r.flooder = s.number
	}
	found := r.find(in, spec)
	marked, _ := markUndone(entries, 0)
	if found == nil || g.rebuild(marked) != nil {
		g.step.out.ReplayedWork = r.work
		return Output{}, false
	}
	replayed := r.work + g.work + failedWork
	g.beginStep()
	out.Refusal = found.refusal
	if found.instead != nil {
		out = g.apply(*found.instead, false)
		out.Again = found.instead.Kind == Amend && g.state == Playing
	}
	out.ReplayedWork += replayed
	if place := failure.Position; !slices.Contains(g.reported, place) {
		out.Survived, g.reported = failure, append(g.reported, place)
	}
	return out, true
}

// admitAmend is what is left of an Amend once the game stands as the amended journal has it.
func (g *Game) admitAmend(s *seat, in Input) func() error {
	return func() error {
		for _, a := range g.asks {
			if a.seat == s {
				g.renewID(a)
			}
		}
		line := replacedLine
		if in.Value == nil {
			line = retractedLine
		}
		g.step.log = append(g.step.log, notice{s.viewers(), appendString(nil, filledText(line, "who", s.name))})
		g.step.out.ControlChanged = true // it may have
		g.step.digest = g.step.digest.text("amend")
		return nil
	}
}

const (
	retractedLine = "{who} made a move that the game could not take, so it was taken back"
	replacedLine  = "{who} made a move that the game could not take, so another stands in"
)
