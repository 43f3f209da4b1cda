package room

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// AbsenceMillis is how long a seat that is asked may stay away, and how long a
// game waits once everyone has.
const AbsenceMillis = 14 * 86400_000

// presence follows who plays each seat, and whether they are there.
type presence struct {
	*core
	asks    *asks
	actions *actions
	ending  *ending
}

// control is p:control(other).
func (p presence) control(L *lua.LState, s *seat) int {
	other := p.seatOf(L.Get(2))
	if other == nil {
		L.RaiseError("p:control needs a player, not %s", p.world.Describe(L.Get(2)))
		return 0
	}
	from, to := other.playedBy, s.playedBy
	if s == other {
		to = other.Seat
	}
	if from == to {
		return 0
	}
	other.playedBy = to
	p.seats.at(from).sees &^= other.only()
	p.seats.at(to).sees |= other.only()
	other.sees |= other.only()
	for _, a := range p.asks.open {
		if a.seat == other {
			p.step.asksChanged |= world.Only(from) | world.Only(to)
			p.asks.planBot(a)
			p.asks.noteAsked(a)
		}
	}
	p.step.out.ControlChanged = true
	return 0
}

// release is p:release().
func (p presence) release(s *seat) int {
	if !p.conduct.released.Has(s.Seat) {
		p.conduct.released |= s.only()
		p.step.released |= s.only()
		p.step.digest = p.step.digest.String("release").Int(s.Seat)
	}
	return 0
}

// admitConnection lets a socket's coming and going into the journal only if the rules listen for it.
func (p presence) admitConnection(s *seat, kind journal.Kind) work {
	listens := p.actions.named(journal.Offline.String()) != nil || p.actions.named(journal.Online.String()) != nil
	if s.bot || !listens || s.offline == (kind == journal.Offline) {
		return nil
	}
	return func() error {
		s.offline = kind == journal.Offline
		return p.actions.hear(kind, s)
	}
}

func (p presence) admitAbsence(s *seat, in journal.Input) work {
	if !p.runtime.judgesConduct || s.bot || (s.absentFrom != Never) == (in.Kind == journal.Away) {
		return nil
	}
	return func() error {
		s.markPresent()
		if in.Kind == journal.Back {
			return nil
		}
		s.absentFrom = p.now
		if p.standsIn() {
			s.standInFrom = p.now + int64(in.ID)
		}
		for _, a := range p.asks.open {
			p.asks.noteAsked(a)
		}
		p.seatStandIns()
		return nil
	}
}

// seatStandIns brings p.away up to the time of the step.
func (p presence) seatStandIns() {
	for _, s := range p.seats {
		if s.standInFrom <= p.now && p.runtime.judgesConduct {
			s.setAway(true)
		}
	}
}

// admitLeave gives a seat to a bot for good, as Leave and Forfeit both do.
func (p presence) admitLeave(s *seat, in journal.Input) work {
	if in.Name == journal.ForfeitForJunk {
		return func() error {
			p.ending.forfeit(s, junkFault)
			return nil
		}
	}
	if s.bot {
		return nil
	}
	return func() error {
		s.markPresent()
		s.bot, s.offline, s.removed = true, false, in.Kind == journal.Leave && in.ID == journal.LeaveRemoved
		vm.SetField(s.Table, "bot", lua.LTrue)
		for _, a := range p.asks.open {
			if a.seat.playedBy == s.Seat {
				p.asks.planBot(a)
			}
		}
		if !p.runtime.judgesConduct {
			return p.tellOfLeaving(s, in)
		}
		return p.judgeLeaving(s, in)
	}
}

// admitJoin gives a bot's seat to a person. It is told again after each load, and then does nothing.
func (p presence) admitJoin(s *seat, in journal.Input) work {
	if !s.forBot || in.Joiner() == "" {
		return nil
	}
	return func() error {
		s.bot, s.forBot, s.Name = false, false, in.Joiner()
		p.forms.ForgetAll()
		vm.SetField(s.Table, "bot", lua.LFalse)
		vm.SetField(s.Table, "name", lua.LString(s.Name))
		if !p.rules.Info.LateJoin || in.Name != "" { // a hot reload has taken it away, or the rules have failed on hearing of it
			return nil
		}
		return p.actions.hear(journal.Join, s)
	}
}

func (p presence) tellOfLeaving(s *seat, in journal.Input) error {
	if in.Name != "" { // the rules have failed on hearing of it
		return nil
	}
	return p.actions.hear(journal.Leave, s)
}

func (p presence) judgeLeaving(s *seat, in journal.Input) error {
	c := &p.conduct
	people := p.seats.where(func(s *seat) bool { return !s.forBot })
	// Bots play on only for someone who was free to go, and is owed a result.
	if p.seats.allBots() && c.released&^c.left&people == 0 {
		p.state = Abandoned
		return nil
	}
	if c.freeToGo(s) {
		return p.tellOfLeaving(s, in)
	}
	c.markLeft(s)
	goesOn := in.Name != journal.LeaveEndsGame && (len(p.seats.in(c.stayed())) > 1 || !p.header.Rated && p.standsIn())
	if err := p.tellOfLeaving(s, in); err != nil || goesOn {
		return err
	}
	if in.Kind == journal.Forfeit {
		p.ending.forfeit(s, absenceFault)
	} else {
		p.ending.forfeit(s, whyGone(s))
	}
	return nil
}

// nextAbsence is the forfeit of a seat that is asked and stays away, or else the
// end of a game that everyone has deserted.
func (p presence) nextAbsence() journal.Input {
	next := journal.Input{Kind: journal.Forfeit, At: Never}
	var asked world.Seats
	for _, a := range p.asks.open {
		if a.held != nil {
			continue
		}
		holder := p.asks.holder(a)
		asked |= holder.only()
		if holder.missedFrom != Never && holder.missedFrom+AbsenceMillis < next.At {
			next.At, next.Seat = holder.missedFrom+AbsenceMillis, holder.Seat
		}
	}
	lastSeen, people, waiting := int64(0), 0, 0
	for _, s := range p.seats {
		if s.bot {
			continue
		}
		lastSeen, people = max(lastSeen, s.absentFrom), people+1
		if !asked.Has(s.Seat) {
			waiting++
		}
	}
	// Whoever only waits for an absent player has not deserted, and wins by their forfeit.
	if people == 0 || lastSeen == Never || next.At != Never && waiting > 0 {
		return next
	}
	return journal.Input{Kind: journal.Desert, At: lastSeen + AbsenceMillis}
}
