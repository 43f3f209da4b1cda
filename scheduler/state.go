package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// roomState says where a room is in its life.
//
//	Open  → new ───────────────┐
//	Adopt → asleep → loading → awake ⇄ rewriting
//	          ↑────────────────┘
//
// A failed commit puts any of those to sleep. Every state can lead to closed.
type roomState uint8

const (
	// stateNew waits for Begin.
	stateNew roomState = iota
	// stateAsleep has its game only in the journal.
	stateAsleep
	stateLoading
	// stateAwake is the only state in which the game takes inputs.
	stateAwake
	// stateRewriting keeps showing the old game while the new one is built.
	stateRewriting
	// stateNeedsUpgrade has a game of a newer runtime, which this release leaves untouched.
	stateNeedsUpgrade
	// stateClosed is final: the room was closed, set aside or taken by another owner.
	stateClosed
)

// withGame does work once the room is awake. If it never will be, reply gets the
// reason, unless it is nil.
func (r *Room) withGame(reply func(error), work func()) {
	switch r.state {
	case stateAwake:
		work()
	case stateClosed:
		r.send(commitItem{reply: reply, err: game.ErrStale})
	case stateNeedsUpgrade:
		r.send(commitItem{reply: reply, err: ErrNewerRuntime})
	default:
		r.deferred = append(r.deferred, task{work: func() { r.withGame(reply, work) }, at: r.at})
		r.load()
	}
}

// becomeAwake ends a start, a load or a rewrite.
func (r *Room) becomeAwake() {
	r.state = stateAwake
	r.reportPresence()
	r.runDeferred()
}

func (r *Room) becomeAsleep() {
	r.state = stateAsleep
	r.setGame(nil)
}

func (r *Room) becomeClosed() {
	r.state, r.people.viewers = stateClosed, nil
	r.setGame(nil)
	r.runDeferred()
}

// runDeferred does the work that waited for the game, each at the time when it arrived.
func (r *Room) runDeferred() {
	deferred := r.deferred
	r.deferred = nil
	for _, t := range deferred {
		r.at = t.at
		t.work()
	}
}

// setAside gives up on a game that cannot be run, and keeps its journal.
func (r *Room) setAside(cause error) {
	if r.state == stateClosed {
		return
	}
	r.scheduler.config.Logger.Error("a game was set aside; its journal is kept", "id", r.id, "error", cause)
	r.forcedEnding = &Ending{State: game.Failed, Problem: cause.Error()}
	r.commitForcedEnding()
	r.becomeClosed()
}

func (r *Room) commitForcedEnding() {
	r.send(commitItem{write: Write{Game: r.id, Kind: SetAside, Turns: &[]Turn{}, End: r.forcedEnding}, status: &Status{Ending: *r.forcedEnding}})
}

// onFailedCommit drops the game, which may have run ahead of the journal, and loads it again.
func (r *Room) onFailedCommit(failed *sequence) {
	if r.sequence != failed {
		return
	}
	r.sequence, r.stored.turns = &sequence{room: r}, nil
	if r.forcedEnding != nil {
		r.commitForcedEnding()
	}
	if r.state != stateClosed {
		r.becomeAsleep()
		r.people.beginOutage(r.scheduler.outageSince(r.at))
		r.load()
	}
}

func (r *Room) setGame(g *game.Game) {
	if r.game != nil {
		r.thread.closeGame(r.game)
		r.scheduler.copies.forget(r.botCopy)
		r.scheduler.stats.awake.Add(-1)
	}
	r.game, r.botCopy, r.calls, r.penalty, r.devices = g, nil, nil, nil, nil
	if g != nil {
		r.devices = newDevices(r)
		g.SetYield(r.yield)
		r.thread.addGame(g, r)
		r.scheduler.stats.awake.Add(1)
	}
}
