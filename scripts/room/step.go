package room

import (
	"errors"
	"fmt"
	"runtime/debug"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/definition"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/saved"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// What a step costs beyond its Lua, in instructions: once, and for each value that it publishes.
const stepOverhead, valueOverhead = 300, 2

// Breakage says that a step made the rules raise or overrun.
type Breakage struct {
	Error *vm.Error
	// Flooder is the seat that has forfeited for it, or the watcher's.
	Flooder int
}

// Step applies one input. Its time is raised to that of the step before. The room
// must already stand as an Undo or an Amend leaves it.
func (r *Room) Step(in journal.Input) Output {
	in.At = max(in.At, r.now)
	in = r.bots.decide(in)
	had := r.had
	r.beginStep()
	if r.state != Playing {
		return Output{Refusal: ErrStale}
	}
	out, serial := &r.step.out, r.serial
	out.Entry.Input = in
	out.Entry.Decision = nil
	work, refusal := r.admit(in)
	if work == nil {
		return Output{Refusal: refusal}
	}
	out.Ran = true
	before, expired := r.save(), r.expiryOf(in)
	if err := r.perform(in, work); err != nil {
		r.fail(err, before)
		r.blameFlooder(in)
	}
	r.work += stepOverhead + len(in.Value) + r.publisher.Values()*valueOverhead + r.world.Limits.StepInstructions - r.world.Sandbox.Left()
	r.followTimeouts(in, expired, serial)
	r.endStep(in)
	if had != nil && (in.Kind == journal.Undo || in.Kind == journal.Amend) {
		r.frames().resendChanged(had)
	}
	r.undos.track(in, func(viewer int) bool { return r.Frame(viewer) != nil })
	out.BeganWait = r.serial != serial
	return *out
}

func (r *Room) beginStep() {
	r.step, r.broken, r.had = stepState{digest: view.NewDigest()}, nil, nil
	r.publisher.BeginStep()
	r.branches.BeginStep()
	r.undos.beginStep()
	r.public.BeginStep()
	for _, s := range r.seats {
		s.private.BeginStep()
		s.before = s.sight
	}
}

// admit checks an input without running Lua or changing anything, and returns
// the work of the step. No work and no refusal means that the rules don't care.
func (r *Room) admit(in journal.Input) (work, *Refusal) {
	if (in.Kind == journal.Start) != (r.play == nil) {
		return nil, ErrStale
	}
	switch in.Kind {
	case journal.Start:
		return r.start, nil
	case journal.Timer:
		return r.timers.admitTimer(in)
	case journal.Wake:
		return r.timers.admitWake(in)
	case journal.CallResult, journal.CallError:
		return r.calls.admit(in)
	case journal.Desert:
		return func() error {
			r.state = Abandoned
			return nil
		}, nil
	}
	if !r.seats.has(in.Seat) {
		return nil, &Refusal{Code: CodeInvalid, Message: fmt.Sprintf("there is no seat %d", in.Seat)}
	}
	s := r.seats.at(in.Seat)
	bounded := in.Kind == journal.Answer || in.Kind == journal.Pass && r.asks.holdsReply(in) || in.Kind == journal.Act || in.Kind == journal.Offline
	if bounded && r.seats.sender(in).unaskedBytes > r.world.Limits.SeatInputBytes {
		return nil, &Refusal{Code: CodeRateLimited, Message: "this seat has sent too many actions and refused answers for one game"}
	}
	switch in.Kind {
	case journal.Answer, journal.Pass, journal.Timeout, journal.BotTurn:
		a := r.asks.repliedTo(in)
		if a == nil {
			return nil, ErrStale
		}
		if len(r.calls.open) == 0 { // the result of a call that the reply cancels would be lost to an undo
			r.undos.consider(a, in)
		}
		return replies{&r.core, &r.bots, &r.ending}.admit(a, in)
	case journal.Act:
		return r.actions.admit(s, in)
	case journal.Undo:
		return r.undos.admitUndo(s, in), nil
	case journal.Amend:
		return r.undos.admitAmend(s, in, &r.notices), nil
	case journal.Offline, journal.Online:
		return r.presence().admitConnection(s, in.Kind), nil
	case journal.Away, journal.Back:
		return r.presence().admitAbsence(s, in), nil
	case journal.Join:
		return r.presence().admitJoin(s, in), nil
	case journal.Leave, journal.Forfeit:
		return r.presence().admitLeave(s, in), nil
	}
	return nil, &Refusal{Code: CodeInvalid, Message: "unknown input: " + in.Kind.String()}
}

func (r *Room) perform(in journal.Input, work work) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &vm.Error{Position: r.branches.LastWait, Message: fmt.Sprint("internal error: ", cause), Traceback: string(debug.Stack()), Limit: "panic"}
		}
	}()
	elapsed := in.At - r.now
	r.now = in.At
	r.world.Sandbox.BeginStep()
	if err := r.pace.check(&r.core, in.Kind, elapsed); err != nil {
		return err
	}
	r.presence().seatStandIns()
	err = work()
	if err == nil && in.Kind != journal.Undo && in.Kind != journal.Amend {
		err = r.runToRest()
	}
	if r.step.failure != nil {
		return r.step.failure
	}
	if err == nil || errors.Is(err, vm.ErrAborted) {
		return r.publish()
	}
	return err
}

func (r *Room) start() error {
	r.step.whole = true
	r.branches.LastWait = vm.Position{File: bundle.MainFile, Line: 1}
	d, err := definition.Read(r.rules, roomLua{r})
	if err != nil {
		return err
	}
	if layout, ok := d.Layout.(*lua.LTable); ok {
		r.world.Sandbox.Unload(layout) // clients have it from the rules' Info; no room needs a copy
	}
	chosen, _ := world.ParseJSON(r.header.Options) // Decode refuses what is not an object
	options, err := d.Decode(d.Options, chosen)
	if err != nil {
		return err
	}
	if len(d.SeatOptions) > 0 {
		for i, chosen := range d.SeatOptions.Fill(r.header.Seats, 0) { // after a hot reload the header may lack some
			own, err := d.Decode(d.SeatOptions, chosen)
			if err != nil {
				return err
			}
			vm.SetField(r.seats[i].Table, "options", own)
		}
	}
	if r.rules.Saves {
		if r.saves, err = saved.Load(&r.world, &r.texts, r.header.Saved); err != nil {
			return err
		}
	}
	vm.SetField(r.world.Room, "options", options)
	r.branches.LastWait, r.play = d.At, d.Play
	return r.branches.Start(r.play, r.world.Room)
}

// runToRest runs the branches that can go on, and then brings the asks and
// actions that stay current up to date. An ask that closes by that wakes another.
func (r *Room) runToRest() error {
	for r.state == Playing {
		if r.branches.Runnable() {
			r.step.handler = nil
		}
		result, err := r.branches.Run()
		if err != nil {
			return err
		}
		if result != nil {
			r.branches.LastWait = r.blame(r.play)
			return r.ending.finish(result)
		}
		if err := r.asks.refresh(); err != nil {
			return err
		}
		if r.branches.Runnable() {
			continue
		}
		if err := r.actions.refresh(); err != nil || !r.branches.Runnable() {
			return err
		}
	}
	return nil
}

// publish brings the views up to date with the rules' tables.
func (r *Room) publish() error {
	at := r.branches.LastWait
	if r.step.handler != nil { // which led to no wait
		at = r.blame(r.step.handler)
	}
	r.forms.ForgetStale()
	defer r.world.Sandbox.ForgetChanges()
	if err := r.publisher.Update(&r.public, r.world.Room.RawGetString("public"), r.step.whole, at); err != nil {
		return err
	}
	for _, s := range r.seats {
		if err := r.publisher.Update(&s.private, s.Table.RawGetString("private"), r.step.whole, at); err != nil {
			return err
		}
	}
	if err := r.checkBoards(at); err != nil {
		return err
	}
	return r.saves.Update(at) // last, as nothing takes it back
}

// checkBoards fails a step that would give a board more items than a page can draw.
func (c *core) checkBoards(at vm.Position) error {
	if len(c.rules.Boards) == 0 {
		return nil
	}
	whole := layout.View{Public: c.public.Table, Private: make([]any, len(c.seats))}
	for i, s := range c.seats {
		whole.Private[i] = s.private.Table
	}
	for _, board := range c.rules.Boards {
		for _, s := range c.seats {
			count := layout.Scope{View: &whole, Me: s.Seat, Seat: s.Seat}.CountItems(board)
			if count > c.world.Limits.BoardItems {
				return c.world.LimitError(at, "board-items", c.world.Limits.BoardItems,
					fmt.Sprintf("a board of the layout would have %d items; put what never changes into its image", count))
			}
		}
	}
	return nil
}

// beforeStep is what a step that fails must put back, besides the views.
type beforeStep struct {
	channels []channel
	conduct  conduct
}

func (r *Room) save() beforeStep { return beforeStep{r.channels.list, r.conduct} }

// fail ends the game with an error. Nothing that the step did is shown: it
// stopped half-way, perhaps with a secret in the open.
func (r *Room) fail(err error, before beforeStep) {
	r.ending.fail(err)
	r.channels.list, r.conduct = before.channels, before.conduct
	r.publisher.TakeBack()
	r.public.TakeBack()
	for _, s := range r.seats {
		s.private.TakeBack()
		s.sight = s.before
	}
	step := &r.step
	step.events, step.log, step.channelsChanged, step.released = nil, nil, 0, 0
	step.out.Calls, step.out.Refusal, step.out.ControlChanged = nil, nil, false
	if r.ending.failure.Limit != "" || step.botFailed {
		step.out.Entry.Overrun = r.ending.failure.Error()
	}
	r.broken = &Breakage{Error: r.ending.failure}
}

func (r *Room) blameFlooder(in journal.Input) {
	if !r.config.ForgiveInputs || !r.runtime.judgesConduct {
		return
	}
	if s := r.seats.flooder(in, r.ending.failure.Limit, r.world.Limits); s != nil {
		out := &r.step.out
		out.Forgiven, out.Entry.Input = r.ending.failure, journal.Input{Kind: journal.Forfeit, At: in.At, Seat: s.Seat}
		r.broken.Flooder = s.Seat
		r.ending.forfeit(s, floodFault)
	}
}

func (r *Room) endStep(in journal.Input) {
	entry := &r.step.out.Entry
	entry.Refused = r.step.out.Refusal != nil
	if in.Kind == journal.Act && r.state == Playing && !entry.Refused {
		r.conduct.acted |= world.Only(in.Seat)
	}
	switch bytes := len(in.Value) + journal.EntryBytes; {
	case entry.Refused && in.Decision != nil:
	case entry.Refused || r.step.revised || in.Kind == journal.Act || in.Kind == journal.Offline || in.Kind == journal.Online:
		r.seats.sender(in).unaskedBytes += bytes
	case in.Kind == journal.Answer || in.Kind == journal.Pass:
		r.seats.sender(in).movedBytes += bytes
		r.pace.steps++
	case in.Kind != journal.Undo && !in.Kind.OutlastsUndo():
		r.pace.steps++
	}
	r.notices.keepLog()
	r.actions.noteOffers()
	if r.state == Playing {
		r.frames().dropUnchangedLists()
	} else {
		r.end()
	}
	r.asks.markAnswered()
	entry.Digest = r.stepDigest()
}

// end closes whatever is open. Every seat is told alike, whether or not it had an ask.
func (r *Room) end() {
	r.asks.open, r.timers.running, r.timers.sleepers, r.calls.open, r.actions.list = nil, nil, nil, nil, nil
	r.step.ended = true
	r.forms.ForgetAll()
	r.Close()
}

func (r *Room) stepDigest() uint64 {
	if r.state == Failed {
		return 0
	}
	d := r.step.digest.Flag(r.step.out.Entry.Refused).Node(r.public.Table)
	for _, s := range r.seats {
		d = d.Node(s.private.Table).Int(s.playedBy)
	}
	if r.ending.result != nil {
		d = d.Node(r.ending.digested)
	}
	return uint64(d)
}
