package suite

import (
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	lua "github.com/yuin/gopher-lua"
	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/internal/stubs"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/vm"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheWholeAPIAndCoverage(t *testing.T) {
	report, err := Run("passing", os.DirFS("testdata/passing"), game.DefaultLimits(), "")
	if err != nil || len(report.Warnings) > 0 {
		t.Fatal(err, report.Warnings)
	}
	for _, c := range report.Failed() {
		t.Errorf("%s: %s", c.Name, c.Failure.Report())
	}
	missed := map[string][]int{}
	for _, file := range report.Coverage {
		missed[file.File] = file.Missed
	}
	if want := map[string][]int{"cards.lua": {10, 11}, "game.lua": nil}; len(report.Cases) != 6 || !reflect.DeepEqual(missed, want) {
		t.Errorf("%d cases missed %v, want 6 and %v", len(report.Cases), missed, want)
	}
}

func withTest(t *testing.T, text string) fs.FS {
	folder := fstest.MapFS{"a_test.lua": {Data: []byte(text)}}
	for _, name := range []string{"game.lua", "cards.lua"} {
		data, err := os.ReadFile("testdata/passing/" + name)
		if err != nil {
			t.Fatal(err)
		}
		folder[name] = &fstest.MapFile{Data: data}
	}
	return folder
}

func TestFailuresNameTheLineAndTheValues(t *testing.T) {
	for body, want := range map[string]string{
		`test.equal(1, "1")`: "expected: \"1\"\n  actual: 1",
		`test.equal({ a = { 1, 2 } }, { a = { 1, 3 } }, "why")`:  "why: a[2] is 2, not 3\nexpected: { a = { 1, 3 } }\n  actual: { a = { 1, 2 } }",
		`test.equal({ a = 1, b = 2 }, { a = 1 })`:                "b is 2, not nil",
		`test.equal({ ("x"):rep(99), 1 }, { ("x"):rep(99), 2 })`: "differ at [2]\nexpected: 2\n  actual: 1",
		`test.equal(nil)`: "needs the actual value",
		`test.has({ w = { 1, 2 } }, { w = { 1 } })`:                                  "w[2] is 2, not nil",
		`test.has({ w = { 1 } }, { w = {} })`:                                        "w[1] is 1, not nil",
		`test.has({ role = "wolf king" }, { role = "wolf" })`:                        `role is "wolf king", not "wolf"`,
		`test.has(game:log(), "wins")`:                                               "no item of the list fits",
		`test.has(nil, { a = 1 })`:                                                   "actual: nil",
		`test.lacks(game:view(1), "card")`:                                           `found "card" in actual.private[1].card`,
		`test.lacks(game:public().typo, "x")`:                                        "would prove nothing",
		`game:answer(1, 4)`:                                                          "refused the move: four is unlucky\nseat 1 is asked \"bet\"",
		`game:answer(1, 1, "vote")`:                                                  "no such ask open, only: bet",
		`game:answer(3, 1)`:                                                          "a seat from 1 to 2, not 3",
		`game:answer(1, print)`:                                                      "a function cannot be sent",
		`game.answer(1, 1)`:                                                          "with a colon",
		`game:advance(-1)`:                                                           "advance must be a number of seconds",
		`game:act(1, "crash")`:                                                       "the rules failed at game.lua:17: attempt to index",
		`test.refused(function() game:answer(1, 1) end)`:                             "the game took the move",
		`test.refused(function() game:answer(1, 4) end, "x")`:                        "another reason",
		`test.refused(function() game:act(1, "crash") end)`:                          "the rules failed",
		`test.fails(function() end)`:                                                 "there was none",
		`test.start({ player = 3 })`:                                                 `did you mean "players"?`,
		`test.start({ players = "3" })`:                                              "players cannot be a JSON string",
		`test.start({ players = 9 })`:                                                "for 2 to 3 players, not 9",
		`test.start({ shuffles = { { "joker" } } })`:                                 `names "joker"`,
		`test.start({ host = { prize = function() error("oops") end } }):play_out()`: "oops",
		`test.case("inner", print)`:                                                  "top level",
		`assert(false, "plain")`:                                                     "plain",
		`while true do end`:                                                          "step-instructions",
		`local = 1`:                                                                  "expected",
	} {
		limits := game.DefaultLimits()
		limits.StepInstructions = 100_000
		text := "local test = require('moonhall.test')\ntest.case('it', function()\nlocal game = test.start()\n" + body + "\nend)"
		report, err := Run("failing", withTest(t, text), limits, "")
		if err != nil || len(report.Failed()) != 1 {
			t.Errorf("%s: %v, %+v", body, err, report.Cases)
			continue
		}
		if got := report.Cases[0].Failure; got.Position != (vm.Position{File: "a_test.lua", Line: 4}) || !strings.Contains(got.Message, want) {
			t.Errorf("%s\n got: %s\nwant: %s", body, got, want)
		}
	}
}

func TestRollsLoadTheDiceButNotThoseOfBots(t *testing.T) {
	report, err := Run("dice", fstest.MapFS{
		"game.lua": {Data: []byte(`return { players = 2, play = function(room)
			room.public.first = math.random(1000)
			room.players[2]:ask({ name = "guess", number = { min = 1, max = 6 }, bot = function() return math.random(6) end })
			room.public.rest = { math.random(-500, 500), math.random(1e9) }
		end }`)},
		"a_test.lua": {Data: []byte(`local test = require("moonhall.test")
			test.case("loaded", function()
			  local loaded, plain = test.start({ bots = { 2 }, rolls = { 777, -321 } }), test.start({ bots = { 2 } })
			  test.equal(loaded:public(), { first = 777, rest = { -321, plain:public().rest[2] } })
			  test.fails(function() test.start({ rolls = { 0 } }) end, "the stacked roll 0 is not from 1 to 1000")
			end)`)},
	}, game.DefaultLimits(), "")
	if err != nil || len(report.Cases) != 1 {
		t.Fatal(err, report.Cases)
	}
	for _, c := range report.Failed() {
		t.Error(c.Failure.Report())
	}
}

func TestStubsMatchTheAPI(t *testing.T) {
	names := func(table lua.LValue) (list []string) {
		for name := range vm.Fields(table.(*lua.LTable)) {
			list = append(list, name.String())
		}
		return list
	}
	stubs.Match(t, "test", names(new(testFile).module("moonhall.test"))...)
	stubs.Match(t, "TestGame", names((&testGame{table: &playtest.Table{}}).object())...)
	stubs.Match(t, "TestSetup", setupKeys...)
}
