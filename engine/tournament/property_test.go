package tournament

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/moonhall/moonhall/wire"
)

var tournaments = flag.Int("tournaments", 300, "how many the property test runs")

var epoch = time.UnixMilli(1_800_000_000_000)

// world runs a tournament as its director would, on a store and a hall of its own.
type world struct {
	*testing.T
	random *rand.Rand
	live   *Tournament

	head     []byte
	entrants map[string]Entrant
	tables   map[[2]int][]byte
	// rooms holds the users for which each key has been seated, and results what came of that.
	rooms   map[string][]string
	results map[string]Result
	// trouble is the chance of each mishap.
	trouble float64
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorld(t *testing.T, seed uint64, plan wire.TournamentPlan, minPlayers, entrants int) *world {
	w := &world{T: t, random: rand.New(rand.NewPCG(seed, 1)), entrants: map[string]Entrant{}, tables: map[[2]int][]byte{}, rooms: map[string][]string{}, results: map[string]Result{}}
	w.live = must(New(epoch, Head{ID: fmt.Sprint(seed), TournamentPlan: plan, MinPlayers: minPlayers}))
	for i := range entrants {
		if err := w.live.Join(epoch, fmt.Sprintf("u%04d", i), float64(1500+w.random.IntN(5))); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.live.Start(); err != nil {
		t.Fatal(err)
	}
	w.store()
	return w
}

func (w *world) happens() bool { return w.random.Float64() < w.trouble }

func (w *world) store() {
	changes, changed := w.live.TakeChanges()
	if !changed {
		return
	}
	w.head = must(json.Marshal(changes.Head))
	for _, userID := range changes.Left {
		delete(w.entrants, userID)
	}
	for _, entrant := range changes.Entrants {
		w.entrants[entrant.UserID] = entrant
	}
	for _, table := range changes.Tables {
		key := [2]int{table.Round, table.Number}
		if earlier, found := w.tables[key]; found {
			was := decode[Table](earlier)
			if was.Ending != "" || !slices.Equal(slices.Sorted(slices.Values(was.Users)), slices.Sorted(slices.Values(table.Users))) {
				w.Fatalf("table %v was made twice: %+v, then %+v", key, was, table)
			}
		}
		w.tables[key] = must(json.Marshal(table))
	}
}

func decode[T any](encoded []byte) (value T) {
	return must(value, json.Unmarshal(encoded, &value))
}

func (w *world) stored() Saved {
	saved := Saved{Head: decode[Head](w.head), Entrants: slices.Collect(maps.Values(w.entrants))}
	for _, key := range slices.SortedFunc(maps.Keys(w.tables), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		saved.Tables = append(saved.Tables, decode[Table](w.tables[key]))
	}
	return saved
}

// commit may crash before the store has the changes, or after. A long tournament crashes no more often than a short one.
func (w *world) commit() {
	crashes := w.happens() && w.random.IntN(1+len(w.tables)/50) == 0
	if !crashes || w.random.IntN(2) == 0 {
		w.store()
	}
	if crashes {
		w.live = Load(w.stored())
	}
}

func (w *world) play(table Table) (result Result) {
	for _, userID := range table.Users {
		if w.happens() && w.random.IntN(4+w.live.Round) == 0 || w.entrants[userID].Out == Removed {
			result.Absent = append(result.Absent, userID)
		}
	}
	if len(table.Users)-len(result.Absent) < w.live.MinPlayers {
		return result
	}
	result.GameID, result.Finishes = "game", map[string]Finish{}
	kind, failed := w.random.IntN(6), w.happens()
	for _, userID := range table.Users {
		finish := Finish{Outcome: []string{wire.Win, wire.Loss, wire.Loss}[w.random.IntN(3)]}
		switch {
		case slices.Contains(result.Absent, userID):
			continue
		case failed:
			finish = Finish{}
		case kind == 0:
			finish.Outcome = wire.Draw
		case kind == 1:
			finish.Rank = w.random.IntN(3)
		}
		result.Finishes[userID] = finish
	}
	return result
}

func (w *world) run() {
	checked := 0
	for steps := 0; !decode[Head](w.head).Over(); steps++ {
		if steps > 5000 {
			w.Fatalf("it does not end: %+v", w.live.Head)
		}
		out := maps.Clone(w.entrants)
		w.live.Advance(epoch)
		w.commit()
		for ; checked < w.live.Round; checked++ {
			w.checkRound(checked+1, out)
		}
		for _, table := range w.live.Undecided() {
			key := table.Key(w.live.ID)
			if users, seated := w.rooms[key]; !seated {
				w.rooms[key], w.results[key] = table.Users, w.play(table)
			} else if !slices.Equal(users, table.Users) {
				w.Fatalf("%s was seated with %v, and then with %v", key, users, table.Users)
			}
			w.live.Seated(table, key)
			if !w.happens() { // or the game goes on for now
				w.live.Record(table, w.results[key])
			}
			if w.happens() { // a result may come twice
				w.live.Record(table, w.results[key])
			}
		}
		w.commit()
		for w.happens() {
			userID := w.live.entrants[w.random.IntN(len(w.live.entrants))].UserID
			if why := []string{Withdrew, Removed, ""}[w.random.IntN(3)]; why != "" {
				_ = w.live.Leave(userID, why)
			} else {
				_ = w.live.Join(epoch, userID, 0)
			}
			w.commit()
		}
	}
}

func (w *world) checkRound(round int, before map[string]Entrant) {
	t, seen := w.live, map[string]bool{}
	for _, table := range t.rounds[round-1] {
		if n := len(table.Users); table.Ending != Bye && (n < t.MinPlayers || n > t.Players) {
			w.Fatalf("a table has %d players: %+v", n, table)
		}
		for _, userID := range table.Users {
			if seen[userID] || before[userID].Out != "" {
				w.Fatalf("in round %d, %s has two tables or is out: %+v", round, userID, before[userID])
			}
			seen[userID] = true
		}
	}
	for userID, entrant := range before {
		if t.Format != wire.Knockout && entrant.Out == "" && !seen[userID] {
			w.Fatalf("%s is left out of round %d", userID, round)
		}
	}
	if t.Format == wire.Swiss {
		w.checkNoNeedlessRepeat(round)
	}
}

func meetings(rounds [][]Table) map[[2]string]int {
	met := map[[2]string]int{}
	for _, table := range slices.Concat(rounds...) {
		for _, a := range table.Users {
			for _, b := range table.Users {
				if a != b {
					met[[2]string{a, b}]++
				}
			}
		}
	}
	return met
}

// checkNoNeedlessRepeat tries every other pairing of a round that has a repeat.
func (w *world) checkNoNeedlessRepeat(round int) {
	t := w.live
	met, repeats := meetings(t.rounds[:round-1]), false
	for pair := range meetings(t.rounds[round-1 : round]) {
		repeats = repeats || met[pair] > 0
	}
	var users []string
	var sizes []int
	for _, table := range t.rounds[round-1] {
		if table.Ending != Bye || t.Players == 2 { // at tables of two, the bye may go to anyone
			users, sizes = append(users, table.Users...), append(sizes, len(table.Users))
		}
	}
	if !repeats || t.Players > 2 && len(users) > 12 { // the rules promise no more of larger tables
		return
	}
	tables := make([][]string, len(sizes))
	var place func(users []string) bool
	place = func(users []string) bool {
		if len(users) == 0 {
			return true
		}
		triedEmpty := map[int]bool{}
		for i, table := range tables {
			if len(table) == sizes[i] || len(table) == 0 && triedEmpty[sizes[i]] || slices.ContainsFunc(table, func(other string) bool { return met[[2]string{users[0], other}] > 0 }) {
				continue
			}
			triedEmpty[sizes[i]] = triedEmpty[sizes[i]] || len(table) == 0
			tables[i] = append(table, users[0])
			if place(users[1:]) {
				return true
			}
			tables[i] = table
		}
		return false
	}
	if place(users) {
		w.Fatalf("round %d repeats a pair, though %v would not: %+v", round, tables, t.rounds[round-1])
	}
}

// earned works out from a room's result what the manual gives a player.
func earned(result Result, userID string) float64 {
	own, counted := result.Finishes[userID], false
	value := func(f Finish) int { return map[string]int{wire.Win: 20, wire.Draw: 10}[f.Outcome] - f.Rank }
	var ahead, behind float64
	for _, other := range result.Finishes {
		counted = counted || other.Outcome != ""
		if value(other) > value(own) {
			ahead++
		} else if value(other) < value(own) {
			behind++
		}
	}
	switch {
	case slices.Contains(result.Absent, userID):
		return 0
	case result.GameID == "":
		return 1
	case !counted:
		return 0.5
	case ahead+behind == 0:
		return map[string]float64{wire.Win: 1, wire.Draw: 0.5}[own.Outcome]
	}
	return math.Round(100*behind/(ahead+behind)) / 100
}

func (w *world) checkStandings() {
	t := Load(w.stored())
	standings := t.Standings()
	if !reflect.DeepEqual(standings, w.live.Standings()) || len(standings) != len(w.entrants) || t.State != wire.Finished {
		w.Fatalf("the store has other standings than the tournament, or it is %s", t.State)
	}
	want := map[string]float64{}
	for _, table := range slices.Concat(t.rounds...) {
		result, best := w.results[table.Key(t.ID)], 0.0
		for _, userID := range table.Users {
			best = max(best, earned(result, userID))
		}
		for seat, userID := range table.Users {
			switch {
			case t.Format == wire.Knockout:
				through := table.Points[seat] > 0
				deserved := table.Ending == Bye || earned(result, userID) == best && !slices.Contains(result.Absent, userID)
				if through && !deserved || deserved && !through && table.Ending != BySeed {
					w.Fatalf("%+v does not follow from %+v", table, result)
				}
				want[userID] = float64(table.Round - 1 + table.Points[seat]/WinPoints)
			case table.Ending != Bye:
				want[userID] += earned(result, userID)
			case t.Format == wire.Swiss || t.Players > 2 || !w.rests(t, table):
				want[userID]++
			}
		}
	}
	for i, s := range standings {
		if math.Abs(s.Points-want[s.User.ID]) > 1e-6 || (s.Place == 0) != (s.Out == Removed) || s.Place > i+1 {
			w.Fatalf("%+v should have %v points", s, want[s.User.ID])
		}
		if above := standings[max(0, i-1)]; s.Out != Removed && (above.Out == Removed || cmp.Or(cmp.Compare(above.Points, s.Points), cmp.Compare(above.Buchholz, s.Buchholz)) < 0) {
			w.Fatalf("%+v is above %+v", above, s)
		}
	}
	if stillIn := slices.DeleteFunc(standings, func(s wire.TournamentStanding) bool { return s.Out != "" }); t.Format == wire.Knockout && t.Players == 2 && len(stillIn) > 1 {
		w.Fatalf("a knockout ended with %+v", stillIn)
	}
}

// rests says whether a bye in a round robin is the one that an odd number gives each player.
func (w *world) rests(t *Tournament, table Table) bool {
	n := len(t.entrants)
	return n%2 == 1 && 2*t.indexOf[table.Users[0]]%n == table.Round-1
}

func TestEveryTournamentEndsAndKeepsItsRules(t *testing.T) {
	for seed := range uint64(*tournaments) {
		random := rand.New(rand.NewPCG(seed, 0))
		plan := wire.TournamentPlan{Format: []string{wire.Swiss, wire.Knockout, wire.RoundRobin}[seed%3], Players: max(2, random.IntN(7))}
		minPlayers := 2 + random.IntN(plan.Players-1)
		entrants := max(minPlayers, 2+random.IntN([]int{6, 12, 12, 30}[random.IntN(4)]))
		switch {
		case seed < 3:
			entrants = 200
		case seed%10 == 0 && plan.Format != wire.RoundRobin || seed%300 == 299:
			entrants = 30 + random.IntN(171)
		}
		if plan.Format == wire.Swiss {
			plan.Rounds = random.IntN(13)
		}
		t.Run(fmt.Sprintf("%d %s of %d at %d to %d", seed, plan.Format, entrants, minPlayers, plan.Players), func(t *testing.T) {
			w := newWorld(t, seed, plan, minPlayers, entrants)
			w.trouble = []float64{0, 0.05, 0.3}[random.IntN(3)]
			w.run()
			w.checkStandings()
		})
	}
}
