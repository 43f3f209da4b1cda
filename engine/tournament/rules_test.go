package tournament

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// begun has the entrants a, b, c and so on, seeded in that order.
func begun(t *testing.T, plan wire.TournamentPlan, minPlayers, entrants int) *Tournament {
	tour := must(New(epoch, Head{ID: "t", TournamentPlan: plan, MinPlayers: minPlayers}))
	for i := range entrants {
		_ = tour.Join(epoch, string(rune('a'+i)), float64(-i))
	}
	if err := tour.Start(); err != nil {
		t.Fatal(err)
	}
	tour.Advance(epoch)
	return tour
}

func wonBy(table Table, winner string) Result {
	result := Result{GameID: "game", Finishes: map[string]Finish{}}
	for _, userID := range table.Users {
		result.Finishes[userID] = Finish{Outcome: map[bool]string{true: wire.Win, false: wire.Loss}[userID == winner]}
		if winner == "" {
			result.Finishes[userID] = Finish{Outcome: wire.Draw}
		}
	}
	return result
}

func favouriteWins(table Table) Result { return wonBy(table, slices.Min(table.Users)) }

func playOut(tour *Tournament, play func(Table) Result) {
	for !tour.Over() {
		for _, table := range tour.Undecided() {
			tour.Record(table, play(table))
		}
		tour.Advance(epoch)
	}
}

func transcript(tour *Tournament) string {
	var words []string
	for _, round := range tour.rounds {
		for _, table := range round {
			words = append(words, strings.Join(slices.Sorted(slices.Values(table.Users)), ""))
		}
		words = append(words, "|")
	}
	for _, s := range tour.Standings() {
		words = append(words, fmt.Sprint(s.Place, s.User.ID, s.Points))
	}
	return strings.Join(words, " ")
}

func TestTournamentsInWhichTheFavouritesWin(t *testing.T) {
	for _, c := range []struct {
		format                        string
		minPlayers, players, entrants int
		want                          string
	}{
		{wire.Knockout, 2, 2, 6, "a de b cf | ad bc | ab | 1a3 2b2 3c1 3d1 5e0 5f0"},
		{wire.Knockout, 4, 4, 8, "adeh bcfg | abcd | 1a2 2b1 2c1 2d1 5e0 5f0 5g0 5h0"},
		{wire.Swiss, 2, 2, 4, "ac bd | ab cd | 1a2 2b1 2c1 4d0"},
		{wire.RoundRobin, 2, 2, 3, "bc a | ab c | ac b | 1a2 2b1 3c0"},
	} {
		tour := begun(t, wire.TournamentPlan{Format: c.format, Players: c.players}, c.minPlayers, c.entrants)
		playOut(tour, favouriteWins)
		if got := transcript(tour); got != c.want {
			t.Errorf("%s of %d:\n got %s\nwant %s", c.format, c.entrants, got, c.want)
		}
	}
}

func TestAKnockoutPlaysADrawAgainAndThenGoesBySeed(t *testing.T) {
	tour := begun(t, wire.TournamentPlan{Format: wire.Knockout, Players: 2}, 2, 2)
	var firsts []string
	playOut(tour, func(table Table) Result {
		firsts = append(firsts, table.Users[0])
		return wonBy(table, "")
	})
	if len(firsts) != 3 || firsts[0] == firsts[1] || firsts[1] == firsts[2] || tour.latest()[0].Ending != BySeed || transcript(tour) != "ab | 1a1 2b0" {
		t.Errorf("%v went first, and it ended as %s", firsts, transcript(tour))
	}
}

func TestAFailedGameIsPlayedOnceMoreAndThenDrawn(t *testing.T) {
	tour, games := begun(t, wire.TournamentPlan{Format: wire.Swiss, Players: 2}, 2, 2), 0
	playOut(tour, func(Table) Result { games++; return Result{GameID: "game"} })
	if games != 2 || transcript(tour) != "ab | 1a0.5 1b0.5" {
		t.Errorf("after %d games: %s", games, transcript(tour))
	}
}

func TestWhoeverDoesNotComeIsOutUntilTheyJoinAgain(t *testing.T) {
	tour := begun(t, wire.TournamentPlan{Format: wire.Swiss, Players: 2, Rounds: 3}, 2, 4)
	playOut(tour, func(table Table) Result {
		if table.Round == 1 && slices.Contains(table.Users, "a") {
			return Result{Absent: []string{"a"}}
		} else if table.Round == 2 {
			_ = tour.Join(epoch, "a", 0)
		}
		return favouriteWins(table)
	})
	if got, want := transcript(tour), "ac bd | bc d | ab cd | 1b2 2c2 3a1 4d1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATournamentStartsAtItsTimeOrIsGivenUp(t *testing.T) {
	at := epoch.Add(time.Hour)
	for entrants, want := range []string{wire.Cancelled, wire.Cancelled, wire.Running} {
		tour := must(New(epoch, Head{TournamentPlan: wire.TournamentPlan{Format: wire.Swiss, Players: 2, StartsAt: at.UnixMilli()}, MinPlayers: 2}))
		for i := range entrants {
			_ = tour.Join(epoch, fmt.Sprint(i), 0)
		}
		tour.Advance(at.Add(-time.Millisecond))
		before := tour.State
		tour.Advance(at)
		if before != wire.Open || tour.State != want {
			t.Errorf("with %d entrants it is %s and then %s", entrants, before, tour.State)
		}
	}
}

func TestEveryoneMeetsInARoundRobinAndSeatsGoRound(t *testing.T) {
	for _, format := range []string{wire.RoundRobin, wire.Swiss} {
		for players := 2; players <= 4; players++ {
			for entrants := players; entrants <= 26; entrants++ {
				tour := begun(t, wire.TournamentPlan{Format: format, Players: players}, players, entrants)
				playOut(tour, favouriteWins)
				if met := meetings(tour.rounds); format == wire.RoundRobin && len(met) != entrants*(entrants-1) {
					t.Errorf("of %d at tables of %d, only %d pairs met", entrants, players, len(met)/2)
				}
				allowed := 2
				if format == wire.RoundRobin && players == 2 {
					allowed = 1
				}
				for _, seats := range tour.history().seats {
					counts := make([]int, players)
					for _, seat := range seats {
						counts[seat]++
					}
					if slices.Max(counts)-slices.Min(counts) > allowed {
						t.Errorf("in a %s of %d, someone had each seat %v times", format, entrants, counts)
					}
				}
			}
		}
	}
}

func TestAMatchingHasAsManyPairsAsAnyCould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		n, density := 1+random.IntN(11), random.Float64()/2
		edges := make([]uint, n)
		for a := range n {
			for b := range a {
				if random.Float64() < density {
					edges[a], edges[b] = edges[a]|1<<b, edges[b]|1<<a
				}
			}
		}
		most := make([]int, 1<<n) // for each set of vertices
		for set := uint(1); set < 1<<n; set++ {
			first := bits.TrailingZeros(set)
			rest := set &^ (1 << first)
			most[set] = most[rest]
			for others := edges[first] & rest; others != 0; others &= others - 1 {
				most[set] = max(most[set], 1+most[rest&^(others&-others)])
			}
		}
		m := newMatching(n, func(a, b int) bool { return edges[a]>>b&1 == 1 })
		m.joinNearest(func(int, int, int) bool { return random.IntN(2) == 0 })
		m.complete()
		paired := 0
		for v, mate := range m.mates {
			if mate != unmatched && m.mates[mate] == v && m.allowed(v, mate) {
				paired++
			}
		}
		if paired != 2*most[1<<n-1] {
			t.Fatalf("%b: %v, but %d pairs can be made", edges, m.mates, most[1<<n-1])
		}
	}
}

// BenchmarkPairing reports the slowest of a Swiss's rounds.
func BenchmarkPairing(b *testing.B) {
	for _, players := range []int{2, 4} {
		b.Run(fmt.Sprint("tables of ", players), func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				tour := must(New(epoch, Head{TournamentPlan: wire.TournamentPlan{Format: wire.Swiss, Players: players, Rounds: MaxSwissRounds}, MinPlayers: 2}))
				for i := range MaxEntrants {
					_ = tour.Join(epoch, fmt.Sprint(i), 0)
				}
				for _ = tour.Start(); !tour.Over(); {
					began := time.Now()
					tour.Advance(epoch)
					slowest = max(slowest, time.Since(began))
					for _, table := range tour.Undecided() {
						tour.Record(table, favouriteWins(table))
					}
				}
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
