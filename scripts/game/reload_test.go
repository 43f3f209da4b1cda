package game_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

const beforeReload = `room.public.got = {}
room:on("note", function(_, n) table.insert(room.public.got, n) end)
for i = 1, 4 do
  table.insert(room.public.got, (room.players[2 - i % 2]:ask({ name = "bid", number = { min = 1, max = 9 }, default = 1, validate = function(n) return n ~= 4 end })))
  room:delay(2)
end`

func reloaded(t *testing.T, rules *game.Rules, old *table) (*game.Game, game.Reloaded) {
	t.Helper()
	result, err := game.Reload(rules, old.Record, old.config)
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.Replay(rules, result.Record, old.config)
	if err != nil {
		t.Fatal("the new journal does not replay: ", err)
	}
	t.Cleanup(g.Close)
	return g, result
}

func playedBeforeReload(t *testing.T) *table {
	tb := begin(t, beforeReload, `{"seat":1,"value":2}`)
	_ = tb.play(`{"seat":2,"value":4}`)
	tb.must(`{"seat":2,"value":8}`, `{"seat":1,"act":"note","value":0}`, `{"seat":1,"timeout":true}`)
	return tb
}

func TestReloadKeepsWhatStillFits(t *testing.T) {
	for _, c := range []struct{ old, changed, public, note string }{
		{"", "", `{"got":[2,8,0,1]}`, ""},
		{"room:delay(2)", "room.public.new = i", `{"got":[2,8,0,1],"new":3}`, ""},
		{"room:delay(2)", "room:delay(50); room:delay(50)", `{"got":[2,8,0,1]}`, ""},
		{"default = 1", "default = 3", `{"got":[2,8,0,3]}`, ""},
		{"n ~= 4", "true", `{"got":[2,8,0,1]}`, ""},
		{"max = 9", "max = 7", `{"got":[2]}`, `step 3, as the next (answer "bid", seat 2) no longer fits: the answer must be a number from 1 to 7`},
		{"n ~= 4", `n ~= 8, "too high"`, `{"got":[2]}`, "too high"},
		{`"bid"`, `"offer"`, `{"got":[]}`, "the rules do not wait for it there"},
		{`"note"`, `"remark"`, `{"got":[2,8]}`, `no action named "note"`},
		{"1, 4", "1, 1", `{"got":[2]}`, "the game is now over by then"},
	} {
		g, result := reloaded(t, load(t, playing(strings.Replace(beforeReload, c.old, c.changed, 1))), playedBeforeReload(t))
		if string(g.Public()) != c.public || !strings.Contains(result.Note, c.note) || (result.Note == "") != (c.note == "") {
			t.Errorf("with %s for %s: %s and %q, want %s and %q", c.changed, c.old, g.Public(), result.Note, c.public, c.note)
		}
	}
}

func TestReloadEndsOldAskIDs(t *testing.T) {
	tb := playedBeforeReload(t)
	g, _ := reloaded(t, tb.Game.Rules(), tb)
	if _, found := g.FindAsk(2, tb.clients[2].Asks[0]["id"].(string)); found || len(g.Asks()) != 1 {
		t.Errorf("the old id is found: %t; the asks are %v", found, g.Asks())
	}
}

func TestReloadRefusesRulesThatCannotCarryTheGame(t *testing.T) {
	tb := playedBeforeReload(t)
	for source, want := range map[string]string{
		playing(strings.Replace(beforeReload, "room:delay(2)", `assert(i < 2, "boom")`, 1)): "game.lua:6: boom",
		strings.Replace(playing(beforeReload), "players = 3", "players = 2", 1):             "for 2 players, not 3",
	} {
		if _, err := game.Reload(load(t, source), tb.Record, tb.config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestReloadMendsAFailedGame(t *testing.T) {
	const body = `room.public.got = a:ask({ name = "q", choices = { 1, 2 } }); BUG(); room:wait("ever")`
	tb := begin(t, body, `{"seat":1,"value":2}`)
	tb.wantFailure(2, "BUG")
	if g, _ := reloaded(t, load(t, playing(strings.Replace(body, "BUG();", "", 1))), tb); string(g.Public()) != `{"got":2}` || g.State() != game.Playing {
		t.Error(g.State(), string(g.Public()))
	}
}

func TestReloadKeepsBotsMovesAndOptionsThatFit(t *testing.T) {
	const source = `return { players = 1,
  options = { { key = "kept", text = {}, default = "" }, { key = "top", number = { min = 1, max = 9 }, default = 1 } },
  play = function(room) room.public = { room.options, (room.players[1]:ask({ name = "q", number = { min = 1, max = 9 }, bot = function() return 7 end })) } end }`
	tb := lay(t, load(t, source), playtest.Scenario{Bots: []int{1}, Options: []byte(`{"kept":"yes","top":9}`)}, game.DefaultLimits())
	tb.Start()
	changed := strings.NewReplacer("return 7", "return 8", "max = 9 }, default", "max = 5 }, default").Replace(source)
	if g, _ := reloaded(t, load(t, changed), tb); string(g.Public()) != `{"1":{"kept":"yes","top":1},"2":7}` {
		t.Error(string(g.Public()))
	}
}

func TestReloadOnTheSameRulesChangesNothing(t *testing.T) {
	for seed := range seeds(30) {
		tb := everything(t, seed)
		g, result := reloaded(t, tb.Game.Rules(), tb)
		for viewer := range 4 {
			if got, want := g.Snapshot(viewer, 0), tb.Game.Snapshot(viewer, 0); result.Note != "" || string(got) != string(want) {
				t.Fatalf("seed %d: %s\n%s\nwant\n%s", seed, result.Note, got, want)
			}
		}
	}
}

func TestReloadLaysAChangedPieceWhereTheOldOneLay(t *testing.T) {
	const rules = `local laid = a:ask({ name = "lay", place = { width = 3, height = 3, piece = { "##" }, turns = true } })
room.public.last = laid.cells[#laid.cells]
room:wait("ever")`
	tb := begin(t, rules, `{"seat":1,"value":{"x":3,"y":1,"turn":90}}`)
	for piece, want := range map[string]string{"###": `{"last":{"x":3,"y":3}}`, "####": `{}`} {
		changed := strings.NewReplacer(`"##"`, `"`+piece+`"`, "width = 3", "width = 4").Replace(rules)
		g, result := reloaded(t, load(t, playing(changed)), tb)
		if string(g.Public()) != want || strings.Contains(result.Note, "over the edge") != (want == `{}`) {
			t.Errorf("with %s: %s and %q", piece, g.Public(), result.Note)
		}
	}
}
