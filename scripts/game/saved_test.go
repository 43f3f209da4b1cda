package game_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/saved"
)

func saving(body string) string {
	return strings.Replace(playing(body), "players = 3,", "players = 3, saves = true,", 1)
}

func beginSaving(t *testing.T, body string, progress ...string) *table {
	t.Helper()
	var scenario playtest.Scenario
	for _, document := range progress {
		scenario.Saved = append(scenario.Saved, json.RawMessage(document))
	}
	tb := lay(t, load(t, saving(body)), scenario, game.DefaultLimits())
	tb.Start()
	return tb
}

func (tb *table) wantChanges(want string) {
	tb.t.Helper()
	var got []string
	for _, change := range tb.Game.Saved().Changes() {
		got = append(got, fmt.Sprintf("%d:%s", change.Seat, change.Keys.JSON()))
	}
	if strings.Join(got, " ") != want {
		tb.t.Fatalf("the changes are %v, want %s (failure: %v)", got, want, tb.Game.Failure())
	}
}

func TestOnlyTheKeysThatTheRulesChangedAreSaved(t *testing.T) {
	const progress = `{"deck":["x"],"gone":1,"list":[],"map":{},"same":{"b":0.1,"a":"<月>"},"secret":"hidden"}`
	tb := beginSaving(t, `a.saved.same, a.saved.gone = { a = "<月>", b = 0.1 }, nil
		table.insert(a.saved.deck, (a:ask({ name = "card", choices = { "y", "z" }, undo = true })))
		a:ask({ name = "done", choices = { true } })
		b.saved = { flag = false }
		return {}`, progress)
	tb.must(`{"seat":1,"value":"z"}`)
	tb.wantChanges(`1:{"deck":["x","z"],"gone":null}`)
	tb.must(`{"seat":1,"undo":true}`)
	tb.wantChanges(`1:{"gone":null}`)
	tb.must(`{"seat":1,"value":"y"}`, `{"seat":1,"value":true}`)
	tb.wantChanges(`1:{"deck":["x","y"],"gone":null} 2:{"flag":false}`)
	tb.checkReplay()
	if frames := fmt.Sprint(tb.frames); strings.Contains(frames, "hidden") {
		t.Errorf("a viewer got %s", frames)
	}

	change := tb.Game.Saved().Changes()[0]
	if merged, err := change.Apply([]byte(`{"deck":[],"gone":2,"other":3}`)); string(merged) != `{"deck":["x","y"],"other":3}` {
		t.Errorf("with another game's changes it is %s, %v", merged, err)
	}
	if _, err := change.Apply(fmt.Appendf(nil, `{"other":"%0*d"}`, change.MaxBytes-20, 0)); !errors.Is(err, saved.ErrTooLarge) {
		t.Errorf("games can add up without bound: %v", err)
	}
}

func TestWhatWouldNotComeBackCannotBeSaved(t *testing.T) {
	for value, complaint := range map[string]string{
		`{ { b } }`:               "p.saved.x[1][1] is a player",
		`{ 1, nil, 3 }`:           "p.saved.x is a list whose item 2 is nil",
		`{ [700] = true }`:        "p.saved.x has the number 700 as a key",
		`{ 1, n = 1 }`:            `p.saved.x is a list, but also has the string "n" as a key`,
		`{ f = print }`:           "p.saved.x.f is a function",
		`0 / 0`:                   "p.saved.x is the number",
		`a.saved`:                 "holds itself",
		`string.rep("x", 65536)`:  "the p.saved of seat 1 is too large (the limit saved-bytes is 65536)",
		`string.rep("\n", 40000)`: "saved-bytes",
		`(function() local t = {} for _ = 1, 14 do t = { t, t, t, t } end return t end)()`: "saved-bytes",
		`1 a.saved = 3`: "p.saved is the number 3, but must stay a table",
	} {
		tb := beginSaving(t, `c.saved.early = 1 a:ask({ name = "go", choices = { 1 } }) b.saved.late = 1 a.saved.x = `+value+` room:wait("bell")`, `{}`)
		tb.must(`{"seat":1,"value":1}`)
		tb.wantFailure(2, complaint)
		tb.wantChanges(`3:{"early":1}`)
	}
}

func TestSavedWithoutSavesSaysWhatIsMissing(t *testing.T) {
	begin(t, `a.saved.wins = 1`).wantFailure(2, "p.saved needs saves = true")
	begin(t, `print(a.saved.wins)`).wantFailure(2, "p.saved needs saves = true")
}

func TestWhatBeganTooLargeMayStaySo(t *testing.T) {
	large := fmt.Sprintf(`{"n":1,"text":"%070000d"}`, 0)
	beginSaving(t, `a.saved.n = 2 return {}`, large).wantChanges(`1:{"n":2}`)
	beginSaving(t, `a.saved.n = 20 return {}`, large).wantFailure(2, "saved-bytes")
}

func TestASeatThatBeganWithNobodysProgressSavesNone(t *testing.T) {
	const body = `for _, p in ipairs(room.players) do p.saved.n = (p.saved.n or 0) + 1 end return {}`
	tb := beginSaving(t, body)
	tb.wantChanges("")
	record := tb.Record
	record.Header.Saved = []json.RawMessage{nil, []byte(`null`), []byte(`{"n":4}`)}
	// A hot reload keeps what the game began with.
	rules := load(t, saving(strings.Replace(body, "+ 1", "+ 2", 1)))
	reloaded, err := game.Reload(rules, record, tb.config)
	if err == nil {
		tb.Game, err = game.Replay(rules, reloaded.Record, tb.config)
	}
	if err != nil {
		t.Fatal(err)
	}
	tb.wantChanges(`3:{"n":6}`)
}

func TestABotThinksWithWhatIsSavedAndChangesNoneOfIt(t *testing.T) {
	tb := beginSaving(t, `room.public.n = a:ask({ name = "n", number = { min = 1, max = 999 }, bot = function(p)
		p.saved.thought = true
		return p.saved.lucky end })`, `{"lucky":77}`)
	tb.must(`{"seat":1,"bot":true}`)
	tb.wantPublic(`{"n":77}`)
	tb.wantChanges("")
}

func TestARecordKeepsOnlyTheSavedKeysOnWhichItsStepsDepended(t *testing.T) {
	tb := beginSaving(t, `room.public.level, b.saved.wins = a.saved.level, b.saved.wins + 1
		if a:ask({ name = "peek", choices = { 1, 2 }, undo = true }) == 1 then a.private.peeked = a.saved.peeked end
		a:ask({ name = "done", choices = { 1 } })`, `{"level":3,"peeked":1,"x":1,"y":2,"z":3}`, `{"wins":9,"x":1}`, `{"x":1}`)
	tb.must(`{"seat":1,"value":1}`, `{"seat":1,"undo":true}`, `{"seat":1,"value":2}`)
	header, err := game.WithoutUnusedSaves(tb.Game.Rules(), tb.Record, func(seat int) bool { return seat < 3 }, tb.config)
	if got := fmt.Sprintf("%s", header.Saved); err != nil || got != `[{"level":3,"peeked":1} {"wins":9} {"x":1}]` {
		t.Errorf("%s, %v", got, err)
	}
	if !strings.Contains(string(tb.Record.Header.Saved[0]), `"z"`) {
		t.Error("the record itself has changed")
	}
}
