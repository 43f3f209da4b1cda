package room

import (
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/scripts/definition"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Divergence says where a replay stopped agreeing with its journal.
type Divergence struct {
	Step   int // from 0, the start
	Entry  journal.Entry
	Reason string
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("step %d (%s) differs: %s", d.Step, d.Entry.Describe(), d.Reason)
}

// ErrNewerRuntime is for a game that only a later release can run.
var ErrNewerRuntime = errors.New("the game was begun on a newer release of Moonhall, and needs one to run")

// Replay makes the room that a journal's marked entries describe.
func Replay(rules *Rules, header journal.Header, config Config, marked []journal.Entry) (*Room, error) {
	r := New(rules, header, config)
	for step, entry := range marked {
		if _, err := r.Redo(step, entry); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Redo runs a journal's marked entry again; step is its index. After an error, which
// is a *Divergence if the journal is at fault, the room is of no further use.
func (r *Room) Redo(step int, entry journal.Entry) (Output, error) {
	switch {
	case r.header.Runtime > Runtime:
		return Output{}, ErrNewerRuntime
	case !r.YieldBetweenSteps():
		return Output{}, vm.ErrAborted
	case entry.Skipped():
		return r.passOver(entry), nil
	case r.state != Playing:
		return Output{}, &Divergence{step, entry, "the game is already over"}
	case entry.Overrun != "":
		return r.overrunAgain(entry), nil
	}
	out := r.stepAsBefore(entry)
	var reason string
	switch {
	case !out.Ran && out.Refusal != nil:
		reason = out.Refusal.Message
	case !out.Ran:
		reason = "the rules no longer listen for it"
	case out.Entry.Digest == entry.Digest || entry.Moved() && r.state == Playing && out.Entry.Refused == entry.Refused:
		return out, nil
	case r.state == Failed:
		reason = r.ending.failure.Error()
		if limit := r.ending.failure.Limit; limit != "" {
			reason += fmt.Sprintf("; in a replay, that limit is %d times --%s", definition.ReplayAllowance, limit)
		}
	case out.Refusal != nil && !entry.Refused:
		reason = "it is now refused: " + out.Refusal.Message
	default:
		reason = "the step now shows or asks something else"
	}
	return Output{}, &Divergence{step, entry, reason}
}

func (r *Room) stepAsBefore(entry journal.Entry) Output {
	if entry.Kind == journal.BotTurn || entry.Kind == journal.Timeout {
		entry.Decision = journal.Recorded
	}
	mode, forgives := r.texts.Mode, r.config.ForgiveInputs
	r.texts.Mode, r.config.ForgiveInputs = text.ReplayOfSuccess, false
	if entry.Digest == 0 {
		r.texts.Mode = text.ReplayOfFailure
	}
	r.world.SetLimits(r.config.Limits.Times(definition.ReplayAllowance))
	out := r.Step(entry.Input)
	r.world.SetLimits(r.config.Limits)
	r.texts.Mode, r.config.ForgiveInputs = mode, forgives
	return out
}

// passOver is Redo for an entry that was taken back.
func (r *Room) passOver(entry journal.Entry) Output {
	r.beginStep()
	if entry.Kind == journal.Undo {
		r.asks.undos++
	}
	if r.seats.has(entry.Seat) {
		r.seats.sender(entry.Input).undoneBytes += len(entry.Value) + journal.EntryBytes
	}
	return Output{Entry: entry}
}

// overrunAgain ends the game as a step once did, without running it.
func (r *Room) overrunAgain(entry journal.Entry) Output {
	r.beginStep()
	r.now, r.step.whole = max(r.now, entry.At), entry.Kind == journal.Start
	r.ending.fail(&vm.Error{Message: entry.Overrun})
	if entry.Digest != 0 && entry.Kind == journal.Forfeit && r.seats.has(entry.Seat) {
		r.ending.forfeit(r.seats.at(entry.Seat), floodFault)
	}
	r.end()
	r.step.out = Output{Ran: true, Entry: entry}
	return r.step.out
}

// YieldBetweenSteps yields once short steps have added up to a slice, and says whether to go on.
func (r *Room) YieldBetweenSteps() bool {
	if r.work-r.yieldedAt < vm.SliceInstructions {
		return true
	}
	r.yieldedAt = r.work
	return r.yield()
}

// Broken is nil unless the last step made the rules raise or overrun.
func (r *Room) Broken() *Breakage { return r.broken }

// CheckUndo returns a viewer's undo as it is to be journaled, or the reason why it cannot be.
func (r *Room) CheckUndo(in journal.Input) (journal.Input, *Refusal) {
	r.beginStep()
	if refusal := r.undos.objection(in.Seat, max(in.At, r.now)); refusal != nil {
		return in, refusal
	}
	if r.bots.timingOut() {
		return in, errUndoTooLate
	}
	move := r.undos.moves[len(r.undos.moves)-1]
	return journal.Input{Kind: journal.Undo, At: in.At, Seat: in.Seat, ID: move.number, Name: move.name}, nil
}

// TakeOver lets a replayed room go on in place of another, with what no journal holds.
func (r *Room) TakeOver(old *Room) {
	r.beginStep()
	r.had, r.bots.thinking = old.frames().digestViewers(), old.bots.thinking
	for _, s := range old.seats {
		r.SetStandIn(s.Seat, s.standInFrom)
	}
}

// Seen sums up what a seat's player has been shown. It changes with all but the closing of their asks.
func (r *Room) Seen(seat int) uint64 {
	viewer := r.seats.holder(r.seats.at(seat))
	d := view.NewDigest().Node(r.public.Table).Int(r.notices.recent.latest()).Int(viewer.log.latest()).Int(r.notices.events)
	for _, s := range r.seats {
		if viewer.sees.Has(s.Seat) {
			d = d.Node(s.private.Table).Int(s.askCount)
		}
	}
	return uint64(d.Word(uint64(r.actions.digest(viewer.Seat))).Word(uint64(r.channels.digest(viewer.Seat))))
}
