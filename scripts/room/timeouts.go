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
	late world.Seats
	// toPlay holds the seats that the layout marks as to play.
	toPlay world.Seats
	// turnAsks names the asks that have opened just as their seat got that mark.
	turnAsks []string
}

// maxTurnAsks bounds that list, for rules that make up names.
const maxTurnAsks = 64

const (
	ownTimeoutLine    = "Your time ran out."
	publicTimeoutLine = "{who} ran out of time."
	stoodInLine       = "A move was made for you."
)

// isPublic says whether everyone can know that an ask is open. The mark alone is not enough,
// as a game may leave it on a player through a secret ask, or hide one behind a delay.
func (ts *timeouts) isPublic(a *ask, timers *timers) bool {
	return ts.toPlay.Has(a.seat.Seat) && slices.Contains(ts.turnAsks, a.name) && a.group.wanted == 0 && !timers.delayed()
}

// expiry is a person's ask that a step times out, as it stood before the step.
type expiry struct {
	ask    *ask
	holder int
	public bool
}

func (r *Room) expiryOf(in journal.Input) (e expiry) {
	if in.Kind != journal.Timeout {
		return e
	}
	if a := r.asks.repliedTo(in); a != nil && a.held == nil && !r.asks.holder(a).bot {
		e = expiry{a, a.seat.playedBy, r.timeouts.isPublic(a, &r.timers)}
	}
	return e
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

// announce puts its lines before the rules' own. It never makes a frame for those who would get none.
func (r *Room) announce(e expiry) {
	own := world.Only(e.holder)
	lines := []notice{{to: own, line: text.Plain(ownTimeoutLine)}}
	if e.public && (r.state != Playing || r.Frame(world.Watcher) != nil) {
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
	if len(r.rules.turnPaths) == 0 || r.public.Patch.IsEmpty() && !r.step.whole {
		return
	}
	ts, whole := &r.timeouts, layout.View{Public: r.public.Table}
	before := ts.toPlay
	ts.toPlay = 0
	for _, path := range r.rules.turnPaths {
		layout.Scope{View: &whole}.VisitNumbers(path, func(seat int) {
			if r.seats.has(seat) {
				ts.toPlay |= world.Only(seat)
			}
		})
	}
	for _, a := range r.asks.open {
		if a.serial > serial && (ts.toPlay &^ before).Has(a.seat.Seat) && len(ts.turnAsks) < maxTurnAsks && !slices.Contains(ts.turnAsks, a.name) {
			ts.turnAsks = append(ts.turnAsks, a.name)
		}
	}
}
