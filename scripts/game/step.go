package game

import (
	"errors"
	"fmt"
	"runtime/debug"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// stepState is what the current step has done so far.
type stepState struct {
	out    Output
	digest digest
	// whole says that every viewer gets the whole view; ended, that the game ended.
	whole, ended bool
	patch        []byte
	events, log  []notice
	bytesLeft    int
	outside      *branch
	// handler is the one that the step ran, until a branch runs after it.
	handler lua.LValue
	// failure is what moonhall.fail was given.
	failure error
	// failedWith is what ended the step.
	failedWith error
	// piles holds the shuffled lists as they were before an answer that may be taken back.
	piles []pile
	// ownReply says that a person replies, or a bot in a seat of its own.
	ownReply bool
	// botFailed says that a bot's error ends the step, which a replay could not repeat.
	botFailed bool
	// values counts those that have been published.
	values int
	// undoable is set in the step of an answer that may be taken back, unless the
	// step is then sealed or draws chance.
	undoable      *undoMove
	sealed        bool
	drawsBefore   int
	undoWithdrawn seatSet
	// resent says for each viewer, after an undo, whether they get the whole view.
	resent []bool
	// These are put back if the step fails.
	publicBefore   *composite
	channelsBefore []channel
	conductBefore  conduct
	overwritten    []overwritten
	// These hold the viewers whose lists have changed.
	asksChanged, actionsChanged, channelsChanged seatSet
	released                                     seatSet
}

const (
	maxPrintedLines     = 200
	maxPrintedLineBytes = 4096
	// entryOverheadBytes is about what an entry costs beyond its value.
	entryOverheadBytes = 32
	// stepOverhead is about what a step costs beyond its Lua, in instructions.
	stepOverhead = 300
	// valueOverhead is the same for each value that it publishes.
	valueOverhead = 2
)

// Step applies one input. Its time is raised to that of the step before.
func (g *Game) Step(in Input) Output {
	if in.Kind == Undo {
		var refusal *Refusal
		if in, refusal = g.checkUndo(in); refusal != nil {
			g.beginStep()
			return Output{Refusal: refusal}
		}
	}
	return g.apply(in, g.config.ForgiveInputs)
}

func (g *Game) apply(in Input, forgive bool) Output {
	in.At = max(in.At, g.now)
	in = g.decide(in)
	g.beginStep()
	var had []digest
	if (in.Kind == Undo || in.Kind == Amend) && !in.fate.has(rewound) {
		var refusal *Refusal
		if had, refusal = g.rewind(in); refusal != nil {
			return Output{Refusal: refusal}
		}
		g.beginStep()
		g.step.out.ReplayedWork = g.work
	}
	if g.state != Playing {
		return Output{Refusal: ErrStale}
	}
	out, serial := &g.step.out, g.serial
	out.Entry.Input = in
	out.Entry.decided, out.Entry.fate = nil, 0
	work, refusal := g.admit(in)
	if work == nil {
		if in.decided != nil {
			g.doubtTwin(in)
		}
		return Output{Refusal: refusal}
	}
	out.Ran = true
	var spec *askSpec
	if forgive && in.Kind.isReply() {
		spec = g.askOf(in).askSpec
	}
	g.perform(in, work)
	if forgive && g.state == Failed {
		if out, survived := g.survive(in, spec); survived {
			return out
		}
	}
	g.work += stepOverhead + len(in.Value) + g.step.values*valueOverhead + g.limits.StepInstructions - g.sandbox.Left()
	if g.endStep(in); had != nil {
		g.resendChanged(had)
	}
	g.trackUndo(in)
	out.BeganWait = g.serial != serial
	g.keepEntry()
	return *out
}

func (g *Game) keepEntry() {
	before := len(g.journal)
	g.journal = g.step.out.Entry.Append(g.journal)
	g.step.out.Stored = g.journal[before:len(g.journal):len(g.journal)]
}

func (g *Game) beginStep() {
	g.step = stepState{
		digest: newDigest(), bytesLeft: g.limits.StepBytes, patch: reuse(g.step.patch),
		publicBefore: g.public, channelsBefore: g.channels, conductBefore: g.conduct, drawsBefore: g.deal.Draws(),
	}
	for _, s := range g.seats {
		s.patch, s.before = reuse(s.patch), s.sight
	}
}

// reuse keeps a small buffer for the next step, and lets a large one go.
func reuse(buffer []byte) []byte {
	if cap(buffer) > 512 {
		return nil
	}
	return buffer[:0]
}

// admit checks an input without running Lua or changing anything, and returns
// the work of the step. No work and no refusal means that the rules don't care.
func (g *Game) admit(in Input) (func() error, *Refusal) {
	if (in.Kind == Start) != (g.main == nil) {
		return nil, ErrStale
	}
	switch in.Kind {
	case Start:
		return g.start, nil
	case Timer:
		return g.admitTimer(in)
	case Wake:
		return g.admitWake(in)
	case CallResult, CallError:
		return g.admitCallResult(in)
	case Desert:
		return func() error {
			g.state = Abandoned
			return nil
		}, nil
	}
	if in.Seat < 1 || in.Seat > len(g.seats) {
		return nil, &Refusal{Code: CodeInvalid, Message: fmt.Sprintf("there is no seat %d", in.Seat)}
	}
	s := g.seats[in.Seat-1]
	if g.sender(in).unaskedBytes > g.limits.SeatInputBytes && (in.Kind == Answer || in.Kind == Act || in.Kind == Offline) {
		return nil, &Refusal{Code: CodeRateLimited, Message: "this seat has sent too many actions and refused answers for one game"}
	}
	switch in.Kind {
	case Answer, Pass, Timeout, BotTurn:
		return g.admitReply(in)
	case Act:
		return g.admitAction(s, in)
	case Undo:
		return g.admitUndo(s, in), nil
	case Amend:
		return g.admitAmend(s, in), nil
	case Offline, Online:
		return g.admitPresence(s, in.Kind), nil
	case Away, Back:
		return g.admitAbsence(s, in), nil
	case Leave, Forfeit:
		return g.admitLeave(s, in), nil
	}
	return nil, &Refusal{Code: CodeInvalid, Message: "unknown input: " + in.Kind.String()}
}

// sender is the seat of whoever sent an input. Refused answers count against it,
// so that nobody can use up the allowance of a seat that they control.
func (g *Game) sender(in Input) *seat {
	s := g.seats[in.Seat-1]
	if in.Kind == Answer || in.Kind == Pass {
		return g.seats[s.before.playedBy-1]
	}
	return s
}

func (g *Game) perform(in Input, work func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			g.fail(&vm.Error{
				Position: g.lastWait, Message: fmt.Sprint("internal error: ", cause),
				Traceback: string(debug.Stack()), Limit: "panic",
			})
		}
	}()
	elapsed := in.At - g.now
	g.now = in.At
	g.sandbox.BeginStep()
	if err := g.checkPace(in.Kind, elapsed); err != nil {
		g.fail(err)
		return
	}
	g.seatStandIns()
	err := work()
	if err == nil && in.Kind != Undo && in.Kind != Amend {
		err = g.runToRest()
	}
	if g.step.failure != nil {
		err = g.step.failure
	} else if err == nil || errors.Is(err, vm.ErrAborted) {
		err = g.readViews()
	}
	if err != nil {
		g.fail(err)
	}
}

func (g *Game) endStep(in Input) {
	out := &g.step.out
	out.Entry.Refused = out.Refusal != nil
	if in.Kind == Act && g.state == Playing && !out.Entry.Refused {
		g.conduct.acted |= only(in.Seat)
	}
	if g.state == Failed && g.config.ForgiveInputs {
		if s := g.flooder(in); s != nil {
			out.Forgiven, out.Entry.Input = g.failure, Input{Kind: Forfeit, At: in.At, Seat: s.number}
			g.forfeit(s, floodFault)
		}
	}
	switch bytes := len(in.Value) + entryOverheadBytes; {
	case out.Entry.Refused && in.decided != nil:
		g.doubtTwin(in)
	case out.Entry.Refused || in.Kind == Act || in.Kind == Offline || in.Kind == Online:
		g.sender(in).unaskedBytes += bytes
	case in.Kind == Answer || in.Kind == Pass:
		g.sender(in).movedBytes += bytes
		g.pace.steps++
	case in.Kind != Away && in.Kind != Back && in.Kind != Undo:
		g.pace.steps++
	}
	if g.state == Playing {
		g.keepLog()
		g.dropUnchangedLists()
	} else {
		g.end()
	}
	out.Entry.Digest = g.stepDigest()
}

func (g *Game) stepDigest() uint64 {
	if g.state == Failed {
		return 0
	}
	d := g.step.digest.flag(g.step.out.Entry.Refused).node(g.public)
	for _, s := range g.seats {
		d = d.node(s.private).number(s.playedBy)
	}
	if g.result != nil {
		d = d.node(g.result)
	}
	return uint64(d)
}

func (g *Game) start() error {
	g.step.whole = true
	g.lastWait = vm.Position{File: MainFile, Line: 1}
	definition, err := g.define()
	if err != nil {
		return err
	}
	if layout, ok := definition.layout.(*lua.LTable); ok {
		g.sandbox.Unload(layout) // clients have it from the rules' Info; no room needs a copy
	}
	chosen, _ := parseJSON(g.header.Options) // decode refuses what is not an object
	options, err := g.decodeOptions(definition.options, chosen)
	if err == nil {
		err = g.giveSeatOptions(definition)
	}
	if err != nil {
		return err
	}
	g.lastWait = definition.at
	vm.SetField(g.room, "options", options)
	g.play = definition.play
	g.main, err = g.spawn(nil, g.play, g.room)
	return err
}

func (g *Game) print(line string) {
	if len(g.step.out.Printed) < maxPrintedLines {
		g.step.out.Printed = append(g.step.out.Printed, line[:min(len(line), maxPrintedLineBytes)])
	}
}

// callback runs rules that must not wait; what names them in the error.
func (g *Game) callback(what string, fn lua.LValue, args ...lua.LValue) (first, second lua.LValue, err error) {
	outer := g.cannotWait
	g.cannotWait = what
	results, err := g.sandbox.Call(fn, args...)
	g.cannotWait = outer
	return valueAt(results, 0), valueAt(results, 1), err
}

func valueAt(values []lua.LValue, index int) lua.LValue {
	if index < len(values) {
		return values[index]
	}
	return lua.LNil
}

// refuse turns down the step's input for a reason that the rules gave.
func (g *Game) refuse(reason lua.LValue, otherwise string) {
	words, given := g.wording(reason)
	if given = given && reason.Type() != lua.LTNumber; given {
		otherwise = words
	}
	message, recipe, _ := splitText(otherwise)
	if len(message) > maxPrintedLineBytes {
		message, recipe = message[:maxPrintedLineBytes], ""
	}
	g.step.out.Refusal = &Refusal{Code: CodeInvalid, Message: message, FromRules: given, Recipe: recipe}
}
