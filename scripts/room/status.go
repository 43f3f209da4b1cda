package room

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/branch"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/saved"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Header returns the header that the room was made with.
func (r *Room) Header() journal.Header { return r.header }

// Rules returns the rules that it runs.
func (r *Room) Rules() *Rules { return r.rules }

// State says whether the game goes on.
func (r *Room) State() State { return r.state }

// Now is the game time of the last step.
func (r *Room) Now() int64 { return r.now }

// Work is about how many instructions a replay of the game would take.
func (r *Room) Work() int { return r.work }

// Bytes is about how much memory its Lua holds. It takes time to count.
func (r *Room) Bytes() int {
	if r.world.Sandbox == nil {
		return 0
	}
	return r.world.Sandbox.Bytes()
}

// Failure is the error that ended a failed game. It is not for players' eyes.
func (r *Room) Failure() *vm.Error { return r.ending.failure }

// Result is the JSON result of a finished game, or nil.
func (r *Room) Result() json.RawMessage {
	if r.ending.result == nil {
		return nil
	}
	return view.JSON(r.ending.result)
}

// Winners lists the winning seats of a finished game.
func (r *Room) Winners() []int { return slices.Clone(r.ending.winners) }

// Left lists the seats that lose because their people left, forfeited, or were away at the end.
func (r *Room) Left() []int { return r.seats.in(r.conduct.left) }

// EndedEarly says that the game ended, or was left, before its players had each moved, and so rates nobody.
func (r *Room) EndedEarly() bool {
	return r.conduct.leftEarly || r.state == Finished && !r.conduct.allMoved()
}

// Public is room.public as JSON, as it was at the end of the last step.
func (r *Room) Public() json.RawMessage { return view.JSON(r.public.Table) }

// Private is the same for a seat's p.private.
func (r *Room) Private(seat int) json.RawMessage { return view.JSON(r.seats.at(seat).private.Table) }

// Saved has each seat's p.saved, as it was at the end of the last step that did not fail.
func (r *Room) Saved() *saved.Tables { return r.saves }

// WriteSeat adds to an object the view, asks and actions that a Snapshot has.
func (r *Room) WriteSeat(w *view.Writer, viewer int, now int64) {
	r.frames().writeView(w, viewer)
	r.asks.write(w, viewer, now)
	r.actions.write(w, viewer)
}

// AllBots says whether no person is left in the game.
func (r *Room) AllBots() bool { return r.seats.allBots() }

// IsBotSeat says that no person has had a seat.
func (r *Room) IsBotSeat(seat int) bool { return r.seats.at(seat).forBot }

// Controllers lists, for each seat in order, the seat whose holder plays it.
func (r *Room) Controllers() []int {
	controllers := make([]int, len(r.seats))
	for i, s := range r.seats {
		controllers[i] = s.playedBy
	}
	return controllers
}

// Hearers returns who hears what a viewer says in a channel. It returns nil
// alike for a channel that the viewer may not write to and for an unknown one.
func (r *Room) Hearers(speaker int, name string) func(viewer int) bool {
	return r.channels.hearers(speaker, name)
}

// Wait is a branch of the rules that now waits.
type Wait struct {
	// Stack holds its calls, innermost first. It goes on through the code that began the branch.
	Stack []vm.Frame
	// Seats are those that it has asked, and that have yet to answer.
	Seats []int
}

// Waiting lists the branches that wait.
func (r *Room) Waiting() (waits []Wait) {
	r.branches.VisitWaiting(func(reason branch.Wait, stack []vm.Frame) {
		wait := Wait{Stack: stack}
		for _, a := range r.asks.open {
			if reason == branch.Wait(a.group) && a.held == nil {
				wait.Seats = append(wait.Seats, a.seat.Seat)
			}
		}
		waits = append(waits, wait)
	})
	return waits
}

// Scopes lists the locals of the rules' files, and their globals, while the game goes on.
func (r *Room) Scopes() []vm.Scope {
	if r.world.Sandbox == nil {
		return nil
	}
	var frames []vm.Frame
	for _, wait := range r.Waiting() {
		frames = slices.Concat(frames, wait.Stack)
	}
	return r.world.Sandbox.Scopes(frames)
}
