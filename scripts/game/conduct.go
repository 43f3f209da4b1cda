package game

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// conduct is what the result owes to how the players behaved, whatever the rules say.
type conduct struct {
	// moved holds the seats that have replied to an ask themselves, and released those that are free to go.
	moved, released seatSet
	// asked holds the seats that have been asked, and acted those that sent an action which the game outlasted.
	asked, acted seatSet
	// left holds the seats that lose by leaving or by forfeit.
	left seatSet
	// early says that someone left before everyone had moved.
	early bool
}

// Left lists the seats that lose because their people left, forfeited, or were
// away at the end.
func (g *Game) Left() []int {
	var seats []int
	for _, s := range g.seats {
		if g.conduct.left.has(s.number) {
			seats = append(seats, s.number)
		}
	}
	return seats
}

// LeftEarly says that the game ended, or was left, before its players had each moved, and so rates nobody.
func (g *Game) LeftEarly() bool { return g.conduct.early || g.state == Finished && !g.allMoved() }

// allMoved counts an action as a move only where nothing else was asked, or resigning would be one.
func (g *Game) allMoved() bool {
	c := g.conduct
	return c.moved|c.released|c.acted&^c.asked == g.everyone()
}

func playerRelease(L *lua.LState) int {
	g, s := checkPlayer(L, "release")
	if !g.conduct.released.has(s.number) {
		g.conduct.released |= only(s.number)
		g.step.released |= only(s.number)
		g.step.digest = g.step.digest.text("release").number(s.number)
	}
	return 0
}

// admitLeave gives a seat to a bot for good, as Leave and Forfeit both do.
func (g *Game) admitLeave(s *seat, in Input) func() error {
	hear := func() error {
		if in.Name != "" {
			return nil
		}
		return g.hear(Leave, s)
	}
	if s.bot {
		return nil
	}
	return func() error {
		g.markPresent(s)
		s.bot, s.offline = true, false
		vm.SetField(s.table, "bot", lua.LTrue)
		for _, a := range g.asks {
			if a.seat.playedBy == s.number {
				a.botAt = g.botTime(a)
			}
		}
		if g.legacy() {
			return hear()
		}
		// Bots play on only for someone who was free to go, and is owed a result.
		if g.AllBots() && g.conduct.released&^g.conduct.left&g.people() == 0 {
			g.state = Abandoned
			return nil
		}
		if g.freeToGo(s) {
			return hear()
		}
		g.markLeft(s)
		goesOn := in.Name != leaveEndsGame && (len(g.stayed()) > 1 || !g.header.Rated && g.standsIn())
		if err := hear(); err != nil || goesOn {
			return err
		}
		if in.Kind == Forfeit {
			g.forfeit(s, "{who} stayed away too long")
		} else {
			g.forfeit(s, leftFault)
		}
		return nil
	}
}

// freeToGo also holds for the last in a game that goes on only for the sake of
// released players. Else one of those would win by that player's leaving.
func (g *Game) freeToGo(s *seat) bool {
	c := g.conduct
	return c.released.has(s.number) || c.released != 0 && c.left != 0 && !c.left.has(s.number) && c.left|c.released|only(s.number) == g.everyone()
}

// people holds the seats that people began in.
func (g *Game) people() (seats seatSet) {
	for i, taken := range g.header.Seats {
		if !taken.Bot {
			seats |= only(i + 1)
		}
	}
	return seats
}

func (g *Game) markLeft(s *seat) {
	if g.conduct.left == 0 {
		g.conduct.early = !g.allMoved()
	}
	g.conduct.left |= only(s.number)
}

func (g *Game) stayed() []*seat {
	return slices.DeleteFunc(slices.Clone(g.seats), func(s *seat) bool { return g.conduct.left.has(s.number) })
}

// heirs win a game that the rules give to nobody who stayed: those who are still
// playing, or failing them those who are away, and only then the released.
func (g *Game) heirs() []*seat {
	seats := g.stayed()
	for _, out := range []func(*seat) bool{func(s *seat) bool { return g.conduct.released.has(s.number) }, func(s *seat) bool { return s.away }} {
		if rest := slices.DeleteFunc(slices.Clone(seats), out); len(rest) > 0 {
			seats = rest
		}
	}
	return seats
}

// forfeit ends the game with one seat's loss. It runs no Lua and meets no limit,
// so it also works after a step that failed.
func (g *Game) forfeit(s *seat, fault string) {
	g.conduct.left |= only(s.number)
	var winners []node
	for _, winner := range g.heirs() {
		winners = append(winners, winner.value)
	}
	g.state, g.failure = Finished, nil
	g.result = newComposite(true, []string{"reason", "winners"}, []node{lua.LString(filledText(fault, "who", s.name)), newComposite(false, nil, winners)})
}

// demoteLeavers keeps whoever left from winning through the bot in their seat.
func (g *Game) demoteLeavers(result *lua.LTable, winners []*seat) []*seat {
	var absent seatSet
	for _, s := range g.seats {
		if s.away && !g.freeToGo(s) {
			absent |= only(s.number)
		}
	}
	if g.conduct.left |= absent; g.conduct.left == 0 {
		return winners
	}
	gone := func(s *seat) bool { return g.conduct.left.has(s.number) }
	ranking := g.rankLeaversLast(result.RawGetString("ranking"), gone)
	if ranking != nil {
		places := vm.NewTable(len(ranking), 0)
		for _, place := range ranking {
			places.Append(playerList(place))
		}
		vm.SetField(result, "ranking", places)
	}
	if winners = slices.DeleteFunc(winners, gone); len(winners) > 0 {
		return winners
	}
	vm.SetField(result, "reason", newText(filledText(leftFault, "who", g.seats[slices.IndexFunc(g.seats, gone)].name)))
	if len(ranking) > 1 {
		return ranking[0]
	}
	return g.heirs()
}

// rankLeaversLast gives nil for a value that is no list of lists of players.
func (g *Game) rankLeaversLast(value lua.LValue, gone func(*seat) bool) (ranking [][]*seat) {
	places, _ := g.plainList("", value)
	for _, place := range places {
		seats, err := g.seatList("", place)
		if err != nil {
			return nil
		}
		if seats = slices.DeleteFunc(seats, gone); len(seats) > 0 {
			ranking = append(ranking, seats)
		}
	}
	if len(places) == 0 {
		return nil
	}
	return append(ranking, slices.DeleteFunc(slices.Clone(g.seats), func(s *seat) bool { return !gone(s) }))
}

func playerList(seats []*seat) *lua.LTable {
	list := vm.NewTable(len(seats), 0)
	for _, s := range seats {
		list.Append(s.table)
	}
	return list
}

// floodBytes is the least that a person must have sent to be blamed for a limit.
const floodBytes = 16 << 10

// sizeLimits are those that a player can fill bit by bit.
var sizeLimits = []string{"view-bytes", "room-bytes", "string-bytes", "board-items", "step-bytes", "step-events", "stage-choices", "game-steps"}

// flooder is the person whose inputs brought the game to a limit of size, whoever's step
// then hit it: one who has sent much, and twice as much as anyone else.
func (g *Game) flooder(in Input) *seat {
	if g.legacy() || !slices.Contains(sizeLimits, g.failure.Limit) {
		return nil
	}
	weight := func(s *seat) int {
		if (in.Kind == Answer || in.Kind == Act) && g.sender(in) == s {
			return s.movedBytes + s.unaskedBytes + len(in.Value)
		}
		return s.movedBytes + s.unaskedBytes
	}
	seats := slices.SortedStableFunc(slices.Values(g.seats), func(a, b *seat) int { return cmp.Compare(weight(b), weight(a)) })
	least := min(floodBytes, g.limits.ViewBytes/8, g.limits.GameSteps*entryOverheadBytes/8)
	if len(seats) < 2 || weight(seats[0]) < max(least, 2*weight(seats[1])) {
		return nil
	}
	return seats[0]
}

const floodFault, leftFault = "{who} sent more than a game can hold", "{who} left the game"
