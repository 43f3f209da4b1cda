package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// Remote is a Sink whose connection is on another node, which may have failed unnoticed.
type Remote interface {
	Sink
	// Confirm calls done once that node has answered, or been given up on.
	Confirm(done func(reached bool))
}

// pendingPenalty holds back a timeout or a forfeit, until it is sure that no answer
// of that player is stuck inside the server.
type pendingPenalty struct {
	input game.Input
	// unconfirmed counts the other nodes that have yet to answer.
	unconfirmed int
	// until leaves time to read the sockets after a stall.
	until int64
}

func (p *pendingPenalty) isOf(in game.Input) bool {
	return p != nil && p.input.Kind == in.Kind && p.input.Seat == in.Seat && p.input.ID == in.ID
}

// next is the game's next input, with the clock's reading at which it may run.
func (r *Room) next() (in game.Input, due int64) {
	in = r.game.Next()
	due = r.clockAt(in.At)
	seat := r.game.Penalised(in)
	switch {
	case r.vacations.holds(in.At):
		return in, never
	case seat == game.Watcher || due == never:
		return in, due
	case !r.penalty.isOf(in):
	case r.penalty.unconfirmed > 0:
		return in, never
	default:
		due = max(due, r.penalty.until)
	}
	return in, max(due, r.people.outageOf(seat, r.at).until)
}

// holdsPenalty says whether an input that is due must wait after all.
func (r *Room) holdsPenalty(in game.Input, due int64) bool {
	seat := r.game.Penalised(in)
	if seat == game.Watcher || r.penalty.isOf(in) {
		return false
	}
	pending := &pendingPenalty{input: in}
	for _, v := range r.people.viewers {
		if v.shown != seat {
			continue
		}
		if r.at-due > lateMillis || r.at < r.scheduler.clock.stalledAt.Load()+lateMillis {
			pending.until = r.at + lateMillis
		}
		if v.remote != nil {
			pending.unconfirmed++
			v.remote.Confirm(func(reached bool) { r.post(func() { r.onConfirmed(pending, seat, reached) }) })
		}
	}
	r.penalty = pending
	return pending.unconfirmed > 0 || pending.until > 0
}

func (r *Room) onConfirmed(pending *pendingPenalty, seat int, reached bool) {
	pending.unconfirmed--
	if p := &r.people.seats[seat-1]; !reached && r.penalty == pending && p.outage.until < r.at {
		p.outage = r.scheduler.outageSince(r.at)
	}
}
