package room

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/world"
)

// timeouts tells players that time ran out. Its lines are in no step's digest, so a
// journal that was written without them still replays.
type timeouts struct {
	// late holds the viewers whose time has run out since they last answered.
	late  world.Seats
	turns layout.Turns
}

const (
	ownTimeoutLine    = "Your time ran out."
	publicTimeoutLine = "{who} ran out of time."
	stoodInLine       = "A move was made for you."
)

// expiry is a person's ask that a step times out, as it stood before the step.
type expiry struct {
	ask    *ask
	holder int
	// known says that everyone knows of the ask, and onTurn that it came with the mark of a turn.
	known, onTurn bool
}

func (r *Room) expiryOf(in journal.Input) (e expiry) {
	if in.Kind != journal.Timeout {
		return e
	}
	if a := r.asks.repliedTo(in); a != nil && a.held == nil && !r.asks.holder(a).bot {
		hidden := r.hides(a)
		// The line would give away a sealed answer that has a default.
		known := a.public || !hidden && (a.group.toAll && a.fallback == nil || slices.Contains(r.rules.MarkedAsks, a.name))
		e = expiry{a, a.seat.playedBy, known, !hidden && r.timeouts.turns.Shows(a.seat.Seat, a.name)}
	}
	return e
}

// hides says whether the rules hide an ask, or have a race or a delay that may be there to do so.
func (r *Room) hides(a *ask) bool { return a.secret || a.group.wanted > 0 || r.timers.delayed() }

// shows says whether everyone can see that an ask is still open.
func (r *Room) shows(a *ask) bool {
	return a.public || !r.hides(a) && (r.timeouts.turns.Shows(a.seat.Seat, a.name) || slices.Contains(r.rules.MarkedAsks, a.name))
}

// followTimeouts comes after a step's work. serial is the room's from before it.
func (r *Room) followTimeouts(in journal.Input, expired expiry, serial int) {
	switch {
	case r.step.out.Refusal != nil || r.state == Failed:
	case expired.ask != nil:
		r.announce(expired)
	case in.Kind == journal.Answer || in.Kind == journal.Pass || in.Kind == journal.BotTurn || in.Kind == journal.Undo:
		r.timeouts.late &^= r.seats.sender(in).only()
	}
	r.followTurn(serial)
}

// announce puts its lines before the rules' own. Unless everyone knows of the ask,
// it never makes a frame for those who would get none.
func (r *Room) announce(e expiry) {
	own := world.Only(e.holder)
	lines := []notice{{to: own, line: text.Plain(ownTimeoutLine)}}
	if e.known || e.onTurn && (r.state != Playing || r.Frame(world.Watcher) != nil) {
		lines[0] = notice{line: text.With(publicTimeoutLine, "who", e.ask.seat.Name)}
	}
	if e.ask.group.gaveValue(e.ask.seat) {
		lines = append(lines, notice{to: own, line: text.Plain(stoodInLine)})
	}
	r.step.log = append(lines, r.step.log...)
	r.timeouts.late |= own
}

func (group *askGroup) gaveValue(s *seat) bool {
	return slices.ContainsFunc(group.replies, func(r reply) bool { return r.seat == s && lua.LVAsBool(r.value) })
}

func (r *Room) followTurn(serial int) {
	if r.public.Patch.IsEmpty() && !r.step.whole {
		return
	}
	var named world.Seats // a number there may count turns, so only a player will do
	if public, ok := r.world.Room.RawGetString("public").(*lua.LTable); ok {
		turn := public.RawGetString("turn")
		named = r.seats.where(func(s *seat) bool { return turn == s.Table })
	}
	r.timeouts.turns.Follow(r.rules.TurnPaths, layout.View{Public: r.public.Table}, uint64(named))
	for _, a := range r.asks.open {
		if a.serial > serial {
			r.timeouts.turns.Opened(a.seat.Seat, a.name)
		}
	}
}
