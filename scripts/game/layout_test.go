package game

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
)

func loadLayout(source string) (*Rules, error) {
	return Load(bundle.New("test", map[string][]byte{
		MainFile: []byte(`return { players = 1, play = print, layout = require("layout") }`), "layout.lua": []byte(source),
	}), DefaultLimits())
}

func TestLayoutMistakesSayHowToMendThem(t *testing.T) {
	widget := func(keys string) string { return "{ widgets = { { " + keys + " } } }" }
	for layout, want := range map[string]string{
		`"felt"`:                                  `layout must be a table with keys such as`,
		`{ { type = "seats" } }`:                  `layout has a value with no key`,
		`{ sounds = { cast = "magik" } }`:         `layout.sounds has cast = "magik"; did you mean "magic"?`,
		`{ sounds = { "bell" } }`:                 `sounds to be a table keyed by the names of events`,
		`{ show = { cast = { type = "text" } } }`: `layout.show.cast has the unknown key "type"`,
		`{ show = { cast = { { type = "text", text = "{evnt.card}" } } } }`: `did you mean "event"?`,
		`{ show = { cast = { seconds = 60, widgets = {} } } }`:              `seconds to be above 0, and at most 10`,
		`{ widgets = { { type = "text", text = "{event}" } } }`:             `cannot begin with "event"`,
		`{ widget = {} }`:                `unknown key "widget"; did you mean "widgets"?`,
		`{ scene = "space" }`:            `use one of: plain, wood, felt`,
		`{ scene = "{time}" }`:           `a path cannot begin with "time"`,
		`{ cover = "assets/a.png" }`:     `named from inside the game's assets folder`,
		`{ cover = "{public.a}.png" }`:   `name one file`,
		`{ widgets = { type = "row" } }`: `layout.widgets must be a list`,
		`{ widgets = { "seats" } }`:      `layout.widgets[1] must be a table such as { type = "text"`,

		widget(`path = "public.a"`):                                            `the types are: banner, board, cards, column`,
		widget(`type = "card"`):                                                `has type = "card"; did you mean "cards"?`,
		widget(`type = "cards"`):                                               `needs path = ... or backs = ...`,
		widget(`type = "grid", path = "public.a", icon = "gem"`):               `unknown key "icon"`,
		widget(`type = "grid", path = "board"`):                                `a path cannot begin with "board"; use one of: public, private`,
		widget(`type = "grid", path = "public.a[1]"`):                          `keys joined by dots`,
		widget(`type = "grid", path = "public.$you"`):                          `use $me or $seat`,
		widget(`type = "grid", path = 3`):                                      `needs path to be a string, not the number 3`,
		widget(`type = "grid", path = "public.a", pieces = { { text = 1 } }`):  `layout.widgets[1].pieces[1] needs value = ...`,
		widget(`type = "text", text = "{public.a"`):                            `braces do not pair up`,
		widget(`type = "text", text = "{public.a:upper}"`):                     `only :name or :signed may follow`,
		widget(`type = "text", text = "{card.name}"`):                          `cannot begin with "card"`,
		widget(`type = "seats", when = "public.a == 1"`):                       `write "PATH" or "PATH is WORD"`,
		widget(`type = "seats", out = "public.a is not 1"`):                    `"not " in front`,
		widget(`type = "seats", out = "public.a is 'b'"`):                      `no quotes`,
		widget(`type = "seats", pieces = { "red", "blu" }`):                    `did you mean "blue"?`,
		widget(`type = "seats", each = { { type = "counter" } }`):              `layout.widgets[1].each[1] needs path = ...`,
		widget(`type = "cards", path = "public.a", asks = "play"`):             `asks must be a list`,
		widget(`type = "cards", path = "public.a", slots = 1e6`):               `slots to be at most 100`,
		widget(`type = "cards", path = "public.a", face = { title = "{b}" }`):  `layout.widgets[1].face has title = "{b}"`,
		widget(`type = "image", image = "https://example.com/a.png"`):          `assets folder`,
		widget(`type = "cards", path = "public.a", columns = 0`):               `columns to be a whole number from 1`,
		widget(`type = "cards", path = "public.a", face = { color = "#12" }`):  `use one of: black, white`,
		widget(`type = "grid", path = "public.a", flip = true`):                `needs flip to be a string`,
		widget(`type = "grid", path = "public.a", face = { text = "{card}" }`): `cannot begin with "card"`,
		widget(`type = "grid", path = "public.a", names = { rows = { 1 } }`):   `names needs columns = ...`,
		widget(`type = "grid", path = "public.a", marks = { {} }`):             `marks[1] needs path = ...`,
		widget(`type = "board", path = { "public.a", "b" }`):                   `path has [2] = "b"`,
		widget(`type = "board", items = { { x = 1, y = 1, shape = "hexa" } }`): `did you mean "hex"?`,
		widget(`type = "board", items = { { x = 1 } }`):                        `items[1] needs y = ... or d = ...`,
		widget(`type = "table", columns = { { text = "{card}" } }`):            `cannot begin with "card"`,
		widget(`type = "text", text = require("moonhall").text("Hi")`):         `needs text to be a string, not the text "Hi"`,
		widget(`type = "text", text = print`):                                  `function`,
	} {
		if _, err := loadLayout("return " + layout); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", layout, err, want)
		}
	}
}

func TestTheDocumentedLayoutLoads(t *testing.T) {
	page, err := os.ReadFile("../../docs/layout.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```lua")
	example, _, _ = strings.Cut(example, "```")
	if rules, err := loadLayout(example); err != nil || !strings.Contains(string(rules.Info.Layout), `"scene":"felt"`) {
		t.Errorf("the documented layout does not load: %v", err)
	}
	widgets := regexp.MustCompile(`(?m)^\{ type = .* \}$`).FindAllString(string(page), -1)
	if len(widgets) < 10 {
		t.Errorf("only %d documented widgets were found", len(widgets))
	}
	for _, widget := range widgets {
		if _, err := loadLayout("return { widgets = { " + widget + " } }"); err != nil {
			t.Errorf("%s does not load: %v", widget, err)
		}
	}
}

func TestAnItemMayHaveTheColorOfAnySeat(t *testing.T) {
	for seat, wantLoads := range map[int]bool{MaxSeats: true, MaxSeats + 1: false} {
		_, err := loadLayout(fmt.Sprintf(`return { widgets = { { type = "board", items = { { x = 1, y = 1, color = %d } } } } }`, seat))
		if (err == nil) != wantLoads {
			t.Errorf("seat %d: %v", seat, err)
		}
	}
}

func TestStoredRulesKeepALayoutThatInheritsARequiredKey(t *testing.T) {
	source := `return { players = 1, play = print, layout = { widgets = { setmetatable({ type = "text" }, { __index = { text = "Hi" } }) } } }`
	rules := bundle.New("test", map[string][]byte{MainFile: []byte(source)})
	if _, err := Load(rules, DefaultLimits()); err == nil || !strings.Contains(err.Error(), "needs text = ...") {
		t.Errorf("clients get no inherited key, yet loading gave: %v", err)
	}
	if _, err := LoadStored(rules, DefaultLimits()); err != nil {
		t.Error(err)
	}
}
