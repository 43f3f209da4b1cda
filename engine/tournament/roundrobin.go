package tournament

import "slices"

// roundRobin goes on until everyone has shared a table with everyone else.
type roundRobin struct{}

func (roundRobin) rounds(t *Tournament) int {
	if t.Players > 2 {
		return 0
	}
	return (len(t.entrants)+1)/2*2 - 1
}

func (roundRobin) pair(t *Tournament, past *history) []group {
	players := t.active()
	switch {
	case len(players) < t.MinPlayers:
		return nil
	case t.Players > 2:
		return pairStrangers(t, players, past)
	case t.Round < t.Rounds:
		return pairCircle(t)
	}
	return nil
}

// pairCircle follows the Berger tables, in which each player's seats alternate as far as they can.
func pairCircle(t *Tournament) (groups []group) {
	circle := t.Rounds // all but the last of an even number move round it
	pivot := t.Round * (circle + 1) / 2 % circle
	var byes []group
	for i := range (circle + 1) / 2 {
		pair := []int{(pivot + i) % circle, (pivot + circle - i) % circle}
		if i == 0 {
			pair[1-t.Round%2] = circle
		}
		rests := slices.Contains(pair, len(t.entrants))
		pair = slices.DeleteFunc(pair, func(player int) bool { return player == len(t.entrants) || t.entrants[player].Out != "" })
		switch {
		case len(pair) == 2:
			groups = append(groups, group{players: pair})
		case len(pair) == 1 && rests: // as everyone does once
			byes = append(byes, group{players: pair, bye: true})
		case len(pair) == 1:
			byes = append(byes, byeFor(pair...))
		}
	}
	return append(groups, byes...)
}

// pairStrangers begins with those who have most players yet to meet.
func pairStrangers(t *Tournament, players []int, past *history) []group {
	unmet := make([]int, len(t.entrants))
	for _, a := range players {
		for _, b := range players {
			if a != b && !past.met(a, b) {
				unmet[a]++
			}
		}
	}
	past.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	slices.SortStableFunc(players, func(a, b int) int { return unmet[b] - unmet[a] })
	if unmet[players[0]] == 0 {
		return nil
	}
	// The first and a stranger to them get no bye, so that each round brings the end nearer.
	stranger := 1 + slices.IndexFunc(players[1:], func(other int) bool { return !past.met(players[0], other) })
	players[1], players[stranger] = players[stranger], players[1]
	sizes, over := t.tableSizes(len(players))
	rest, byes := past.takeByes(players[2:], over)
	return append(past.seatAll(past.fillTables(slices.Concat(players[:2], rest), sizes), sizes), byes...)
}
