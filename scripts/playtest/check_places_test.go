package playtest_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestCheckKnowsWhatTheRulesCannotPublish(t *testing.T) {
	const rules = `return { players = 1, layout = { widgets = { { type = "counter", label = "N", path = "PATH" } } }, play = function(room)
		local p, rare = room.players[1], math.random(1e9) == 1
		local tally = { score = p:ask({ name = "score", choices = { 1 } }) }
		room.public.round = { number = tally.score }
		MORE
	end }`
	for _, c := range []struct {
		path, more string
		warns      bool
	}{
		{"public.score", "", true},
		{"mine.score", "", true},
		{"public.round.score", "", true},
		{"public.score", "local shown, n = room.public, 1 shown.n = n", true},
		{"public.score", "if rare then p.private.score = 1 end", true},
		{"public.score", "if rare then room.public.score = 1 end", false},
		{"public.score", "local n, shown = p, room.public if rare then shown.score = 1 end", false},
		{"public.score", "if rare then for k, v in pairs(tally) do room.public[k] = v end end", false},
		{"public.score", "local function fill(t) t.score = 1 end if rare then fill(room.public) end", false},
		{"public.round.score", "if rare then room.public.round = tally end", false},
		{"public.round.score", "if rare then room.public.n, room.public.round = {}, tally end", false},
		{"public.round.score", "if rare then room.public.round = { n = {}, score = 1 } end", false},
	} {
		got := checked(strings.NewReplacer("PATH", c.path, "MORE", c.more).Replace(rules))
		if want := fmt.Sprintf("warning: game.lua:1: the layout's path %q never led anywhere", c.path); c.warns && got != want || !c.warns && got != "" {
			t.Errorf("%s with %q: %s", c.path, c.more, got)
		}
	}
}

func TestASlipIsPlacedThoughNoLineHasItWhole(t *testing.T) {
	const rules = `local moonhall = require("moonhall")
local function counter(key) return { type = "counter", label = "N", path = "public." .. key } end
return { players = 1,
  layout = { widgets = { { type = "board", path = "public.items" }, WIDGET } },
  play = function(room)
    PLAY
  end }`
	for _, c := range []struct{ widget, play, want string }{
		{`counter("n")`, `room.public.items = {}`, `game.lua:2: the layout's path "public.n"`},
		{"", `room.public.items = { { x = 1, y = 1, image = "tiles/" .. 7 .. ".svg" } }`, `game.lua:6: there is no file "assets/tiles/7.svg"`},
		{"", `room.public.items = moonhall.csv("data/items.csv")`, `data/items.csv:3: the page cannot draw the shape "cirlce"`},
		{"", `room.public.items = { { x = 1, y = 1, shape = ("BLOB"):lower() } }`, `game.lua:4: the page cannot draw the shape "blob"`},
		{"", `room.public.items = { print }`, `game.lua:5: `},
		{"", `room.public.items = {} return 7`, `game.lua:6: `},
	} {
		found := playtest.Check("test", fstest.MapFS{
			"game.lua":       {Data: []byte(strings.NewReplacer("WIDGET", c.widget, "PLAY", c.play).Replace(rules))},
			"data/items.csv": {Data: []byte("x,y,shape\r\n1,1,hex\r\n2,2,cirlce\r\n")},
		}, limits)
		if got := fmt.Sprint(found.Mistakes, found.Warnings); !strings.Contains(got, c.want) || strings.Contains(got, "game.lua:1:") {
			t.Errorf("with %s%s: %s, want %s", c.widget, c.play, got, c.want)
		}
	}
}
