package suite

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/vm"
)

// testGame is what test.start returns.
type testGame struct {
	file  *testFile
	table *playtest.Table
	// frames holds what each viewer was sent, the watcher first.
	frames [][]json.RawMessage
	// hostError is the first error raised by a stand-in for a host function.
	hostError error
	closed    bool
}

var setupKeys = []string{"players", "seed", "full_seed", "options", "seat_options", "saved", "names", "bots", "levels", "no_bot_functions", "rated", "turn_seconds", "bot_pause", "shuffles", "rolls", "manual", "host"}

func (f *testFile) start(L *lua.LState) int {
	setup := L.OptTable(1, vm.NewTable(0, 0))
	scenario, err := readSetup(setup)
	g := &testGame{file: f}
	if err == nil {
		g.table, err = playtest.LayTable(f.rules, scenario, f.limits, g.observe)
	}
	if err != nil {
		L.RaiseError("test.start: %v", err)
	}
	if host, ok := setup.RawGetString("host").(*lua.LTable); ok {
		g.table.Host = func(call game.Call) game.Input { return call.Reply(g.callHost(host, call)) }
	}
	f.games, g.frames = append(f.games, g), make([][]json.RawMessage, 1+len(g.table.Record.Header.Seats))
	g.table.Start()
	g.checkHealth(L)
	L.Push(g.object())
	return 1
}

func readSetup(setup *lua.LTable) (playtest.Scenario, error) {
	fields := map[string]json.RawMessage{}
	for key, value := range literal.Entries(setup) {
		name := key.String()
		if !slices.Contains(setupKeys, name) {
			return playtest.Scenario{}, fmt.Errorf("unknown key %q; %s", name, spelling.SuggestKey(name, setupKeys))
		}
		if name == "host" {
			continue
		}
		encoded, err := literal.ToJSON(value)
		if err != nil {
			return playtest.Scenario{}, fmt.Errorf("%s: %w", name, err)
		}
		if string(encoded) != "[]" { // Lua writes no options the same way
			fields[name] = encoded
		}
	}
	line, _ := json.Marshal(fields) // each is JSON already
	return playtest.ParseScenario(line)
}

func (g *testGame) object() *lua.LTable {
	methods := g.moves()
	maps.Copy(methods, g.questions())
	var object *lua.LTable
	for name, method := range methods {
		methods[name] = func(L *lua.LState) int {
			if L.Get(1) != lua.LValue(object) {
				L.RaiseError("call game:%s(...) with a colon, not game.%s(...)", name, name)
			}
			if g.closed {
				L.RaiseError("this game ended with the test that started it; start another")
			}
			return method(L)
		}
	}
	object = functions(methods)
	return object
}

func (g *testGame) close() {
	g.table.Close()
	g.closed, g.frames = true, nil
}

func (g *testGame) observe(played *game.Game, out game.Output) {
	for _, line := range out.Printed {
		g.file.print(line)
	}
	for viewer := range g.frames {
		if frame := played.Frame(viewer); frame != nil {
			g.frames[viewer] = append(g.frames[viewer], frame)
		}
	}
}

func (g *testGame) callHost(host *lua.LTable, call game.Call) (json.RawMessage, error) {
	standIn := host.RawGetString(call.Name)
	if standIn == lua.LNil {
		return nil, fmt.Errorf("there is no host function named %q", call.Name)
	}
	results, err := g.file.sandbox.Call(standIn, literal.BySeat(call.Args))
	results = append(results, lua.LNil, lua.LNil)
	var result json.RawMessage
	if err == nil {
		result, err = literal.ToJSON(results[0])
	}
	if err != nil && g.hostError == nil {
		g.hostError = err
	}
	if results[1] != lua.LNil {
		return nil, errors.New(results[1].String())
	}
	return result, err
}

// checkHealth fails the test if the rules, or a stand-in, have raised an error.
func (g *testGame) checkHealth(L *lua.LState) {
	if g.hostError != nil {
		g.file.sandbox.Raise(L, g.hostError)
	}
	if failure := g.table.Game.Failure(); failure != nil {
		L.RaiseError("the rules failed at %s", failure.Report())
	}
}
