package game

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	// StandInTimeoutMillis is the longest ask that a bot answers for someone
	// who is offline. Longer ones, and untimed ones, are meant to be slept on.
	StandInTimeoutMillis = 3600_000
	// AbsenceMillis is how long a seat that is asked may stay away, and how long a
	// game waits once everyone has.
	AbsenceMillis = 14 * 86400_000
)

// attendance is whether a seat's person is there. Its times are Never while they are.
type attendance struct {
	// offline is what the rules were last told.
	offline bool
	// absentFrom is the time of their Away, and missedFrom when they were first asked since.
	absentFrom, missedFrom int64
	// standInFrom is when a bot begins to answer for them, and away is p.away.
	standInFrom int64
	away        bool
}

var present = attendance{absentFrom: Never, missedFrom: Never, standInFrom: Never}

// standsIn says whether a bot may play on behalf of a person.
func (g *Game) standsIn() bool {
	switch {
	case g.header.TurnSeconds > 0:
		return false
	case g.rules.standIn != nil:
		return *g.rules.standIn
	}
	return !g.header.Rated || len(g.seats) != 2
}

// SetStandIn is Away and Back for a game of runtime 1, where they are no inputs.
// Never undoes it.
func (g *Game) SetStandIn(seat int, from int64) {
	if g.legacy() {
		g.seats[seat-1].standInFrom = from
	}
}

// AllBots says whether no person is left in the game.
func (g *Game) AllBots() bool {
	return !slices.ContainsFunc(g.seats, func(s *seat) bool { return !s.bot })
}

// admitPresence lets a socket's coming and going into the journal only if the
// rules listen for it.
func (g *Game) admitPresence(s *seat, kind Kind) func() error {
	listens := g.action(Offline.String()) != nil || g.action(Online.String()) != nil
	if s.bot || !listens || s.offline == (kind == Offline) {
		return nil
	}
	return func() error {
		s.offline = kind == Offline
		return g.hear(kind, s)
	}
}

// hear runs the rules' handler for what the engine tells of a seat.
func (g *Game) hear(kind Kind, s *seat) error {
	handler := g.action(kind.String())
	if handler == nil {
		return nil
	}
	g.step.handler = handler.handler
	_, _, err := g.callback("a handler", handler.handler, s.table)
	return err
}

func (g *Game) admitAbsence(s *seat, in Input) func() error {
	if g.legacy() || s.bot || (s.absentFrom != Never) == (in.Kind == Away) {
		return nil
	}
	return func() error {
		if g.markPresent(s); in.Kind == Back {
			return nil
		}
		if s.absentFrom = g.now; g.standsIn() {
			s.standInFrom = g.now + int64(in.ID)
		}
		for _, a := range g.asks {
			g.noteAsked(a)
		}
		g.seatStandIns()
		return nil
	}
}

func (g *Game) markPresent(s *seat) {
	g.setAway(s, false)
	offline := s.offline
	s.attendance = present
	s.offline = offline
}

func (g *Game) noteAsked(a *ask) {
	if holder := g.holder(a); holder.absentFrom != Never {
		holder.missedFrom = min(holder.missedFrom, g.now)
	}
}

// holder is the seat of whoever answers an ask.
func (g *Game) holder(a *ask) *seat { return g.seats[a.seat.playedBy-1] }

// seatStandIns brings p.away up to the time of the step.
func (g *Game) seatStandIns() {
	for _, s := range g.seats {
		if s.standInFrom <= g.now && !g.legacy() {
			g.setAway(s, true)
		}
	}
}

func (g *Game) setAway(s *seat, away bool) {
	if s.away != away {
		s.away = away
		vm.SetField(s.table, "away", lua.LBool(away))
	}
}

// nextAbsence is the forfeit of a seat that is asked and stays away, or else the
// end of a game that everyone has deserted.
func (g *Game) nextAbsence() Input {
	next := Input{Kind: Forfeit, At: Never}
	var asked seatSet
	for _, a := range g.asks {
		holder := g.holder(a)
		if asked |= only(holder.number); holder.missedFrom != Never && holder.missedFrom+AbsenceMillis < next.At {
			next.At, next.Seat = holder.missedFrom+AbsenceMillis, holder.number
		}
	}
	lastSeen, people, waiting := int64(0), 0, 0
	for _, s := range g.seats {
		if s.bot {
			continue
		}
		if lastSeen, people = max(lastSeen, s.absentFrom), people+1; !asked.has(s.number) {
			waiting++
		}
	}
	// Whoever only waits for an absent player has not deserted, and wins by their forfeit.
	if people == 0 || lastSeen == Never || next.At != Never && waiting > 0 {
		return next
	}
	return Input{Kind: Desert, At: lastSeen + AbsenceMillis}
}
