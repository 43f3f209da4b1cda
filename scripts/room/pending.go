package room

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/world"
)

// Next returns the input that the game is due to get if nothing else comes
// first: a timeout, a bot's turn, a timer or the end of a long absence. Its time
// is Never if there is none. Of those due at once, the oldest comes first.
// While a bot thinks, it leaves out what would need another.
func (r *Room) Next() journal.Input {
	next, serial := r.timers.next()
	thinking := r.bots.thinking != nil
	for _, a := range r.asks.open {
		kind, due := journal.Timeout, a.deadline
		if botDue := r.bots.due(a); botDue <= due {
			kind, due = journal.BotTurn, botDue
		}
		if thinking && (r.bots.needsThought(a, kind) || r.bots.thinksAbout(a)) {
			continue
		}
		order := a.serial
		if a.held != nil { // last, as the timeouts of the others mostly close it anyway
			order += r.serial
		}
		if due < next.At || due == next.At && due != Never && order < serial {
			next, serial = journal.Input{Kind: kind, At: due, Seat: a.seat.Seat, ID: a.number}, order
		}
	}
	if absence := r.presence().nextAbsence(); absence.At < next.At && r.state == Playing && !thinking {
		return absence
	}
	return next
}

// Due is the time of Next, also of what a bot's thinking keeps waiting.
func (r *Room) Due() int64 {
	if r.bots.thinking != nil {
		return min(r.bots.thinking.At, r.Next().At)
	}
	return r.Next().At
}

// NextTimer is Next, but only of the ends of delays, waits and holds.
func (r *Room) NextTimer() journal.Input {
	next, _ := r.timers.next()
	return next
}

// Delayed says whether a delay or a race's hold is running.
func (r *Room) Delayed() bool { return r.timers.delayed() }

// AwaitsWake says whether a branch is in room:wait for a name.
func (r *Room) AwaitsWake(name string) bool { return r.timers.awaits(name) }

// Penalised returns the seat of the person who loses something by an input from Next, or the watcher's.
func (r *Room) Penalised(in journal.Input) int {
	if in.Kind == journal.Timeout && !r.asks.holdsReply(in) {
		return r.seats.at(in.Seat).playedBy
	}
	if in.Kind == journal.Forfeit {
		return in.Seat
	}
	return world.Watcher
}

// SetStandIn is Away and Back for a runtime in which they are no inputs. Never undoes it.
func (r *Room) SetStandIn(seat int, from int64) {
	if !r.runtime.judgesConduct {
		r.seats.at(seat).standInFrom = from
	}
}

// Calls lists the host calls that have no result yet, oldest first.
func (r *Room) Calls() (open []Call) {
	for _, c := range r.calls.open {
		open = append(open, c.Call)
	}
	return open
}

// OpenAsk identifies an ask in an input.
type OpenAsk struct {
	Seat, ID int
	Name     string
}

// Asks lists the asks of all seats that wait for a reply, oldest first.
func (r *Room) Asks() []OpenAsk { return r.asks.list(false) }

// AsksToReplyTo is Asks, and then those whose replies may still be revised.
func (r *Room) AsksToReplyTo() []OpenAsk { return append(r.asks.list(false), r.asks.list(true)...) }

func (as *asks) list(held bool) []OpenAsk {
	open := make([]OpenAsk, 0, len(as.open))
	for _, a := range as.open {
		if (a.held != nil) == held {
			open = append(open, OpenAsk{a.seat.Seat, a.number, a.name})
		}
	}
	return open
}

// FindAsk looks for an id among the asks that a viewer was sent.
func (r *Room) FindAsk(viewer int, id string) (OpenAsk, bool) {
	for _, a := range r.asks.open {
		tooLate := r.bots.timingOut() && r.bots.thinksAbout(a)
		if a.seat.playedBy == viewer && r.asks.id(a) == id && !tooLate {
			return OpenAsk{a.seat.Seat, a.number, a.name}, true
		}
	}
	return OpenAsk{}, false
}

// AsksWithUndo says whether the rules let the answer to any open ask be taken back.
func (r *Room) AsksWithUndo() bool {
	return slices.ContainsFunc(r.asks.open, func(a *ask) bool { return a.undo })
}

// Undoer is the viewer who could take an answer back at a time, or the watcher.
func (r *Room) Undoer(now int64) int { return r.undos.undoer(now) }

// Turn is a person's being asked, or their having an offer.
type Turn struct {
	Seat int
	// ID stays the same while their oldest open ask does. It is not for players' eyes.
	ID int
	// Deadline is the game time at which the first of their asks times out, or Never.
	Deadline int64
	// Offer is the text of an offer, or "" for an ask.
	Offer string `json:",omitempty"`
	// Secret says that they have an ask which the others cannot see to be open.
	Secret bool `json:",omitempty"`
}

// Turns lists the people who have an ask to answer, by seat.
func (r *Room) Turns() []Turn {
	var turns []Turn
	for _, s := range r.seats {
		if turn, asked := r.TurnOf(s.Seat); asked {
			turns = append(turns, turn)
		}
	}
	return turns
}

// TurnOf says whether the person in a seat has an ask to answer.
func (r *Room) TurnOf(seat int) (turn Turn, asked bool) {
	turn = Turn{Seat: seat, Deadline: Never}
	for _, a := range r.asks.open {
		if holder := r.asks.holder(a); holder.Seat != seat || holder.bot || a.held != nil {
			continue
		}
		turn.Deadline, turn.Secret = min(turn.Deadline, a.deadline), turn.Secret || !r.shows(a)
		if !asked {
			turn.ID, asked = a.serial, true
		}
	}
	return turn, asked
}
