package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestControlsInTheLayoutsWords(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
	  controls = { bid = { button = "Bid {it}" }, keep = { button = "Keep {count}: {label}", hint = "" }, ["act.d"] = { hint = "Attack a monster" } },
	  widgets = { { type = "cards", path = "public.cards", asks = { "keep", "act" } } },
	}, play = function(room)
	  local p = room.players[1]
	  room.public.cards = { "Ant", "Bee", "Cat", "Dog" }
	  room:log("Bid " .. p:ask({ name = "bid", number = { min = 0.1, max = 9, step = 0.1 }, optional = true }))
	  p:ask({ name = "keep", choices = room.public.cards, pick = { min = 0 } })
	  p:ask({ name = "act", one_of = {
	    { key = "a", label = "Gather", choices = { "Ant" } }, { key = "b", label = "Buy", choices = { "Bee" } },
	    { key = "c", label = "Build", choices = { "Cat" } }, { key = "d", choices = { "Dog" } },
	  } })
	end }`)
	tab.Await(".entry .primary", "Bid 0.1")
	tab.Show(browser.SmallPhone, false)
	for _, step := range []struct{ button, gives string }{{"last", "Bid 0.2"}, {"last", "Bid 0.3"}, {"last", "Bid 0.4"}, {"first", "Bid 0.3"}} {
		tab.Click(".stepper button:"+step.button+"-child", "")
		equal(t, "the button", tab.Await(".entry .primary", step.gives), step.gives)
	}
	middles := `new Set([...document.querySelectorAll(".ask :is(h2, button, input)")].map((each) => each.getBoundingClientRect()).map(({ y, height }) => Math.round(y + height / 2))).size`
	equal(t, "the rows of a number with Pass", browser.Eval[int](tab, middles), 2)
	tab.Press("Bid 0.3")

	tab.Await(".entry .primary", "Confirm (0)")
	equal(t, "an empty hint is shown", tab.Has(".hint", ""), false)
	tab.Click(".target", "Bee")
	tab.Press("Keep 1: Bee")

	tab.Await(".hint", "Attack a monster")
	equal(t, "the other hints", tab.Read(".hint:last-child", "textContent"), "Tap on the table: Gather · Buy · Build")
}

// boxes gives the left edges and widths of some elements, in hundredths of the width of another.
func boxes(tab *browser.Tab, selector, within string) string {
	return browser.Eval[string](tab, fmt.Sprintf(`((whole) => [...document.querySelectorAll(%q)].map((each) => each.getBoundingClientRect())
		.map(({ x, width }) => [x - whole.x, width].map((length) => Math.round(100 * length / whole.width)).join("+")).join(" ")
	)(document.querySelector(%q).getBoundingClientRect())`, selector, within))
}

func TestALayersBoxIsWorkedOut(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
	  faces = { hero = { layers = {
	    { shape = "square", x = 10, w = "80 * {it.hp} / {it.max}", h = 10 }, { shape = "square", x = 10, w = "80 * {it.max}", h = 10 },
	    { shape = "square", w = "{it.absent}" }, { shape = "square", w = "{it.hp} - 3" }, { shape = "square", w = "{it.hp} / 0" },
	    { shape = "square", each = "it.steps", x = "-5 + 10 * {it}", y = 50, w = 8, h = 30 },
	  } } },
	  widgets = { { type = "cards", path = "public.hero", face = "hero", size = "large" } },
	}, play = function(room)
	  room.public.hero = { hp = 3, max = 12, steps = { 7, 2 } }
	  room.players[1]:ask({ name = "wait", choices = { "Wait" } })
	end }`)
	tab.Await(".card .layer-shape", "")
	equal(t, "the layers", boxes(tab, ".card .layer-shape", ".card .face"), "10+20 10+90 65+8 15+8")
}

func TestASceneOfTheGamesOwn(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
	  scene = "{public.scene}", areas = { tall = { "seats" } }, widgets = { { type = "seats", area = "seats" } },
	}, play = function(room)
	  for _, scene in ipairs({ "#102030", "tan", "cave.svg", "felt" }) do
	    room.public.scene = scene
	    room.players[1]:ask({ name = "next", choices = { scene }, labels = { "Leave " .. scene } })
	  end
	end }`, "assets/cave.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>`)
	for _, c := range []struct{ scene, background, scheme string }{
		{"#102030", "rgb(16, 32, 48)", "dark"}, {"tan", "rgb(220, 197, 154)", "light"}, {"cave.svg", "/assets/cave.svg", "dark"}, {"felt", "radial-gradient", "dark"},
	} {
		tab.Await(".dock button", "Leave "+c.scene)
		style := browser.Eval[[]string](tab, `((style) => [style.background, style.colorScheme])(getComputedStyle(document.querySelector(".stage")))`)
		if !strings.Contains(style[0], c.background) || style[1] != c.scheme {
			t.Errorf("%s gives %q", c.scene, style)
		}
		tab.Press("Leave " + c.scene)
	}
}

func TestABoardPlacesAndFitsItsItems(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
	  faces = { room = { layers = { { text = "{it.name}", h = 20 } } } },
	  widgets = { { type = "board", path = "public.items" } },
	}, play = function(room)
	  local items = {
	    { shape = "line", x = 0, y = 0, x2 = 2, y2 = 0 }, { id = "price", x = 9, y = 0, h = 0.3, text = "$1,000,000" },
	    { id = "a", x = 0, y = 0, face = "room", name = "A" }, { id = "b", x = 2, y = 0, face = "room", name = "Guardroom" },
	    { id = "c", x = 5, y = 2, w = 2 }, { id = "p1", at = "c", shape = "pawn" }, { id = "p2", at = "c", shape = "pawn" },
	    { id = "chart", shape = "line", points = { { x = 0, y = 2 }, { x = 1, y = 5 }, { x = 3, y = 2 } } },
	  }
	  room.public.items = items
	  room.players[1]:ask({ name = "move", choices = { items[7] } }).at = "a"
	  room.players[1]:ask({ name = "wait", choices = { "Wait" } })
	end }`)
	tab.Await("[data-id=p2][data-spot]", "")
	tab.Show(browser.SmallPhone, false)
	edge := func(selector, side string) float64 {
		return browser.Eval[float64](tab, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().%s`, selector, side))
	}
	ascend := func(what string, edges ...float64) {
		t.Helper()
		if !slices.IsSorted(edges) {
			t.Errorf("%s: %v", what, edges)
		}
	}
	const a, b, c, p1, p2 = "[data-id=a] .body", "[data-id=b] .body", "[data-id=c] .body", "[data-id=p1] .body", "[data-id=p2] .body"
	unit := edge(c, "width") / 2
	ascend("the price is in view", edge("[data-id=price] text", "right"), edge(".map", "right"))
	ascend("the rooms grow, and leave half the door", 1.4*unit, edge(a, "width"), 1.6*unit)
	equal(t, "the widths of the rooms", distinct(tab, a+","+b, "width"), 1)
	ascend("the chart's height", 2.9*unit, edge("[data-id=chart] .course", "height"), 3.3*unit)
	ascend("two pawns stand side by side", edge(c, "left"), edge(p1, "left"), edge(p1, "right"), edge(p2, "left"), edge(p2, "right"), edge(c, "right"))
	tab.Click("[data-id=p2]", "")
	tab.Await(".dock button", "Wait")
	ascend("a pawn has moved", edge(a, "left"), edge(p2, "left"), edge(a, "right"))
}
