package tournament

import (
	"cmp"
	"math/bits"
	"slices"
)

// maxSearchSteps bounds the search for larger tables with no repeat, for which no quick way is known.
const maxSearchSteps = 200_000

// swiss seats players with others who have about their points.
type swiss struct{}

func (swiss) rounds(t *Tournament) int { return cmp.Or(t.Rounds, bits.Len(uint(len(t.entrants)-1))) }

func (swiss) pair(t *Tournament, past *history) []group {
	players, points := t.active(), t.points()
	if t.Round >= t.Rounds || len(players) < t.MinPlayers {
		return nil
	}
	slices.SortStableFunc(players, func(a, b int) int { return points[b] - points[a] })
	if t.Players == 2 {
		return pairTwos(players, points, past)
	}
	sizes, over := t.tableSizes(len(players))
	players, byes := past.takeByes(players, over)
	players = spread(players, points, t.Players)
	order := searchTables(players, sizes, past)
	if order == nil {
		order = past.fillTables(players, sizes)
	}
	return append(past.seatAll(order, sizes), byes...)
}

// spread reorders those with the same points so that neighbours come from different parts of
// their seeds. For tables of two, the upper half meets the lower.
func spread(players, points []int, parts int) (order []int) {
	for len(players) > 0 {
		level := 1
		for level < len(players) && points[players[level]] == points[players[0]] {
			level++
		}
		stride := (level + parts - 1) / parts
		for first := range stride {
			for i := first; i < level; i += stride {
				order = append(order, players[i])
			}
		}
		players = players[level:]
	}
	return order
}

// pairTwos repeats as few pairs as any pairing could. It gives a second bye before it repeats one more.
func pairTwos(players, points []int, past *history) (groups []group) {
	const nobody = -1 // whom the player with the bye meets
	order, byes := past.takeByes(players, len(players)%2)
	order = spread(order, points, 2)
	fewestByes := 0
	if len(byes) > 0 {
		order, fewestByes = append(order, byes[0].players[0], nobody), past.byes[byes[0].players[0]]
	}
	anyBye := false
	m := newMatching(len(order), func(i, j int) bool {
		a, b := order[min(i, j)], order[max(i, j)]
		if b == nobody {
			return anyBye || past.byes[a] == fewestByes
		}
		return !past.met(a, b)
	})
	if len(byes) > 0 {
		m.join(len(order)-2, len(order)-1)
	}
	// A good opponent has the same points as the nearest one, and is due the other seat.
	firstSeatCost := func(i int) int { return cmp.Compare(past.seatCost(order[i], 0), past.seatCost(order[i], 1)) }
	m.joinNearest(func(i, nearest, other int) bool {
		return points[order[other]] == points[order[nearest]] && firstSeatCost(i)*firstSeatCost(other) <= 0
	})
	m.complete()
	anyBye = true
	m.complete()
	m.allowed = func(int, int) bool { return true }
	m.joinNearest(func(i, _, other int) bool { return !past.met(order[i], order[other]) })

	byes = nil
	for i, mate := range m.mates {
		if order[mate] == nobody {
			byes = append(byes, byeFor(order[i]))
		} else if i < mate {
			groups = append(groups, past.seat([]int{order[i], order[mate]}))
		}
	}
	return append(groups, byes...)
}

// searchTables is fillTables with no repeat at all. It returns nil if it finds no such order.
func searchTables(players, sizes []int, past *history) []int {
	order, taken, steps := make([]int, 0, len(players)), make([]bool, len(players)), 0
	// fill finds a player from index from on for a table that begins at first in order.
	var fill func(table, first, from int) bool
	fill = func(table, first, from int) bool {
		if len(order) == first+sizes[table] {
			return table == len(sizes)-1 || fill(table+1, len(order), 0)
		}
		// Among tables of one size the order does not matter, so one of them has the first who is left.
		opens := len(order) == first && sizes[table] == sizes[len(sizes)-1]
		for i := from; i < len(players) && steps < maxSearchSteps; i++ {
			if taken[i] {
				continue
			}
			steps++
			if past.repeats(players[i], order[first:]) > 0 {
				continue
			}
			order, taken[i] = append(order, players[i]), true
			if fill(table, first, i+1) {
				return true
			}
			order, taken[i] = order[:len(order)-1], false
			if opens {
				break
			}
		}
		return false
	}
	if !fill(0, 0, 0) {
		return nil
	}
	return order
}
