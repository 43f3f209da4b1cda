package suite

import (
	"encoding/json"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
)

// moves returns the methods that play the game.
func (g *testGame) moves() map[string]lua.LGFunction {
	type move = playtest.Move
	methods := map[string]lua.LGFunction{"play_out": g.playOut}
	for name, read := range map[string]func(L *lua.LState) move{
		"answer":  func(L *lua.LState) move { return move{Seat: g.seat(L), Value: data(L, 3), Ask: which(L, 4)} },
		"pass":    func(L *lua.LState) move { return move{Seat: g.seat(L), Pass: true, Ask: which(L, 3)} },
		"timeout": func(L *lua.LState) move { return move{Seat: g.seat(L), Timeout: true, Ask: which(L, 3)} },
		"bot":     func(L *lua.LState) move { return move{Seat: g.seat(L), Bot: true, Ask: which(L, 3)} },
		"act":     func(L *lua.LState) move { return move{Seat: g.seat(L), Act: L.CheckString(3), Value: data(L, 4)} },
		"undo":    func(L *lua.LState) move { return move{Seat: g.seat(L), Undo: true} },
		"leave":   func(L *lua.LState) move { return move{Seat: g.seat(L), Leave: true} },
		"join":    func(L *lua.LState) move { return move{Seat: g.seat(L), Join: L.CheckString(3)} },
		"remove":  func(L *lua.LState) move { return move{Seat: g.seat(L), Leave: true, Removed: true} },
		"offline": func(L *lua.LState) move { return move{Seat: g.seat(L), Offline: true} },
		"online":  func(L *lua.LState) move { return move{Seat: g.seat(L), Online: true} },
		"away":    func(L *lua.LState) move { return move{Seat: g.seat(L), Away: true} },
		"back":    func(L *lua.LState) move { return move{Seat: g.seat(L), Back: true} },
		"advance": func(L *lua.LState) move { return move{Advance: new(float64(L.CheckNumber(2)))} },
		"timer":   func(*lua.LState) move { return move{Timer: true} },
		"wake":    func(L *lua.LState) move { return move{Wake: L.CheckString(2), Value: data(L, 3)} },
		"reply": func(L *lua.LState) move {
			reply := move{Call: which(L, 2), Value: data(L, 3)}
			if L.Get(4) != lua.LNil {
				reply.Error = new(L.CheckString(4))
			}
			return reply
		},
	} {
		methods[name] = func(L *lua.LState) int { return g.play(L, read(L)) }
	}
	return methods
}

func (g *testGame) play(L *lua.LState, move playtest.Move) int {
	refusal := g.table.Play(move)
	g.checkHealth(L)
	if refusal != nil {
		g.file.refusal = refusal
		L.RaiseError("the game refused the move: %s%s", refusal.Message, g.whereabouts())
	}
	return 0
}

func (g *testGame) playOut(L *lua.LState) int {
	g.table.PlayOut()
	g.checkHealth(L)
	if g.table.Game.State() == game.Playing {
		L.RaiseError("bots cannot finish the game: it waits for an action or a wake%s", g.whereabouts())
	}
	return 0
}

// whereabouts says what the game is waiting for instead.
func (g *testGame) whereabouts() string {
	var text strings.Builder
	for _, ask := range g.table.Game.Asks() {
		fmt.Fprintf(&text, "\nseat %d is asked %q", ask.Seat, ask.Name)
	}
	for _, wait := range g.table.Game.Waiting() {
		if len(wait.Stack) > 0 {
			fmt.Fprintf(&text, "\nthe rules wait at %s", wait.Stack[0].Position)
		}
	}
	return text.String()
}

func (g *testGame) seat(L *lua.LState) int {
	seat, ok := L.Get(2).(lua.LNumber)
	if seats := len(g.frames) - 1; !ok || seat < 1 || seat > lua.LNumber(seats) || seat != lua.LNumber(int(seat)) {
		L.RaiseError("the first argument must be a seat from 1 to %d, not %s", seats, show(L.Get(2)))
	}
	return int(seat)
}

func data(L *lua.LState, index int) json.RawMessage {
	encoded, err := literal.ToJSON(L.Get(index))
	if err != nil {
		L.RaiseError("%v", err)
	}
	return encoded
}

func which(L *lua.LState, index int) (w playtest.Which) {
	if err := w.UnmarshalJSON(data(L, index)); err != nil {
		L.RaiseError("%v", err)
	}
	return w
}
