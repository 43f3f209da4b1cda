package game_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// bare plays the body of play with bots and no viewers, which is quick.
func bare(t *testing.T, body string, limits game.Limits, bots ...int) *table {
	played, err := playtest.NewTable(load(t, playing(body)), playtest.Scenario{Bots: bots}, limits, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(played.Close)
	return &table{Table: played, t: t, config: game.Config{Limits: limits}, clients: make([]client, 4)}
}

func TestARunawayEndsAtItsLineWithTheNameOfTheLimit(t *testing.T) {
	limits := game.DefaultLimits()
	limits.GameSteps, limits.RoomBytes, limits.StepInstructions = 5000, 8<<20, 1_000_000
	eachCase(t, `
while true do pcall(room.send, room, "flood") end --> step-events
while true do pcall(a.log, a, "flood") end --> step-events
local s = ("x"):rep(1e5) while true do pcall(room.send, room, "e", s) end --> step-bytes
local t = {} for i = 1, 30 do t = { t, t } end room:send("e", t) --> step-bytes
a:ask({ name = "q", prompt = ("x"):rep(3e6), choices = { 1 } }) --> step-bytes
room.public.small = 1; a.private.s = ("x"):rep(3e6); room:delay(1) --> view-bytes
local s = ("x"):rep(1e5) for i = 1, 100 do room.public[i] = s; room:delay(1) end --> view-bytes
local t = {} for i = 1, 40 do t = { t } end room.public.t = t; room:delay(1) --> value-depth
while true do room:delay(0) end --> unattended-steps
while true do room:delay(0.001) end --> unattended-steps
while true do b:ask({ name = "q", choices = { 1 }, timeout = 0 }) end --> unattended-steps
while true do room:call("missing") end --> unattended-steps
while true do room:delay(1) end --> game-steps
while true do a:ask({ name = "q", choices = { 1 } }) end --> game-steps
while true do room:wake("nobody") end --> step-instructions
local function f() room:together(f, f) end f() --> coroutines
for i = 1, 100 do moonhall.branch()[i] = ("x"):rep(1e6) .. i; room:delay(1) end --> room-bytes
for i = 1, 100 do room:on("x" .. i, { one_of = { { key = "k", choices = { ("x"):rep(1e6) .. i }, hidden = true } } }, print); room:delay(1) end --> room-bytes
`, func(t *testing.T, code, limit string) {
		tb := bare(t, "room.public.before = true; room:delay(0)\n"+code, limits, 1)
		tb.wantFailure(3, "the limit "+limit)
		if tb.Game.Failure().Limit != limit {
			t.Errorf("Limit is %q", tb.Game.Failure().Limit)
		}
		if last := tb.Record.Entries[len(tb.Record.Entries)-1]; last.Overrun == "" {
			t.Error("the step would be run again on replay")
		}
		tb.checkReplay()
	})
}

func TestRealUseIsWithinTheLimits(t *testing.T) {
	tb := bare(t, `
local deck = {}
for i = 1, 10000 do deck[i] = { id = i, name = "card " .. i }; room:send("dealt", i) end
room.public.deck = room:shuffle(deck)
a:ask({ name = "q", choices = deck, pick = { min = 5, max = 5 } })
room.public.deck = nil
for _ = 1, 2000 do room:delay(0.1) end`, game.DefaultLimits(), 1)
	if tb.Game.State() != game.Finished {
		t.Fatal(tb.Game.Failure())
	}
}

func TestABotsSearchIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it uses up a whole step")
	}
	const ask = `a:ask({ name = "q", number = { min = 1, max = 1e9 }, optional = OPTIONAL, validate = function() for _ = 1, 150 do end end })`
	if tb := bare(t, strings.Replace(ask, "OPTIONAL", "true", 1), game.DefaultLimits(), 1); tb.Game.State() != game.Finished {
		t.Error("the bot did not pass:", tb.Game.Failure())
	}
	bare(t, strings.Replace(ask, "OPTIONAL", "false", 1), game.DefaultLimits(), 1).wantFailure(2, `the ask "q"`)
}

func TestAPlayerCanUseUpOnlyTheirOwnJournalSpace(t *testing.T) {
	limits := game.DefaultLimits()
	limits.SeatInputBytes, limits.GameSteps = 1000, 10
	tb := bare(t, `room:on("give", function() b:control(b) end)
a:control(b)
room.public.got = b:ask({ name = "q", choices = { 1, 2 }, validate = function(n) return n == 1 end })`, limits)
	taken := 0
	for ; taken < 100 && tb.play(`{"seat":2,"value":2}`).Code == game.CodeInvalid; taken++ {
	}
	if refusal := tb.play(`{"seat":1,"act":"give"}`); taken != 31 || refusal == nil || refusal.Code != game.CodeRateLimited {
		t.Fatalf("%d refusals were journaled, and then the controller got %v", taken, refusal)
	}
	tb.must(`{"seat":2,"act":"give"}`, `{"seat":2,"value":1}`)
	tb.wantPublic(`{"got":1}`)
	tb.checkReplay()
}

func TestWhatRunsNoLuaIsNotJournaled(t *testing.T) {
	tb := begin(t, `a:ask({ name = "q", choices = { 1 } })`)
	for _, move := range []string{`{"seat":1,"value":2}`, `{"seat":1,"pass":true}`, `{"seat":1,"act":"x"}`, `{"seat":1,"offline":true}`, `{"wake":"x"}`} {
		_ = tb.play(move)
	}
	_ = tb.Step(game.Input{Kind: game.Answer, Seat: 1, ID: 1, Value: []byte(strings.Repeat(" ", 5000) + "1")})
	if entries := tb.Record.Entries; len(entries) != 2 || string(entries[1].Value) != "1" {
		t.Errorf("the journal is %.200v", entries)
	}
}

func TestAPatchIsNeverFarLargerThanItsView(t *testing.T) {
	tb := begin(t, `local list = {}
room.public[("k"):rep(1e4)] = list
room:delay(0)
for i = 1, 5000 do list[i] = i end
room:wait("ever")`)
	if size := len(tb.frames[0][1]); size > 100_000 {
		t.Errorf("the frame has %d bytes", size)
	}
}

func TestReplayGetsMoreOfEveryLimit(t *testing.T) {
	const body = `for i = 1, 1000 do room:send("e", i); room.public[i] = { { i } } end
room:on("x", function() end)
room:on("y", { choices = { 1, 2, 3 }, next = function() end }, print)
room:on("z", { place = { width = 3, height = 3, piece = { "#" } } }, print)
for i = 1, 20 do room:delay(0) end
a.saved.note = string.rep("x", 50)
room:wait("ever")`
	tb := beginSaving(t, body)
	tb.must(`{"seat":1,"act":"x"}`, `{"seat":1,"act":"x"}`)
	// Each of these is below what the game used, and above a tenth of it.
	tight := game.Limits{Limits: game.DefaultLimits().Limits, ViewBytes: 5000, ValueDepth: 2, StepEvents: 200, StepBytes: 1000, StageChoices: 2, PlaceCells: 5, GameSteps: 5, UnattendedSteps: 5, SeatInputBytes: 10, SavedBytes: 10}
	if reflect.TypeOf(tight).NumField() != 13 { // no replay runs a bot, and BoardItems has a test of its own
		t.Fatal("there is a new limit to test")
	}
	tb.config.Limits = tight
	tb.checkReplay()
}
