package train

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// judge turns a result into rewards from -1 to 1. Part is for the win, and part for the margin
// or the place, which says much more about a game that was lost.
type judge struct {
	// middle and spread are those of the totals on the score sheets of random games.
	middle, spread float64
	// together says that in each of them all seats fared alike, and fewerWin that winners had fewer points.
	together, fewerWin bool
}

func newJudge(games []outcome) (j judge) {
	var totals []float64
	for _, o := range games {
		for seat := 1; seat <= o.players && o.verdict.ScoreSheet != nil; seat++ {
			totals = append(totals, o.verdict.Total(seat))
		}
	}
	for _, total := range totals {
		j.middle += total / float64(len(totals))
	}
	for _, total := range totals {
		j.spread += (total - j.middle) * (total - j.middle) / float64(len(totals))
	}
	j.spread = math.Sqrt(j.spread)
	j.together = !slices.ContainsFunc(games, func(o outcome) bool { return len(o.verdict.Winners)%o.players != 0 })
	lead := 0.0
	for _, o := range games {
		for _, winner := range o.verdict.Winners {
			lead += j.lead(&o, winner)
		}
	}
	j.fewerWin = lead < -j.spread
	return j
}

// marginShare of a reward is for the margin, which is near its best at marginSpreads.
const marginShare, marginSpreads = 0.5, 4

var outcomeRewards = map[string]float64{wire.Win: 1, wire.Loss: -1}

func (j judge) rewards(o *outcome) []float32 {
	rewards := slices.Repeat([]float32{-1}, o.players)
	if o.endless {
		return rewards
	}
	var ranked struct{ Ranking [][]int }
	if json.Unmarshal(o.result, &ranked) != nil { // the rules use the key for something else
		ranked.Ranking = nil
	}
	for i := range rewards {
		win := outcomeRewards[o.verdict.Outcome(i+1)]
		margin, known := j.margin(o, i+1)
		if !known {
			margin, known = place(ranked.Ranking, i+1, o.players)
		}
		if !known {
			margin = win
		}
		rewards[i] = float32((1-marginShare)*win + marginShare*margin)
	}
	return rewards
}

func (j judge) margin(o *outcome, seat int) (margin float64, known bool) {
	if j.spread == 0 || o.verdict.ScoreSheet == nil {
		return 0, false
	}
	margin = math.Tanh(j.lead(o, seat) / (marginSpreads * j.spread))
	if j.fewerWin {
		margin = -margin
	}
	return margin, true
}

// lead compares a seat's points with the others', or with those of random play if it has no rival.
func (j judge) lead(o *outcome, seat int) float64 {
	if j.together || o.players == 1 {
		return o.verdict.Total(seat) - j.middle
	}
	lead := 0.0
	for other := 1; other <= o.players; other++ {
		lead += (o.verdict.Total(seat) - o.verdict.Total(other)) / float64(o.players-1)
	}
	return lead
}

// place is 1 for the first and -1 for the last.
func place(ranking [][]int, seat, players int) (place float64, known bool) {
	ahead := 0
	for _, group := range ranking {
		if slices.Contains(group, seat) && players > 1 {
			return 1 - float64(2*ahead+len(group)-1)/float64(players-1), true
		}
		ahead += len(group)
	}
	return 0, false
}
