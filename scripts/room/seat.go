package room

import (
	"cmp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// The levels of a bot.
const (
	DefaultLevel = 2
	MaxLevel     = 3
	// RandomLevel is what tools call level 0, which in a header means the default.
	RandomLevel = -1
)

// seat is a place in the game, and the viewer who began in it.
type seat struct {
	*world.Player
	// bot says that one plays it, and forBot that no person has had it.
	bot, forBot bool
	// removed says that an operator took its person out of the game.
	removed bool
	attendance
	askCount int
	offer    openOffer
	// These weigh what the seat has added to the journal: answers that were taken, undos
	// with what they took back, and the rest.
	movedBytes, undoneBytes, unaskedBytes int

	private view.Root
	sight
	// before is the sight at the start of the step.
	before sight
	// sent sums up the lists that the viewer was last sent.
	sent struct{ asks, actions, channels view.Digest }
	log  logRing
}

// sight is who plays a seat, and what its own viewer sees.
type sight struct {
	// playedBy is the viewer who gets this seat's asks.
	playedBy int
	// sees holds the seats whose private views this viewer gets.
	sees world.Seats
}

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

func newPlayer(number int, taken wire.Player, runtime *runtime) world.Player {
	p := world.Player{Seat: number, Name: taken.Name, Table: vm.NewTable(0, 4), Sent: lua.LNumber(number)}
	vm.SetField(p.Table, "seat", p.Sent)
	vm.SetField(p.Table, "name", lua.LString(taken.Name))
	vm.SetField(p.Table, "bot", lua.LBool(taken.Bot))
	vm.SetField(p.Table, "private", vm.NewTable(0, 0))
	if runtime.judgesConduct {
		vm.SetField(p.Table, "bot_level", lua.LNumber(max(1, cmp.Or(taken.Level, DefaultLevel))))
		vm.SetField(p.Table, "away", lua.LFalse)
	}
	p.Table.Metatable = runtime.player
	return p
}

func newSeat(p *world.Player, bot bool) *seat {
	digits := strconv.Itoa(p.Seat)
	return &seat{
		Player: p, bot: bot, forBot: bot, attendance: present, sight: sight{p.Seat, world.Only(p.Seat)},
		private: view.NewRoot("room.players["+digits+"].private", "/private/"+digits),
	}
}

// only is the set of this seat alone.
func (s *seat) only() world.Seats { return world.Only(s.Seat) }

// viewers holds those who get what is meant for this seat.
func (s *seat) viewers() world.Seats { return s.only() | world.Only(s.playedBy) }

func (s *seat) markPresent() {
	s.setAway(false)
	offline := s.offline
	s.attendance = present
	s.offline = offline
}

func (s *seat) setAway(away bool) {
	if s.away != away {
		s.away = away
		vm.SetField(s.Table, "away", lua.LBool(away))
	}
}

func (s *seat) noteAsked(now int64) {
	if s.absentFrom != Never {
		s.missedFrom = min(s.missedFrom, now)
	}
}

// seats holds all of them, in order.
type seats []*seat

func (all seats) at(number int) *seat { return all[number-1] }

func (all seats) has(number int) bool { return number >= 1 && number <= len(all) }

// holder is the seat of whoever answers another's asks.
func (all seats) holder(s *seat) *seat { return all.at(s.playedBy) }

// sender is the seat of whoever sent an input. Refused answers count against it,
// so that nobody can use up the allowance of a seat that they control.
func (all seats) sender(in journal.Input) *seat {
	s := all.at(in.Seat)
	if in.Kind == journal.Answer || in.Kind == journal.Pass {
		return all.at(s.before.playedBy)
	}
	return s
}

// where is the set of the seats that pass a test.
func (all seats) where(test func(*seat) bool) (set world.Seats) {
	for _, s := range all {
		if test(s) {
			set |= s.only()
		}
	}
	return set
}

// in lists the numbers of a set.
func (all seats) in(set world.Seats) (numbers []int) {
	for _, s := range all {
		if set.Has(s.Seat) {
			numbers = append(numbers, s.Seat)
		}
	}
	return numbers
}

func (all seats) allBots() bool {
	return !slices.ContainsFunc(all, func(s *seat) bool { return !s.bot })
}
