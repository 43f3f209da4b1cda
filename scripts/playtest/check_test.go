package playtest_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/scripts/playtest"
)

// checked lists what check says of some rules, which have one picture.
func checked(source string) string {
	found := playtest.Check("test", fstest.MapFS{"game.lua": {Data: []byte(source)}, "assets/imp.svg": {}, "draft.lua": {Data: []byte("return 1")}}, limits)
	var lines []string
	for _, mistake := range found.Mistakes {
		lines = append(lines, mistake.Error())
	}
	for _, warning := range found.Warnings {
		lines = append(lines, fmt.Sprint("warning: ", warning))
	}
	return strings.Join(lines, "\n")
}

const sound = `return { players = 2, options = { { key = "goal", number = { min = 1, max = 9 }, default = 3 } },
  layout = { cover = "imp.svg", widgets = {
    { type = "grid", path = "public.board", pieces = { { value = 1, image = "imp.svg" } }, face = { image = "{cell}.svg" } },
    { type = "counter", label = "Of {options.goal}", path = "public.score.$seat", when = "not public.rare" },
    { type = "cards", path = "private.hand", asks = { "play", "act.buy", "seldom" }, face = { title = "{card.name}", image = "{card.art}.svg" } },
    { type = "board", path = { "public.items" } } } },
  play = function(room)
    local a, b = unpack(room.players)
    room.public.score, room.public.board, room.public.items = { [b] = 1 }, { { 1, 0, "imp" } }, { { x = 1, y = 1, image = "imp.svg" } }
    b.private.hand = { { name = "Imp", art = "imp" } }
    a:ask({ name = "play", choices = { "Qh", "Kh" }, images = { "imp.svg", "imp.svg" }, bot = function() return "Qh" end })
    a:ask({ name = "act", one_of = { { key = "buy" }, { key = "rest" } } })
    if math.random(1e9) == 1 then room.public.rare = a:ask({ name = "seldom", text = {} }) end
    room:call("mail")
  end }`

func TestCheckFindsWhatALayoutNamesInVainAndWhatBotsCannotDo(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"", "", ""},
		{`cover = "imp.svg"`, `cover = "nope.svg"`, `game.lua:2: there is no file "assets/nope.svg"`},
		{`{ type = "board"`, `{ type = "custom", page = "wheel.html" }, { type = "board"`, `game.lua:6: there is no file "assets/wheel.html"`},
		{`1, image = "imp.svg"`, `1, image = "Imp.png"`, `game.lua:3: there is no file "assets/Imp.png"`},
		{`0, "imp" }`, `0, "orc" }`, `game.lua:3: there is no file "assets/orc.svg", which "{cell}.svg" led to`},
		{`art = "imp"`, `art = "elf"`, `game.lua:5: there is no file "assets/elf.svg", which "{card.art}.svg" led to`},
		{`y = 1, image = "imp.svg"`, `y = 1, image = "tile.svg"`, `game.lua:9: there is no file "assets/tile.svg"`},
		{`images = { "imp.svg"`, `images = { "queen.svg"`, `game.lua:11: there is no file "assets/queen.svg"`},
		{`x = 1, y = 1,`, `x = 1, y = 1, shape = "hex", icon = "tree", color = "Red", edge = a,`, ""},
		{`x = 1, y = 1,`, `x = 1, y = 1, shape = "cirlce",`, `warning: game.lua:9: the page cannot draw the shape "cirlce"; did you mean "circle"?`},
		{`x = 1, y = 1,`, `x = 1, y = 1, icon = "tre",`, `warning: game.lua:9: the page cannot draw the icon "tre"; did you mean "tree"?`},
		{`x = 1, y = 1,`, `x = 1, y = 1, edge = "gren",`, `warning: game.lua:9: the page cannot draw the color "gren"; did you mean "green"?`},
		{`title = "{card.name}"`, `color = "{card.name}"`, `warning: game.lua:10: the page cannot draw the color "Imp"; use one of: black, white, red, blue, green, yellow, purple, orange, pink, teal, brown, tan, gray, grey, #rrggbb`},
		{`x = 1, y = 1,`, `x = 1, y = 1, colour = "red",`, `warning: game.lua:9: an item of a board has the key "colour"; did you mean "color"?`},
		{`x = 1, y = 1,`, `d = "0,0 4,0 4,4",`, `warning: game.lua:9: the page cannot draw the outline "0,0 4,0 4,4"; an SVG path begins with M, as in "M0 0 H4 V3 H0 Z"`},
		{`{ type = "board"`, `{ type = "text", text = "public.score" }, { type = "board"`, `warning: game.lua:6: the layout's text "public.score" is shown as it is; did you mean "{public.score}"?`},
		{"public.score.$", "public.scoer.$", `warning: game.lua:4: the layout's path "public.scoer.$seat" never led anywhere; did you mean "public.score.$seat"?`},
		{`"public.score.$seat"`, `"mine.hand.$seat"`, ""}, // only seat 2 has a hand, of one card
		{"not public.rare", "not public.a", `warning: game.lua:4: the layout's path "public.a" never led anywhere`},
		{"options.goal", "options.gaol", `warning: game.lua:4: the layout's path "options.gaol" never led anywhere; did you mean "options.goal"?`},
		{`"private.hand"`, `"public.hand"`, `warning: game.lua:5: the layout's path "public.hand" never led anywhere; did you mean "private.hand"?`},
		{"card.name", "card.nmae", `warning: game.lua:5: the layout's path "card.nmae" never led anywhere; did you mean "card.name"?`},
		{`{ "play",`, `{ "paly",`, `warning: game.lua:5: the layout names the ask "paly", which was never asked; did you mean "play"?`},
		{"act.buy", "act.by", `warning: game.lua:5: the layout names the ask "act.by", which was never asked; did you mean "act.buy"?`},
		{`return "Qh"`, `return nil`, ""},
		{`room:call("mail")`, `return { losers = a }`, `warning: game.lua:14: the result's losers must be a list, in { }, not a player`},
		{`room:call("mail")`, `return { score_sheet = { { label = "Towns", points = { Ann = 1 } } } }`,
			`warning: game.lua:14: row 1 of the result's score_sheet gives points to the string "Ann"; write { label = "Towns", points = { [player] = 12 } }`},
		{`return "Qh"`, `return "Ah"`, `warning: game.lua:11: the bot of seat 1 answered the ask "play" with the string "Ah", but that is not one of the choices; a random answer stood in`},
		{`return "Qh"`, `error("lost")`, `warning: game.lua:11: the bot of seat 1: lost`},
		{`room:call("mail")`, `b:ask({ name = "word", text = {}, validate = function(word) return word == "apple" end })`,
			`warning: game.lua:14: no answer to the ask "word" passes validate for seat 2; give it a bot function, or make it optional`},
		{`room:call("mail")`, `error("late")`, "game.lua:14: late"},
		{`room:call("mail")`, `assert(room:call("mail"))`, ""},
	} {
		if got := checked(strings.Replace(sound, c.old, c.changed, 1)); got != c.want {
			t.Errorf("with %s for %s:\n%s\nwant\n%s", c.changed, c.old, got, c.want)
		}
	}
}

const faced = `return { players = 1, layout = { icons = { imp = "imp.svg" }, controls = { ["act.bid"] = { face = "bid" } }, faces = {
    card = { layers = { { text = "{it.name} :imp:" }, { face = "gem", each = "it.gems" }, { image = "{it.lost}.svg", when = "it.name is Orc" } } },
    gem = { color = "{it.hue}", layers = { { image = "{it.art}.svg" } } },
    unit = { layers = { { text = "{it.might}" } } },
    bid = { layers = { { text = "{it.level}" } } } },
  widgets = { { type = "cards", path = "private.hand", face = "card" }, { type = "board", path = "public.items" } } },
  play = function(room)
    room.players[1].private.hand = { { name = "Imp", lost = "none", gems = { { hue = "red", art = "imp" } } } }
    room.public.items = { { x = 1, y = 1, face = "unit", icon = "imp", might = 2 } }
    room.players[1]:ask({ name = "act", one_of = { { key = "bid", choices = { { level = 1 } } } } })
    return {}
  end }`

func TestCheckFollowsFacesIntoTheStageAfterACell(t *testing.T) {
	staged := strings.NewReplacer("{it.level}", "{it.levle}", `one_of = { { key = "bid", choices = { { level = 1 } } } }`,
		`cell = { width = 1, height = 1, only = { { x = 1, y = 1 } } }, next = function() return { key = "bid", choices = { { level = 1 } } } end`)
	want := `warning: game.lua:5: the layout's path "it.levle" never led anywhere; did you mean "it.level"?`
	if got := checked(staged.Replace(faced)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCheckFollowsRepeats(t *testing.T) {
	repeated := strings.Replace(faced, `{ type = "cards", path = "private.hand", face = "card" }`, `{ type = "row", each = "private.hand", widgets = {`+
		`{ type = "cards", path = "it", face = "card" }, { type = "text", text = "{private.hand.$key.lost}" } } }`, 1)
	for _, c := range []struct{ old, changed, want string }{
		{"", "", ""},
		{"{it.name}", "{it.nmae}", `warning: game.lua:2: the layout's path "it.nmae" never led anywhere; did you mean "it.name"?`},
		{"$key.lost", "$key.lots", `warning: game.lua:6: the layout's path "private.hand.$key.lots" never led anywhere; did you mean "private.hand.$key.lost"?`},
	} {
		if got := checked(strings.Replace(repeated, c.old, c.changed, 1)); got != c.want {
			t.Errorf("with %s for %s:\n%s\nwant\n%s", c.changed, c.old, got, c.want)
		}
	}
}

func TestCheckFollowsFaces(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"", "", ""},
		{`["act.bid"]`, "bid", ""},
		{`["act.bid"]`, `["act.bdi"]`, `warning: game.lua:1: the layout names the ask "act.bdi", which was never asked; did you mean "act.bid"?`},
		{`imp = "imp.svg"`, `imp = "orc.svg"`, `game.lua:1: there is no file "assets/orc.svg"`},
		{`art = "imp"`, `art = "elf"`, `game.lua:3: there is no file "assets/elf.svg", which "{it.art}.svg" led to`},
		{"is Orc", "is Imp", `game.lua:2: there is no file "assets/none.svg", which "{it.lost}.svg" led to`},
		{"{it.name}", "{it.nmae}", `warning: game.lua:2: the layout's path "it.nmae" never led anywhere; did you mean "it.name"?`},
		{"it.gems", "it.gmes", `warning: game.lua:2: the layout's path "it.gmes" never led anywhere; did you mean "it.gems"?`},
		{"{it.hue}", "{it.hues}", `warning: game.lua:3: the layout's path "it.hues" never led anywhere; did you mean "it.hue"?`},
		{"{it.might}", "{it.migth}", `warning: game.lua:4: the layout's path "it.migth" never led anywhere; did you mean "it.might"?`},
		{"{it.level}", "{it.levle}", `warning: game.lua:5: the layout's path "it.levle" never led anywhere; did you mean "it.level"?`},
		{`face = "unit"`, `face = "unti"`, `warning: game.lua:9: the page cannot draw the face "unti"; did you mean "unit"?`},
		{`face = "gem"`, `face = "gemm"`, `game.lua:2: layout.faces.card.layers[2] has face = "gemm", which is not in faces; did you mean "gem"?`},
		{"{it.might}", ":impp:", `game.lua:4: layout.faces.unit.layers[1] has text = ":impp:", but there is no icon "impp"; did you mean "imp"?`},
	} {
		if got := checked(strings.Replace(faced, c.old, c.changed, 1)); got != c.want {
			t.Errorf("with %s for %s:\n%s\nwant\n%s", c.changed, c.old, got, c.want)
		}
	}
}
