package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func rated(ratings ...float64) (players []Player) {
	for i, rating := range ratings {
		players = append(players, Player{Seat: i + 1, Rating: rating})
	}
	return players
}

func TestChanges(t *testing.T) {
	for _, c := range []struct {
		name, result string
		players      []Player
		want         string
	}{
		{"equals", `{"winners":[1]}`, rated(1500, 1500), "[16.0 -16.0]"},
		{"an upset", `{"winners":[1]}`, rated(1500, 1900), "[29.1 -29.1]"},
		{"a draw", `{"winners":[]}`, rated(1500, 1900), "[13.1 -13.1]"},
		{"a loss for all", `{"winners":[],"losers":[1,2]}`, rated(1500, 1900), "[0.0 0.0]"},
		{"a loss for one", `{"winners":[],"losers":[2]}`, rated(1500, 1500, 1500), "[8.0 -16.0 8.0]"},
		{"one of five", `{"winners":[3]}`, rated(1500, 1500, 1500, 1500, 1500), "[-4.0 -4.0 16.0 -4.0 -4.0]"},
		{"a ranking", `{"winners":[2],"ranking":[[2],[3],[1]]}`, rated(1500, 1500, 1500), "[-16.0 16.0 0.0]"},
		{"even teams", `{"winners":[1,2],"teams":[[1,2],[3,4]]}`, rated(1200, 1800, 1500, 1500), "[16.0 16.0 -16.0 -16.0]"},
		{"teams that draw", `{"winners":[],"teams":[[1,2],[3,4]]}`, rated(1200, 1800, 1500, 1500), "[0.0 0.0 0.0 0.0]"},
		{"teams that mean something else", `{"winners":[1],"teams":{"red":1}}`, rated(1500, 1500), "[16.0 -16.0]"},
		{"a ranking of rows", `{"ranking":[{"seat":1},{"seat":2}],"winners":[1]}`, rated(1500, 1500), "[16.0 -16.0]"},
		{"a flat ranking", `{"ranking":[2,1],"winners":[2]}`, rated(1500, 1500), "[-16.0 16.0]"},
		{"a ranking of names and scores", `{"ranking":[["a",2],["b",1]],"winners":[1]}`, rated(1500, 1500), "[16.0 -16.0]"},
		{"teams of names and scores", `{"teams":[["a",1,2]],"winners":[1]}`, rated(1500, 1500), "[16.0 -16.0]"},
		{"a quitter", `{"winners":[]}`, []Player{{1, 1500, true, false}, {2, 1500, false, false}}, "[-16.0 16.0]"},
		{"a win over a newcomer", `{"winners":[2]}`, []Player{{1, 1500, false, true}, {2, 1500, false, false}}, "[-16.0 0.0]"},
		{"a newcomer at the ceiling", `{"winners":[2]}`, []Player{{1, 1595, false, true}, {2, 1595, false, true}}, "[-16.0 5.0]"},
		{"a newcomer above it", `{"winners":[2]}`, []Player{{1, 1700, false, true}, {2, 1700, false, true}}, "[-16.0 0.0]"},
		{"a newcomer who beats a regular", `{"winners":[2]}`, []Player{{1, 1700, false, false}, {2, 1700, false, true}}, "[0.0 16.0]"},
		{"two newcomers", `{"winners":[2]}`, []Player{{1, 1500, false, true}, {2, 1500, false, true}}, "[-16.0 16.0]"},
	} {
		if got := fmt.Sprintf("%.1f", Changes(c.players, []byte(c.result))); got != c.want {
			t.Errorf("%s: %s, not %s", c.name, got, c.want)
		}
	}
}

func TestChangesSumToZeroAndNoWinnerLoses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		players := rated(make([]float64, 2+random.IntN(11))...)
		for i := range players {
			players[i].Rating = 500 + 2000*random.Float64()
		}
		winner := 1 + random.IntN(len(players))
		sum := 0.0
		for i, change := range Changes(players, fmt.Appendf(nil, `{"winners":[%d]}`, winner)) {
			sum += change
			if math.Abs(change) > maxChange || (change > 0) != (i+1 == winner) {
				t.Fatalf("seat %d got %v", i+1, change)
			}
		}
		if math.Abs(sum) > 1e-9 {
			t.Fatalf("the sum is %v", sum)
		}
	}
}
