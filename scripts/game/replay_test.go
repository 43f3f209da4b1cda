package game_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/randomplay"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func everything(t *testing.T, seed int64) *table {
	tb := lay(t, randomplay.Rules(t), playtest.Scenario{Seed: seed, Manual: true}, game.DefaultLimits())
	tb.Start()
	randomplay.Play(tb.Table, seed, 1000)
	if tb.Game.State() != game.Finished {
		t.Fatalf("seed %d is %s: %v", seed, tb.Game.State(), tb.Game.Failure())
	}
	return tb
}

func TestEveryKindOfStepReplays(t *testing.T) {
	seen := map[string]bool{}
	for seed := range int64(30) {
		tb := everything(t, seed)
		tb.checkReplay()
		for _, entry := range tb.Record.Entries {
			seen[fmt.Sprint(entry.Kind, entry.Refused)] = true
		}
	}
	for kind := game.Start; kind <= game.Back; kind++ {
		if !seen[fmt.Sprint(kind, false)] || (kind == game.Answer || kind == game.Act) && !seen[fmt.Sprint(kind, true)] {
			t.Errorf("no game had a step of the kind %s, or a refused one", kind)
		}
	}
}

// Journals outlive releases. If this fails, stored games would no longer recover:
// raise Runtime and keep the old behaviour for them. -rewrite leaves the file alone.
func TestAStoredGameStillReplays(t *testing.T) {
	var stored struct {
		Header  game.Header
		Journal []byte
		AskIDs  []string
	}
	text, err := os.ReadFile("testdata/runtime1.json")
	if err = errors.Join(err, json.Unmarshal(text, &stored)); err != nil {
		t.Fatal(err)
	}
	entries, err := game.ParseEntries(stored.Journal)
	if err != nil {
		t.Fatal(err)
	}
	g := game.New(randomplay.Rules(t), stored.Header, game.Config{Limits: game.DefaultLimits()})
	defer g.Close()
	var ids []string
	var journal []byte
	for step, entry := range entries {
		out, err := g.Redo(step, entry)
		if err != nil {
			t.Fatal(err)
		}
		journal = out.Entry.Append(journal)
		var seat client
		seat.receive(t, g.Snapshot(1, 0))
		for _, ask := range seat.Asks {
			if id := ask["id"].(string); !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	if g.State() != game.Finished || !slices.Equal(ids, stored.AskIDs) || !slices.Equal(journal, stored.Journal) {
		t.Errorf("the game is %s, with the ask ids %q; its journal is as stored: %t", g.State(), ids, slices.Equal(journal, stored.Journal))
	}
}

func TestAReplayNoticesAnyChangeThatShows(t *testing.T) {
	const body = `room.public.n = 1; a.private.n = 2; room:send("e", 3); b:log("4"); room:channel("five", { read = { a } })
room:on("six", { label = "7" }, print); room:on("gone", print); room:on("gone", nil); a:control(c)
room:call("eight", 9); room:delay(10)
a:ask({ name = "eleven", prompt = "12", data = 13, choices = { 14, 15 }, labels = { "16", "17" }, timeout = 18, validate = function(n) return n ~= 99 end })
return { winners = { a }, n = 19 }`
	tb := begin(t, body, `{"seat":1,"value":14}`)
	for old, changed := range map[string]string{
		"n = 1;": "n = 0;", "n = 2": "m = 2", `"e", 3`: `"e", "3"`, "room:send": "a:send", "b:log": "c:log", "read = { a }": "read = { b }",
		`"7"`: `"0"`, `room:on("gone", nil);`: "", "control(c)": "control(b)", ", 9": ", 0", "(10)": "(11)", "eleven": "other", `"12"`: `"0"`,
		"13": "0", "15": "0", `"17"`: `"0"`, "18": "1", "99": "14", "winners = { a }": "winners = { b }", "19": "0", "return {": "error() return {",
	} {
		_, err := game.Replay(load(t, playing(strings.Replace(body, old, changed, 1))), tb.Record, tb.config)
		if _, diverged := errors.AsType[*game.Divergence](err); !diverged {
			t.Errorf("with %s for %s, the replay gives %v", changed, old, err)
		}
	}
}

func TestAReplayDoesNotDependOnTheLimits(t *testing.T) {
	tb := beginByHand(t, `room.public.problem = select(2, room:call("deep"))`)
	tb.must(`{"call":"deep","value":` + strings.Repeat("[", 40) + strings.Repeat("]", 40) + `}`)
	tb.wantPublic(`{"problem":"the host's result cannot be used: the value is nested too deeply"}`)
	tb.checkReplay()
}

func TestADamagedJournalKeepsTheEntriesBeforeTheDamage(t *testing.T) {
	first := game.Entry{Input: game.Input{Kind: game.Start}, Digest: 1}.Append(nil)
	both := game.Entry{Input: game.Input{Kind: game.Act, At: 1e9, Seat: 2, Name: "x", Value: []byte("1")}, Overrun: "y"}.Append(first)
	for end := len(first) + 1; end < len(both); end++ {
		if entries, err := game.ParseEntries(both[:end]); err == nil || len(entries) != 1 {
			t.Errorf("cut at %d: %v, %v", end, entries, err)
		}
	}
}
