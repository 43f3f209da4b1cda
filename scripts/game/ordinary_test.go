package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func folderOf(files ...string) *bundle.Bundle {
	content := map[string][]byte{}
	for i := 0; i < len(files); i += 2 {
		content[files[i]] = []byte(files[i+1])
	}
	return bundle.New("test", content)
}

func TestOnlyWhatTheGameRequiresCanStopItLoading(t *testing.T) {
	const rules = "return { players = 1, play = print }"
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"game.lua", rules, "draft.lua", "\nx = = 1"}, "[draft.lua:2: unexpected symbol near '='; the game fails if it requires this file]"},
		{[]string{"game.lua", "local function later() require('a') end " + rules, "a.lua", "require('b')", "b.lua", "x = = 1"}, "b.lua:1: unexpected symbol near '='"},
		{[]string{"game.lua", "require('dra' .. 'ft') " + rules, "draft.lua", "x = = 1"}, "draft.lua:1: unexpected symbol near '='"},
		{[]string{"game.lua", "-- caf\xe9\nlocal escaped = '\\233' " + rules}, "[]"},
		{[]string{"game.lua", "\nlocal menu = [[tea\ncaf\xe9\n]] " + rules}, "game.lua:3: this line is not UTF-8; save the file as UTF-8"},
		{[]string{"game.lua", rules, "old.lua", "return 'caf\xe9'"}, "[old.lua:1: this line is not UTF-8; save the file as UTF-8]"},
		{[]string{"game.lua", rules, "lib.lua", "local G = _G or _ENV\nif arg then print(arg[0]) end\nrawset(_G, 'shout', print) shout()"}, "[]"},
		{[]string{"game.lua", rules, "lib.lua", "if winer then utf8.len('') end"},
			"[lib.lua:1: global 'winer' is read but never set lib.lua:1: global 'utf8' is read but never set]"},
	} {
		loaded, err := game.Load(folderOf(c.files...), game.DefaultLimits())
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(loaded.Warnings)
		}
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.files, got, c.want)
		}
	}
}

func TestTextThatPlayersCouldNotReadIsRefusedByItsPath(t *testing.T) {
	eachCase(t, `
room.public.names = { "ok", cut } --> room.public.names[2] is not UTF-8
a.private.by = { [cut] = 1 } --> room.players[1].private.by has the key "\xe6", which is not UTF-8
room:send("said", { text = cut }) --> the event's data.text is not UTF-8
room:log(cut) --> the line for the log is not UTF-8
a:ask({ name = "q", prompt = cut, choices = { 1 } }) --> the ask has prompt, which is not UTF-8
a:ask({ name = "q", choices = { 1 }, labels = { cut } }) --> the ask has labels[1], which is not UTF-8
setmetatable({}, getmetatable(a)) --> a player cannot be copied
setmetatable({}, getmetatable(room)) --> the room cannot be copied
a:ask({ name = "q", number = { min = 0, max = 2^54 } }) --> needs max to be between -2^53 and 2^53
`, func(t *testing.T, code, message string) {
		begin(t, `local cut = ("月"):sub(1, 1); `+code+`; room:wait("ever")`).wantFailure(2, message)
	})
}

func TestALargeNumberIsTakenExactlyOrNotAtAll(t *testing.T) {
	tb := begin(t, `room:on("note", function(_, n) room.public.n = n end)
while true do room.public.n = a:ask({ name = "q", number = { min = 1 - 2^53, max = 2^53 } }) end`)
	for _, number := range []string{"9007199254740991", "-9007199254740991", "9007199254740992", "3"} {
		tb.must(`{"seat":1,"value":` + number + `}`)
		tb.wantPublic(`{"n":` + number + `}`)
	}
	for _, move := range []string{`"value":9007199254740993`, `"value":9.007199254740993e15`, `"act":"note","value":{"ids":[-9007199254740993]}`} {
		if refusal := tb.play(`{"seat":1,` + move + `}`); refusal == nil || !strings.Contains(refusal.Error(), "beyond 2^53") {
			t.Errorf("%s: %v", move, refusal)
		}
	}
	tb.must(`{"seat":1,"act":"note","value":[1e300,1152921504606846976,1152921504606847000]}`)
}

func TestRuntimeOneSeesNoneOfTheMends(t *testing.T) {
	const source = "return { title = 'caf\xe9', players = 1, play = function(room)\n" + `
room.public.seen = { io.stdin == nil, select(2, pcall(setmetatable, {}, "player")), select(2, pcall(function() for _ in
  nil do end end)), ("月"):sub(1, 1) }
room:on("note", function() end)
room:wait("ever") end }`
	rules, err := game.LoadStored(folderOf("game.lua", source), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	g := game.New(rules, game.Header{Runtime: 1, Options: []byte("{}"), Seats: []game.Seat{{Name: "a"}}}, game.Config{Limits: game.DefaultLimits()})
	defer g.Close()
	g.Step(game.Input{Kind: game.Start})
	const want = `{"seen":[true,"bad argument #2 to '?' (nil or table expected)","game.lua:3: attempt to call a nil value","\ufffd"]}`
	if out := g.Step(game.Input{Kind: game.Act, Seat: 1, Name: "note", Value: []byte("9007199254740993")}); string(g.Public()) != want || !out.Ran {
		t.Errorf("%s, %v, %v", g.Public(), out.Refusal, g.Failure())
	}
}
