package sim

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func load(t testing.TB, b *bundle.Bundle) *game.Rules {
	t.Helper()
	rules, err := game.Load(b, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// planted loads a copy of an example with pieces of text replaced: old, new, and so on.
func planted(t testing.TB, id, file string, changes ...string) *game.Rules {
	t.Helper()
	if testing.Short() {
		t.Skip("it plays many whole games")
	}
	b, err := bundle.From(bundle.FS(examples.Games), id)
	for change := range slices.Chunk(changes, 2) {
		if err != nil || !bytes.Contains(b.Files[file], []byte(change[0])) {
			t.Fatalf("%s/%s no longer has %q (%v)", id, file, change[0], err)
		}
		b.Files[file] = bytes.Replace(b.Files[file], []byte(change[0]), []byte(change[1]), 1)
	}
	return load(t, bundle.New(id, b.Files))
}

// randomGomoku has no bot function. It is fair, which gomoku played well is not.
func randomGomoku(t testing.TB, changes ...string) *game.Rules {
	return planted(t, "gomoku", "game.lua", append(changes, "bot = function", "-- bot = function")...)
}

func inline(t *testing.T, body string) *game.Rules {
	source := "return { players = { min = 2, max = 4 }, play = function(room) local a, b = unpack(room.players)\n" + body + "\nend }"
	return load(t, bundle.New("inline", map[string][]byte{game.MainFile: []byte(source)}))
}

func run(t testing.TB, rules *game.Rules, config Config) *Report {
	t.Helper()
	if config.Limits == (game.Limits{}) {
		config.Limits = DefaultLimits()
	}
	report, err := Run(t.Context(), rules, config)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// wantRareProblem checks for one problem that only some games meet, and that its
// scenario meets again.
func wantRareProblem(t *testing.T, rules *game.Rules, config Config, kind Kind, text string) {
	t.Helper()
	report := run(t, rules, config)
	if len(report.Problems) != 1 || report.Problems[0].Kind != kind || !strings.Contains(report.Problems[0].Message, text) || report.Finished == 0 {
		t.Fatal(report.Text())
	}
	line, _ := json.Marshal(report.Problems[0].Scenario)
	scenario, err := playtest.ParseScenario(line)
	if outcome := playtest.Run(rules, scenario, config.Limits, nil); err != nil || outcome.Error == nil || !strings.Contains(*outcome.Error, text) {
		t.Errorf("%s does not reproduce it: %v, %+v", line, err, outcome)
	}
	t.Logf("%d of %d games", report.Problems[0].Games, report.Games)
}

func TestFindsANilOnARareBranch(t *testing.T) {
	oddChip := planted(t, "holdem", "pots.lua", "% winners and 1", "% winners and pots.house.odd_chip")
	wantRareProblem(t, oddChip, Config{Games: 60, Limits: DefaultLimits()}, ScriptError, "attempt to index field 'house'")
}

func TestFindsAGameThatCanLoopForEver(t *testing.T) {
	limits := DefaultLimits()
	limits.GameSteps = 2000
	noFatigue := planted(t, "duel", "duel.lua", "p.fatigue + 1", "0")
	wantRareProblem(t, noFatigue, Config{Games: 30, Options: []byte(`{"life":70}`), Limits: limits}, NeverEnds, "too many steps")
}

func TestFindsAFirstPlayerAdvantage(t *testing.T) {
	// A line is counted both ways, so the two halves make one stone.
	fourIsEnough := randomGomoku(t, "local count = 0", "local count = board[y][x] == 1 and 0.5 or 0")
	report := run(t, fourIsEnough, Config{Games: 100})
	if seats := report.Tables[0].Seats; seats[0].Bias != Advantage || seats[1].Bias != Disadvantage || !strings.Contains(report.Text(), "seat 1: advantage") {
		t.Error(report.Text())
	}
	if fair := run(t, randomGomoku(t), Config{Games: 100}); strings.Contains(fair.Text(), "advantage") {
		t.Error(fair.Text())
	}
}

func TestOtherWaysNotToEnd(t *testing.T) {
	for body, want := range map[string]string{
		`room:wait("bell")`:               "game.lua:2: the rules wait here",
		`while true do room:delay(0) end`: "game.lua:2: the rules keep waking themselves",
	} {
		report := run(t, inline(t, body), Config{Games: 1e6})
		if p := report.Problems[0]; p.Kind != NeverEnds || !strings.HasPrefix(p.Message, want) || report.Games != maxEndless {
			t.Error(report.Text())
		}
	}
}

// The runtime offers no way to be unrepeatable, so the replay is on other rules.
func TestAReplayThatDiffersIsAProblem(t *testing.T) {
	table, err := playtest.NewTable(inline(t, `room:delay(1); room.public.x = 1`), playtest.Scenario{}, DefaultLimits(), nil)
	if err != nil {
		t.Fatal(err)
	}
	p := checkReplay(inline(t, `room:delay(1); room.public.x = 2`), table.Record, DefaultLimits())
	if p == nil || p.Kind != ReplayDiffers || !strings.Contains(p.Message, "step 1") {
		t.Error(p)
	}
}

func TestARaceFavoursNoSeat(t *testing.T) {
	report := run(t, inline(t, `return { winners = (room:race(room.players, { name = "buzz", choices = { 1 } })) }`), Config{Games: 900})
	if len(report.Tables) != 3 || strings.Contains(report.Text(), "advantage") {
		t.Error(report.Text())
	}
}

func TestRatesLabelsAndLengths(t *testing.T) {
	rules := inline(t, `room:delay(90); a:ask({ name = "q", choices = { 1 } })
return { winners = { a }, labels = { [a] = { "<b>both</b>", "first", "first" }, [b] = { "<b>both</b>", { deck = 2 } } } }`)
	report := run(t, rules, Config{Games: 100, Players: 2})
	rates := map[string]float64{}
	for _, label := range report.Labels {
		rates[label.Label] = label.Rate
		if label.Games != 100 {
			t.Error(label)
		}
	}
	if want := map[string]float64{"first": 1, "<b>both</b>": 0.5, "deck: 2": 0}; !reflect.DeepEqual(rates, want) {
		t.Error(rates)
	}
	if report.Moves.Max != 1 || report.Seconds.Min < 90.5 || report.Seconds.Max > 91.5 {
		t.Error(report.Text())
	}
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil || !strings.Contains(page.String(), "&lt;b&gt;both") || strings.Contains(page.String(), "ZgotmplZ") {
		t.Error(err, page.String())
	}
}

func TestSharedWinsAreCounted(t *testing.T) {
	report := run(t, inline(t, "return { winners = { a, b } }"), Config{Games: 5, Players: 3})
	if got, want := report.Tables[0].Heading(), "3 players: 5 games, 0 draws, 5 shared wins"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLevelsTakeTheSeatsInTurn(t *testing.T) {
	rules := inline(t, `return { winners = { a.bot_level > b.bot_level and a or b } }`)
	report := run(t, rules, Config{Games: 60, Levels: []int{1, 3}})
	for _, table := range report.Tables {
		if table.Seats[0].Rate != 0.5 {
			t.Error(report.Text())
		}
	}
	report = run(t, rules, Config{Games: 60, Players: 2, Levels: []int{1, 3}})
	if best := report.Levels[0]; best.Label != "level 3" || best.Rate != 1 || report.Levels[1].Rate != 0 || !strings.Contains(report.Text(), "Wins by level") {
		t.Error(report.Text())
	}
	if _, err := Run(t.Context(), rules, Config{Games: 1, Levels: []int{4}}); err == nil {
		t.Error("level 4 was taken")
	}
}

func TestStatisticsAgainstTheirFormulas(t *testing.T) {
	near := func(got, want float64) {
		t.Helper()
		if math.Abs(got-want) > 1e-4 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	near(rateOf(50, 100).Low, 0.4038)
	near(rateOf(0, 10).High, 3.8415/13.8415)
	atMost, atLeast := binomialTails(8, 10, 0.5)
	near(atMost, 1013.0/1024)
	near(atLeast, 56.0/1024)
	spread := spreadOf([]float64{100, 1, 2, 3, 4})
	near(spread.Median, 3)
	near(spread.Mean, 22)
	if bins := spread.Histogram; bins[0] != (Bin{0, 5, 4}) || bins[len(bins)-1] != (Bin{100, 105, 1}) {
		t.Error(bins)
	}
}

func TestTheReportDependsOnlyOnTheSeed(t *testing.T) {
	rules := inline(t, `room:delay(math.random(99)); assert(math.random(50) > 1); return { winners = { room:shuffle({ a, b })[1] } }`)
	first, other := run(t, rules, Config{Games: 600, Seed: 1}), run(t, rules, Config{Games: 600, Seed: 2})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if again := run(t, rules, Config{Games: 600, Seed: 1}); !reflect.DeepEqual(first, again) || reflect.DeepEqual(first.Tables, other.Tables) {
		t.Error(first.Text(), again.Text(), other.Text())
	}
}

func TestAnInterruptedRunReportsWhatItPlayed(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	report, err := Run(ctx, inline(t, ""), Config{Games: 1e9, Limits: DefaultLimits(), Progress: func(games int) {
		if games == 500 {
			interrupt()
		}
	}})
	if err != nil || !strings.Contains(report.Headline(), "500 bot games from seed 0, stopped short") {
		t.Error(err, report.Headline())
	}
}

func BenchmarkGomoku(b *testing.B) {
	rules := randomGomoku(b)
	b.ResetTimer()
	if report := run(b, rules, Config{Games: b.N}); report.Finished != b.N {
		b.Fatal(report.Text())
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}

func TestWarnsOfMistakesThatEndNoGame(t *testing.T) {
	source := `return { players = 2, layout = { cover = "nope.svg", widgets = {
  { type = "text", text = "{public.offer}" }, { type = "cards", path = "public.hand", asks = { "paly" } } } },
  play = function(room)
    room:on("offer", function() room.public.offer = true end)
    room.public.hand = { room.players[1]:ask({ name = "play", choices = { 1 }, bot = function() return math.random(100) > 1 and 1 or 2 end }) }
  end }`
	report := run(t, load(t, bundle.New("g", map[string][]byte{game.MainFile: []byte(source)})), Config{Games: 1000, Folder: fstest.MapFS{}})
	const want = `Warnings
    game.lua:1: there is no file "assets/nope.svg"
    game.lua:2: the layout names the ask "paly", which was never asked; did you mean "play"?
    game.lua:2: the layout's path "public.offer" never led anywhere in 50 bot games; perhaps only people come to it
    game.lua:5: the bot of seat 1 answered the ask "play" with the number 2, but that is not one of the choices; a random answer stood in

`
	if !strings.Contains(report.Text(), want) {
		t.Error(report.Text())
	}
}

func TestALossIsNoDraw(t *testing.T) {
	for _, table := range run(t, inline(t, `return { losers = room.players }`), Config{Games: 6}).Tables {
		if table.Draws != 0 || table.Losses != table.Games || !strings.HasSuffix(table.Heading(), " lost with no winner") {
			t.Errorf("%s: %+v", table.Heading(), table)
		}
	}
}
