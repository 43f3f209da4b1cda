package tournament

import (
	"math/bits"
	"slices"
)

// knockout goes on with those who come first at their table. Its tables give a win's points to those, and none to the rest.
type knockout struct{}

func (knockout) rounds(t *Tournament) int {
	if t.Players > 2 {
		return 0
	}
	return bits.Len(uint(len(t.entrants) - 1))
}

func (knockout) pair(t *Tournament, past *history) []group {
	players := t.active()
	if t.Round > 0 {
		players = t.survivors(t.latest())
	}
	switch last := t.latest(); {
	case len(players) < 2, len(last) == 1 && last[0].Ending != Walkover: // the final may have several winners
		return nil
	case t.Players == 2:
		return pairBracket(t, past)
	case len(players) < t.MinPlayers:
		return fillFinal(t, players, past)
	}
	slices.Sort(players)
	sizes, over := t.tableSizes(len(players))
	slices.Reverse(players) // byes are for the best seeds
	players, byes := past.takeByes(players, over)
	slices.Reverse(players)
	return append(past.seatAll(snake(players, sizes), sizes), byes...)
}

// survivors lists those who have come through tables, and have not left since.
func (t *Tournament) survivors(tables []Table) (players []int) {
	for _, table := range tables {
		for seat, points := range table.Points {
			if player := t.indexOf[table.Users[seat]]; points > 0 && t.entrants[player].Out == "" {
				players = append(players, player)
			}
		}
	}
	return players
}

// pairBracket brings together the winners of neighbouring tables. A table that has nobody stays as a gap.
func pairBracket(t *Tournament, past *history) (groups []group) {
	var pairs [][]int
	for tables := range slices.Chunk(t.latest(), 2) {
		pairs = append(pairs, t.survivors(tables))
	}
	if t.Round == 0 {
		for seeds := range slices.Chunk(bracketOrder(t.Rounds), 2) {
			pairs = append(pairs, slices.DeleteFunc(seeds, func(seed int) bool { return seed >= len(t.entrants) || t.entrants[seed].Out != "" }))
		}
	}
	for _, pair := range pairs {
		if len(pair) == 2 {
			groups = append(groups, past.seat(pair))
		} else {
			groups = append(groups, byeFor(pair...))
		}
	}
	return groups
}

// bracketOrder lists the seeds so that the best meet as late as they can.
func bracketOrder(rounds int) []int {
	order := []int{0}
	for range rounds {
		var wider []int
		for _, seed := range order {
			wider = append(wider, seed, 2*len(order)-1-seed)
		}
		order = wider
	}
	return order
}

// snake deals players to tables there and back, so that the tables are about as strong.
func snake(players, sizes []int) []int {
	tables := make([][]int, len(sizes))
	for dealt := 0; len(players) > 0; dealt++ {
		i := dealt % len(sizes)
		if dealt/len(sizes)%2 == 1 {
			i = len(sizes) - 1 - i
		}
		if len(tables[i]) < sizes[i] {
			tables[i], players = append(tables[i], players[0]), players[1:]
		}
	}
	return slices.Concat(tables...)
}

// fillFinal brings back the best of the beaten, as too few are left for the game.
func fillFinal(t *Tournament, players []int, past *history) []group {
	for _, standing := range t.Standings() {
		if standing.Out == Beaten && len(players) < t.MinPlayers {
			players = append(players, standing.Seed-1)
		}
	}
	if len(players) < t.MinPlayers {
		return nil
	}
	return []group{past.seat(players)}
}

// sendThrough decides who goes on from a table that plays no more games.
func (t *Tournament) sendThrough(table *Table) {
	best := slices.Max(table.Points)
	var first []int
	for seat, player := range t.appendPlayers(nil, *table) {
		if table.Points[seat] == best && !slices.Contains(table.Absent, table.Users[seat]) {
			first = append(first, player)
		}
	}
	if table.Ending != Walkover && len(first) > 1 && len(first) == len(table.Users)-len(table.Absent) {
		first = slices.DeleteFunc(first, func(player int) bool { return t.entrants[player].Out != "" })
		slices.Sort(first)
		table.Ending, first = BySeed, first[:min(1, len(first))]
	}
	table.Points = make([]int, len(table.Users))
	for seat, userID := range table.Users {
		if slices.Contains(first, t.indexOf[userID]) {
			table.Points[seat] = WinPoints
		}
	}
}
