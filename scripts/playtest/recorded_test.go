package playtest_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/internal/randomplay"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/suite"
)

var limits = game.DefaultLimits()

func load(t *testing.T, source string) *game.Rules {
	t.Helper()
	rules, err := game.Load(bundle.New("test", map[string][]byte{game.MainFile: []byte(source)}), limits)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func parse(t *testing.T, line string) playtest.Scenario {
	t.Helper()
	scenario, err := playtest.ParseScenario([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func play(t *testing.T, rules *game.Rules, scenario playtest.Scenario) *playtest.Table {
	t.Helper()
	table, err := playtest.NewTable(rules, scenario, limits, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	table.PlayAll(scenario.Inputs)
	return table
}

// failuresOf runs a saved test on some rules.
func failuresOf(t *testing.T, test, source string) []suite.Case {
	t.Helper()
	report, err := suite.Run("test", fstest.MapFS{"game.lua": {Data: []byte(source)}, "saved_test.lua": {Data: []byte(test)}}, limits, "")
	if err != nil || len(report.Cases) != 1 {
		t.Fatal(err, report.Cases)
	}
	return report.Failed()
}

func TestAnyRecordBecomesAScenarioAndATest(t *testing.T) {
	rules := randomplay.Rules(t)
	for seed := range int64(20) {
		table := play(t, rules, playtest.Scenario{Seed: seed, Manual: true, Names: []string{`"月" ]]`}, Options: []byte(`{"rounds":2}`)})
		randomplay.Play(table, seed, 10+10*int(seed))

		scenario, err := playtest.ScenarioOf(rules, table.Record, limits)
		if err != nil {
			t.Fatal(seed, err)
		}
		line, _ := json.Marshal(scenario)
		if again := play(t, rules, parse(t, string(line))); string(again.Game.Snapshot(1, 0)) != string(table.Game.Snapshot(1, 0)) {
			t.Fatalf("seed %d plays differently from %s", seed, line)
		}
		test, err := playtest.TestOf(rules, table.Record, limits, "it's \"saved\"\n")
		if err != nil {
			t.Fatal(seed, err)
		}
		for _, failed := range failuresOf(t, test, string(randomplay.Source)) {
			t.Fatalf("seed %d: %s\n%s", seed, failed.Failure.Report(), test)
		}
	}
}

const bids = `return { players = 2, play = function(room)
  room.players[1].private.goal = 3
  while true do
    room.public.bids = room:ask_all(room.players, { name = "bid", number = { min = 1, max = 9 }, bot = function() return 5 end,
      validate = function(n) return n ~= 4 end })
    assert(room.public.bids[room.players[1]] ~= 9, "nine")
    room:delay(2)
  end
end }`

func TestASavedTestIsAsShortAsItCanBe(t *testing.T) {
	rules := load(t, bids)
	table := play(t, rules, parse(t, `{"bots":[2],"bot_pause":1,"full_seed":"`+strings.Repeat("ab", 32)+`",
		"inputs":[{"advance":9},{"seat":1,"value":4},{"seat":1,"value":2},{"advance":9}]}`))
	got, err := playtest.TestOf(rules, table.Record, limits, "a round")
	want := `local test = require("moonhall.test")

test.case("a round", function()
  local game = test.start({
    bots = { 2 },
    full_seed = "` + strings.Repeat("ab", 32) + `",
    players = 2,
  })
  test.refused(function() game:answer(1, 4) end)
  game:answer(1, 2)

  test.equal(game:state(), "playing")
  test.equal(game:public(), { bids = { 2, 5 } })
  test.equal(game:private(1), { goal = 3 })
  test.has(game:ask(1), { name = "bid" })
end)
`
	if got != want {
		t.Fatalf("%v\n%s", err, got)
	}
	if failuresOf(t, got, strings.Replace(bids, "goal = 3", "goal = 2", 1)) == nil {
		t.Error("the test passes on other rules too")
	}
}

func TestTheSavedTestOfAFailedGameFailsUntilItIsMended(t *testing.T) {
	rules := load(t, bids)
	table := play(t, rules, parse(t, `{"bots":[2],"inputs":[{"seat":1,"value":9}]}`))
	test, err := playtest.TestOf(rules, table.Record, limits, "nine")
	if err != nil || len(failuresOf(t, test, bids)) != 1 || len(failuresOf(t, test, strings.Replace(bids, "~= 9", "~= 0", 1))) != 0 {
		t.Fatalf("%v\n%s", err, test)
	}
	if _, err := playtest.ScenarioOf(load(t, strings.Replace(bids, `"bid"`, `"offer"`, 1)), table.Record, limits); err == nil {
		t.Error("a record of other rules became a scenario")
	}
}
