package tournament

import (
	"hash/crc64"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// format is a way to pair rounds.
type format interface {
	// rounds is their number for the entrants at the start, or 0 if the results decide it.
	rounds(t *Tournament) int
	// pair makes the next round, or returns nil if there is none.
	pair(t *Tournament, past *history) []group
}

var formats = map[string]format{wire.Swiss: swiss{}, wire.Knockout: knockout{}, wire.RoundRobin: roundRobin{}}

// group is a table that has been paired.
type group struct {
	players []int
	// bye says that nothing is played, and that each of the players gets points.
	bye    bool
	points int
}

func byeFor(players ...int) group { return group{players: players, bye: true, points: WinPoints} }

func (t *Tournament) nextRound() {
	groups := formats[t.Format].pair(t, t.history())
	if groups == nil {
		t.Rounds = t.Round
		t.setState(wire.Finished)
		return
	}
	t.Round++
	tables := make([]Table, len(groups))
	for i, g := range groups {
		table := Table{Round: t.Round, Number: i + 1, Users: make([]string, len(g.players)), Games: 1}
		for seat, player := range g.players {
			table.Users[seat] = t.entrants[player].UserID
		}
		if g.bye {
			table.Games, table.Ending, table.Points = 0, Bye, slices.Repeat([]int{g.points}, len(g.players))
		}
		tables[i] = table
		t.saveTable(table)
	}
	t.rounds = append(t.rounds, tables)
}

// tableSizes shares players among as few tables as hold them, evenly. The sum is less than
// players only if the game's least number leaves some over.
func (t *Tournament) tableSizes(players int) (sizes []int, byes int) {
	count := min((players+t.Players-1)/t.Players, players/t.MinPlayers)
	seated := min(players, count*t.Players)
	for i := range count {
		sizes = append(sizes, (seated+count-1-i)/count)
	}
	return sizes, players - seated
}

// history is what the rounds so far mean for the next, by player.
type history struct {
	players int
	// meetings counts the tables that each two have shared.
	meetings []uint8
	byes     []int
	// seats lists the seats that each has had, from 0.
	seats [][]int
	// random is the same whenever this round is paired.
	random *rand.Rand
}

var checksums = crc64.MakeTable(crc64.ISO)

func (t *Tournament) history() *history {
	n := len(t.entrants)
	h := &history{players: n, meetings: make([]uint8, n*n), byes: make([]int, n), seats: make([][]int, n)}
	h.random = rand.New(rand.NewPCG(crc64.Checksum([]byte(t.ID), checksums), uint64(t.Round)))
	var players []int
	for _, round := range t.rounds {
		for _, table := range round {
			players = t.appendPlayers(players[:0], table)
			h.add(table.Ending, players)
		}
	}
	return h
}

func (t *Tournament) appendPlayers(players []int, table Table) []int {
	for _, userID := range table.Users {
		players = append(players, t.indexOf[userID])
	}
	return players
}

func (h *history) add(ending string, players []int) {
	for seat, player := range players {
		if ending == Bye {
			h.byes[player]++
			continue
		}
		if ending != Walkover {
			h.seats[player] = append(h.seats[player], seat)
		}
		for _, other := range players {
			if count := &h.meetings[player*h.players+other]; *count < math.MaxUint8 {
				*count++
			}
		}
	}
}

func (h *history) met(a, b int) bool { return h.meetings[a*h.players+b] > 0 }

// takeByes parts off those who have had fewest byes, and of those the last in the list.
func (h *history) takeByes(players []int, count int) (rest []int, byes []group) {
	rest = slices.Clone(players)
	for range count {
		chosen := len(rest) - 1
		for i := chosen; i >= 0; i-- {
			if h.byes[rest[i]] < h.byes[rest[chosen]] {
				chosen = i
			}
		}
		byes = append(byes, byeFor(rest[chosen]))
		rest = slices.Delete(rest, chosen, chosen+1)
	}
	return rest, byes
}

// seatCost grows with how often a player has had a seat, and a little if it was their last.
func (h *history) seatCost(player, seat int) (cost int) {
	had := h.seats[player]
	for _, earlier := range had {
		if earlier == seat {
			cost += 4
		}
	}
	if len(had) > 0 && had[len(had)-1] == seat {
		cost++
	}
	return cost
}

// seat orders a table by lot, and then swaps players for as long as that gives them seats that they have had less.
func (h *history) seat(players []int) group {
	h.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	for swapped := true; swapped; {
		swapped = false
		for i := range players {
			for j := range i {
				if a, b := players[i], players[j]; h.seatCost(a, j)+h.seatCost(b, i) < h.seatCost(a, i)+h.seatCost(b, j) {
					players[i], players[j], swapped = b, a, true
				}
			}
		}
	}
	return group{players: players}
}

// seatAll cuts a list of players into tables.
func (h *history) seatAll(players, sizes []int) (groups []group) {
	for _, size := range sizes {
		groups, players = append(groups, h.seat(players[:size:size])), players[size:]
	}
	return groups
}

// fillTables orders players so that each table begins with the first who is left, and goes
// on with those who have met its players least.
func (h *history) fillTables(players, sizes []int) (order []int) {
	left := slices.Clone(players)
	for _, size := range sizes {
		first := len(order)
		for range size {
			best, fewest := 0, math.MaxInt
			for i := 0; i < len(left) && fewest > 0; i++ {
				if repeats := h.repeats(left[i], order[first:]); repeats < fewest {
					best, fewest = i, repeats
				}
			}
			order = append(order, left[best])
			left = slices.Delete(left, best, best+1)
		}
	}
	return order
}

// repeats counts the players at a table whom one has met. How often only breaks ties.
func (h *history) repeats(player int, table []int) (count int) {
	for _, other := range table {
		if times := h.meetings[player*h.players+other]; times > 0 {
			count += 1<<16 + int(times)
		}
	}
	return count
}
