package game_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// seeds is how many of a property test's games to play.
func seeds(all int64) int64 {
	if testing.Short() {
		return all / 5
	}
	return all
}

func compile(source string) (*game.Rules, error) {
	return game.Load(bundle.New("test", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
}

func load(t *testing.T, source string) *game.Rules {
	t.Helper()
	rules, err := compile(source)
	if err != nil {
		t.Fatal(game.Report(err))
	}
	return rules
}

// playing makes a game for three of the body of play, whose first line is line 2.
func playing(body string) string {
	return `local moonhall = require("moonhall") return { players = 3, play = function(room) local a, b, c = unpack(room.players)
` + body + "\nend }"
}

// client is what a viewer has pieced together from its frames.
type client struct {
	View     map[string]any
	Patch    []wire.PatchOp
	Asks     []map[string]any
	Actions  any
	Channels any
	Result   any
}

func (c *client) receive(t *testing.T, frame []byte) {
	t.Helper()
	var got client
	if err := json.Unmarshal(frame, &got); err != nil {
		t.Fatalf("%v: %s", err, frame)
	}
	if got.View != nil {
		c.View = got.View
	}
	if err := wire.ApplyPatch(c.View, got.Patch); err != nil {
		t.Fatalf("%v: %s", err, frame)
	}
	if got.Asks != nil {
		c.Asks = got.Asks
	}
	for _, ask := range got.Asks {
		delete(ask, "remaining_ms") // it counts down between frames
	}
	for part, value := range map[*any]any{&c.Actions: got.Actions, &c.Channels: got.Channels, &c.Result: got.Result} {
		if value != nil {
			*part = value
		}
	}
}

// table is a game whose every step is checked: what each viewer has from its
// frames must be what a fresh snapshot shows.
type table struct {
	*playtest.Table
	t      *testing.T
	config game.Config
	// frames holds all that each viewer got, the watcher first.
	frames  [][]string
	clients []client
	onStep  playtest.Observer
}

func lay(t *testing.T, rules *game.Rules, scenario playtest.Scenario, limits game.Limits) *table {
	t.Helper()
	tb := &table{t: t, config: game.Config{Limits: limits, Shuffles: scenario.Shuffles}}
	var err error
	if tb.Table, err = playtest.LayTable(rules, scenario, limits, tb.observe); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tb.Close)
	viewers := 1 + len(tb.Record.Header.Seats)
	tb.frames, tb.clients = make([][]string, viewers), make([]client, viewers)
	return tb
}

// begin starts the body of play, and makes moves that must not be refused.
func begin(t *testing.T, body string, moves ...string) *table {
	t.Helper()
	tb := lay(t, load(t, playing(body)), playtest.Scenario{}, game.DefaultLimits())
	tb.Start()
	tb.must(moves...)
	return tb
}

// beginByHand is begin for a game in which nothing happens by itself.
func beginByHand(t *testing.T, body string) *table {
	t.Helper()
	tb := lay(t, load(t, playing(body)), playtest.Scenario{Manual: true}, game.DefaultLimits())
	tb.Start()
	return tb
}

func (tb *table) observe(g *game.Game, out game.Output) {
	shared := g.Frames(0)
	for viewer := range tb.clients {
		if got, want := shared.For(viewer), g.Frame(viewer); string(got) != string(want) {
			tb.t.Fatalf("after %s, viewer %d shares the frame\n%.2000s\nbut its own is\n%.2000s", out.Entry.Describe(), viewer, got, want)
		}
		if frame := g.Frame(viewer); frame != nil {
			tb.frames[viewer] = append(tb.frames[viewer], string(frame))
			tb.clients[viewer].receive(tb.t, frame)
		}
		var fresh client
		fresh.receive(tb.t, g.Snapshot(viewer, 0))
		if !reflect.DeepEqual(tb.clients[viewer], fresh) {
			tb.t.Fatalf("after %s, viewer %d has\n%.2000v\nbut a snapshot shows\n%.2000v", out.Entry.Describe(), viewer, tb.clients[viewer], fresh)
		}
	}
	if tb.onStep != nil {
		tb.onStep(g, out)
	}
}

func (tb *table) play(move string) *game.Refusal {
	tb.t.Helper()
	scenario, err := playtest.ParseScenario([]byte(`{"inputs":[` + move + `]}`))
	if err != nil {
		tb.t.Fatalf("%s: %v", move, err)
	}
	return tb.Play(scenario.Inputs[0])
}

func (tb *table) must(moves ...string) {
	tb.t.Helper()
	for _, move := range moves {
		if refusal := tb.play(move); refusal != nil {
			tb.t.Fatalf("%s: %v (failure: %v)", move, refusal, tb.Game.Failure())
		}
	}
}

func (tb *table) wantPublic(want string) {
	tb.t.Helper()
	if got := string(tb.Game.Public()); got != want || tb.Game.Failure() != nil {
		tb.t.Fatalf("public is %s, want %s (failure: %v)", got, want, tb.Game.Failure())
	}
}

func (tb *table) wantFailure(line int, text string) {
	tb.t.Helper()
	failure := tb.Game.Failure()
	if failure == nil || failure.File != game.MainFile || failure.Line != line || !strings.Contains(failure.Message, text) {
		tb.t.Fatalf("the failure is: %v\nwant game.lua:%d: ...%s...", failure, line, text)
	}
}

// checkReplay takes the journal through its stored form, and plays it again.
func (tb *table) checkReplay() {
	tb.t.Helper()
	var stored []byte
	for _, entry := range tb.Record.Entries {
		stored = entry.Append(stored)
	}
	entries, err := game.ParseEntries(stored)
	if err != nil {
		tb.t.Fatal(err)
	}
	again, err := game.Replay(tb.Game.Rules(), game.Record{Header: tb.Record.Header, Entries: entries}, tb.config)
	if err != nil {
		tb.t.Fatal(err)
	}
	defer again.Close()
	for viewer := range tb.clients {
		if got, want := again.Snapshot(viewer, 0), tb.Game.Snapshot(viewer, 0); string(got) != string(want) {
			tb.t.Fatalf("after a replay, viewer %d gets\n%.2000s\nnot\n%.2000s", viewer, got, want)
		}
	}
}
