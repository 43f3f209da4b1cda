package web_test

import (
	"fmt"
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
	tab := playRules(t, `return { players = 2, layout = { scene = "{public.scene}" }, play = function(room)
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
