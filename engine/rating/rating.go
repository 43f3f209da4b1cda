// Package rating is Elo for any number of players and for teams.
package rating

import (
	"encoding/json"
	"math"
	"slices"
	"time"
)

// Initial is the rating of someone who has played no rated game.
const Initial = 1500.0

// A rating is provisional until its owner has played ProvisionalGames rated games and
// has been a user for ProvisionalAge. Throw-away accounts thus cannot feed another.
const (
	ProvisionalGames = 5
	ProvisionalAge   = 24 * time.Hour
)

// provisionalCeiling is as high as points that are won from provisional players take anyone.
const provisionalCeiling = 1600

// maxChange is Elo's K: the most that one game moves a rating.
const maxChange = 32

// Player is a person in a rated game.
type Player struct {
	Seat   int
	Rating float64
	// Quit puts the player last, whatever the bot did with their seat.
	Quit bool
	// Provisional keeps the player from moving the rating of one who is not.
	Provisional bool
}

// Changes returns what a result adds to each player's rating. Unless someone
// is provisional, the sum is 0.
//
// The result's `ranking` (groups of seats, best first), or else its `winners`
// or `losers`, orders the players. Each pair that is ranked apart counts as a match, and in
// a draw every pair does. A member of one of its `teams` plays at the team's
// mean rating, and never against a team-mate.
func Changes(players []Player, result json.RawMessage) []float64 {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(result, &fields) // no result is a draw
	ranking, sides := listOf[[]int](fields["ranking"]), listOf[[]int](fields["teams"])
	winners, losers := listOf[int](fields["winners"]), listOf[int](fields["losers"])
	lost := len(winners) == 0 && len(losers) > 0
	if lost {
		for _, p := range players {
			if !slices.Contains(losers, p.Seat) {
				winners = append(winners, p.Seat)
			}
		}
	}
	if len(ranking) == 0 {
		ranking = [][]int{winners}
	}

	ranks, teams := make([]int, len(players)), make([]int, len(players))
	for i, p := range players {
		ranks[i], teams[i] = groupOf(ranking, p.Seat, len(ranking)), groupOf(sides, p.Seat, -1-i)
		if p.Quit {
			ranks[i] = len(ranking) + 1
		}
	}
	strengths := teamMeans(players, teams)
	draw := !lost && slices.Min(ranks) == slices.Max(ranks)

	changes, mostOpponents := make([]float64, len(players)), 1
	fromProvisional := make([]float64, len(players))
	for i := range players {
		opponents := 0
		for j := range players {
			if teams[i] == teams[j] || ranks[i] == ranks[j] && !draw {
				continue
			}
			score := 0.5 + float64(max(-1, min(1, ranks[j]-ranks[i])))/2
			change := score - 1/(1+math.Pow(10, (strengths[j]-strengths[i])/400))
			opponents++
			if !players[j].Provisional {
				changes[i] += change
			} else if players[i].Provisional {
				fromProvisional[i] += change
			}
		}
		mostOpponents = max(mostOpponents, opponents)
	}
	scale := maxChange / float64(mostOpponents)
	for i, p := range players {
		changes[i] *= scale
		headroom := max(0, provisionalCeiling-p.Rating-changes[i])
		changes[i] += min(fromProvisional[i]*scale, headroom)
	}
	return changes
}

// listOf gives nil for a field that the rules use for something else, of which
// json.Unmarshal would keep the parts that happen to fit.
func listOf[T any](field json.RawMessage) (list []T) {
	if json.Unmarshal(field, &list) != nil {
		return nil
	}
	return list
}

func groupOf(groups [][]int, seat, otherwise int) int {
	if index := slices.IndexFunc(groups, func(group []int) bool { return slices.Contains(group, seat) }); index >= 0 {
		return index
	}
	return otherwise
}

func teamMeans(players []Player, teams []int) []float64 {
	sums, sizes := map[int]float64{}, map[int]float64{}
	for i, p := range players {
		sums[teams[i]] += p.Rating
		sizes[teams[i]]++
	}
	means := make([]float64, len(players))
	for i, team := range teams {
		means[i] = sums[team] / sizes[team]
	}
	return means
}
