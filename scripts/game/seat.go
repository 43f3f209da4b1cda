package game

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// seatSet is a set of seat numbers. The watcher is in none.
type seatSet uint64

func only(seat int) seatSet { return 1 << (seat - 1) }

func (s seatSet) has(seat int) bool { return seat != Watcher && s&only(seat) != 0 }

func (g *Game) everyone() seatSet { return ^seatSet(0) >> (MaxSeats - len(g.seats)) }

// seat is a place in the game, and the viewer who began in it.
type seat struct {
	number int
	value  lua.LValue // the number, as the player is sent
	name   string
	table  *lua.LTable
	bot    bool
	attendance
	askCount int
	// movedBytes weighs the answers that were taken, as unaskedBytes does the rest.
	movedBytes int
	// undoneBytes weighs the undos and what they took back.
	undoneBytes int

	sight
	// before is the sight at the start of the step.
	before sight
	sent   listDigests

	privateName, privatePointer string
	patch                       []byte
	log                         logRing
	unaskedBytes                int
}

// sight is what a seat shows, and to whom.
type sight struct {
	private *composite
	// playedBy is the viewer who gets this seat's asks.
	playedBy int
	// sees holds the seats whose private views this viewer gets.
	sees seatSet
}

func (g *Game) newSeat(number int, taken Seat) *seat {
	digits := strconv.Itoa(number)
	taken.Name = strings.Clone(taken.Name) // isHeard knows it by its address
	s := &seat{
		number: number, value: lua.LNumber(number), name: taken.Name, bot: taken.Bot, attendance: present,
		sight: sight{nothing, number, only(number)}, table: vm.NewTable(0, 4),
		privateName: "room.players[" + digits + "].private", privatePointer: "/private/" + digits,
	}
	vm.SetField(s.table, "seat", s.value)
	vm.SetField(s.table, "name", lua.LString(taken.Name))
	vm.SetField(s.table, "bot", lua.LBool(taken.Bot))
	vm.SetField(s.table, "private", vm.NewTable(0, 0))
	if g.legacy() {
		s.table.Metatable = legacyPlayerMetatable
		return s
	}
	vm.SetField(s.table, "bot_level", lua.LNumber(cmp.Or(taken.Level, DefaultLevel)))
	vm.SetField(s.table, "away", lua.LFalse)
	s.table.Metatable = playerMetatable
	return s
}

// viewers holds those who get what is meant for this seat.
func (s *seat) viewers() seatSet { return only(s.number) | only(s.playedBy) }

// seatOf returns the seat of a player, and nil for any other value.
func (g *Game) seatOf(value lua.LValue) *seat {
	if t, ok := value.(*lua.LTable); ok && (t.Metatable == lua.LValue(playerMetatable) || t.Metatable == lua.LValue(legacyPlayerMetatable)) {
		for _, s := range g.seats {
			if s.table == t {
				return s
			}
		}
	}
	return nil
}

func checkPlayer(L *lua.LState, method string) (*Game, *seat) {
	g := host(L)
	s := g.seatOf(L.Get(1))
	if s == nil {
		L.RaiseError("call p:%s(...) with a colon, not p.%s(...)", method, method)
	}
	return g, s
}

func (g *Game) seatList(what string, value lua.LValue) ([]*seat, error) {
	list, err := g.plainList(what, value)
	if err != nil {
		return nil, err
	}
	seats := make([]*seat, len(list))
	for i, item := range list {
		if seats[i] = g.seatOf(item); seats[i] == nil {
			return nil, fmt.Errorf("%s must be players, such as room.players[1], but item %d is %s", what, i+1, g.describe(item))
		}
	}
	return seats, nil
}

func (g *Game) seatSetOf(what string, value lua.LValue) (seatSet, error) {
	seats, err := g.seatList(what, value)
	var set seatSet
	for _, s := range seats {
		set |= only(s.number)
	}
	return set, err
}

func playerControl(L *lua.LState) int {
	g, s := checkPlayer(L, "control")
	other := g.seatOf(L.Get(2))
	if other == nil {
		L.RaiseError("p:control needs a player, not %s", g.describe(L.Get(2)))
		return 0
	}
	from, to := other.playedBy, s.playedBy
	if s == other {
		to = other.number
	}
	if from == to {
		return 0
	}
	other.playedBy = to
	g.seats[from-1].sees &^= only(other.number)
	g.seats[to-1].sees |= only(other.number)
	other.sees |= only(other.number)
	for _, a := range g.asks {
		if a.seat == other {
			g.step.asksChanged |= only(from) | only(to)
			a.botAt = g.botTime(a)
			g.noteAsked(a)
		}
	}
	g.step.out.ControlChanged = true
	return 0
}

// Controllers lists, for each seat in order, the seat whose holder plays it.
func (g *Game) Controllers() []int {
	controllers := make([]int, len(g.seats))
	for i, s := range g.seats {
		controllers[i] = s.playedBy
	}
	return controllers
}
