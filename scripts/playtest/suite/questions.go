package suite

import (
	"encoding/json"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
	"github.com/moonhall/moonhall/scripts/vm"
)

// questions returns the methods that look at the game. Apart from saved, they read the very
// messages that a client gets, so a test cannot see what a player could not.
func (g *testGame) questions() map[string]lua.LGFunction {
	played := g.table.Game
	methods := map[string]lua.LGFunction{}
	for name, look := range map[string]func(L *lua.LState) lua.LValue{
		"state":    func(*lua.LState) lua.LValue { return lua.LString(played.State()) },
		"result":   func(*lua.LState) lua.LValue { return literal.BySeat(played.Result()) },
		"now":      func(*lua.LState) lua.LValue { return lua.LNumber(g.table.Now()) / 1000 },
		"public":   func(*lua.LState) lua.LValue { return literal.BySeat(played.Public()) },
		"asked":    func(*lua.LState) lua.LValue { return g.asked() },
		"view":     func(L *lua.LState) lua.LValue { return g.current(L, "view") },
		"asks":     func(L *lua.LState) lua.LValue { return g.current(L, "asks") },
		"actions":  func(L *lua.LState) lua.LValue { return g.current(L, "actions") },
		"channels": func(L *lua.LState) lua.LValue { return g.current(L, "channels") },
		"events":   func(L *lua.LState) lua.LValue { return g.gathered(L, "events") },
		"log":      func(L *lua.LState) lua.LValue { return g.gathered(L, "log") },
		"frames":   func(L *lua.LState) lua.LValue { return listOf(g.frames[g.viewer(L)]) },
		"ask": func(L *lua.LState) lua.LValue {
			g.seat(L) // a watcher has none
			return g.current(L, "asks").RawGetInt(1)
		},
		"saved": func(L *lua.LState) lua.LValue {
			if !played.Rules().Saves {
				L.RaiseError("the game does not say saves = true")
			}
			return literal.FromJSON(played.Saved().Of(g.seat(L)))
		},
		"private": func(L *lua.LState) lua.LValue {
			return vm.Get(g.current(L, "view").RawGetString("private").(*lua.LTable), lua.LNumber(g.seat(L)))
		},
	} {
		methods[name] = func(L *lua.LState) int {
			L.Push(look(L))
			return 1
		}
	}
	return methods
}

func (g *testGame) viewer(L *lua.LState) int {
	if L.Get(2) == lua.LNil {
		return game.Watcher
	}
	return g.seat(L)
}

// current returns a part of what a viewer would get on coming back now.
func (g *testGame) current(L *lua.LState, key string) *lua.LTable {
	return literal.BySeat(member(g.table.Game.Snapshot(g.viewer(L), g.table.Now()), key)).(*lua.LTable)
}

// gathered joins the lists under a key in all of a viewer's frames.
func (g *testGame) gathered(L *lua.LState, key string) lua.LValue {
	var all []json.RawMessage
	for _, frame := range g.frames[g.viewer(L)] {
		var items []json.RawMessage
		_ = json.Unmarshal(member(frame, key), &items) // a frame without the key adds none
		all = append(all, items...)
	}
	return listOf(all)
}

func (g *testGame) asked() lua.LValue {
	asks, seats := g.table.Game.Asks(), vm.NewTable(0, 0)
	for seat := 1; seat < len(g.frames); seat++ {
		if slices.ContainsFunc(asks, func(ask game.OpenAsk) bool { return ask.Seat == seat }) {
			seats.Append(lua.LNumber(seat))
		}
	}
	return seats
}

func member(frame []byte, key string) json.RawMessage {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(frame, &members) // the game wrote it
	return members[key]
}

func listOf(items []json.RawMessage) lua.LValue {
	list := vm.NewTable(len(items), 0)
	for _, item := range items {
		list.Append(literal.BySeat(item))
	}
	return list
}
