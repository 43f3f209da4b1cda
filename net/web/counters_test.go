package web_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func heightOfDock(tab *browser.Tab) float64 {
	return browser.Eval[float64](tab, `document.querySelector(".dock").getBoundingClientRect().height`)
}

// holdsStill fails if the dock is no longer as high as it was, or anything does not fit.
func holdsStill(t *testing.T, tab *browser.Tab, when string, height float64) {
	t.Helper()
	equal(t, "the flaws "+when, fmt.Sprint(tab.Flaws()), "[]")
	if now := heightOfDock(tab); math.Abs(now-height) > 1 {
		t.Errorf("%s, the dock is %.1f high, and was %.1f", when, now, height)
	}
}

func TestASecretOrderForCountersInAStack(t *testing.T) {
	tab := playRules(t, `local hexes = require("moonhall.hexes")
	return { players = 2, play = function(room)
		local p, land, units = room.players[1], {}, {}
		for n, hex in ipairs(hexes.rectangle(8, 5)) do land[n] = hexes.item(hex, { color = "#cdd9a0", label = n == 12 and "Ford" or nil }) end
		for n, name in ipairs({ "Guard", "Line", "Battery", "Scouts" }) do
		  local hex = land[n < 4 and 10 or 18].id
		  units[n] = { id = "u" .. n, at = hex, stack = hex, w = 0.7, face = "counter", color = p, label = name, move = n }
		end
		room.public.land, room.public.units = land, units
		room:log("The day begins.")
		local function spec()
		  return { name = "order", timeout = false, pass = { label = "Hold" }, choices = { "u1", "u4" }, next = function(unit)
		    return { choices = { land[12].id, land[18].id, land[40].id }, next = function() return unit == "u1" and { choices = { "u2", "u3" }, pick = {} } or nil end }
		  end }
		end
		p:ask(spec)
		p:control(room.players[2]) -- so that no bot ends the wait
		room:ask_all(room.players, spec, { revise = true })
	end, layout = {
		faces = { counter = { layers = { { text = "inf", x = 5, y = 4, w = 90, h = 44 }, { text = "6-5-{it.move}", x = 2, y = 50, w = 96, h = 46 } } } },
		widgets = { { type = "board", path = { "public.land", "public.units" } } },
	} }`)
	tab.Await(".hint", "Choose a piece")
	tab.Show(browser.SmallPhone, false)
	height := heightOfDock(tab)
	holdsStill(t, tab, "at the start", height)
	equal(t, "how far counters grow: to the next row", browser.Eval[string](tab, `getComputedStyle(document.querySelector("[data-id=u4] .growing")).scale`), "1.24")
	equal(t, "the texts under the stack's height", browser.Eval[int](tab, `(() => {
		const pin = document.querySelector(".pin.height rect").getBoundingClientRect();
		return [...document.querySelectorAll("[data-id=u3] text")].map((text) => text.getBoundingClientRect())
			.filter(({ right, top }) => right > pin.left + 1 && top < pin.bottom).length;
	})()`), 0)
	tab.Tap(item("u3"), "")
	tab.Await(".fanned small", "Guard")
	holdsStill(t, tab, "in the fan", height)
	tab.Tap(".fanned", "Guard")
	tab.Await(".raised", "6-5-1")
	holdsStill(t, tab, "with a counter in hand", height)
	look(tab, "counter-in-hand")
	tab.Tap(`.item[aria-label=Ford]`, "")
	tab.Await(".hint", "Pick up to 2")
	holdsStill(t, tab, "among the picks", height)
	tab.Tap(confirmButton, "")

	tab.Await(".dock .tabs", "Ann")
	tab.Tap(item("u3"), "")
	tab.Tap(".fanned", "Guard")
	tab.Tap(`.item[aria-label=Ford]`, "")
	tab.Tap(item("u3"), "")
	tab.Tap(".fanned", "Line")
	tab.Tap(confirmButton, "")
	tab.Await(".dock .tabs [aria-pressed=true]", "Bot 1")
	tab.Tap(".dock .tabs button", "Ann")
	tab.Await(".sent-answer", "Sent: Guard › Ford › Line")

	t.Log("a hex with no label is left out")
	tab.Press("Change")
	tab.Tap(item("u4"), "")
	tab.Tap(item("h5,4"), "")
	tab.Await(".sent-answer", "Scouts")
	equal(t, "what was sent", tab.Read(".sent-answer b", "textContent"), "Sent: Scouts")
}

func TestTilesAreLaidOnAGridOfFaces(t *testing.T) {
	tab := playRules(t, `return { players = 2, play = function(room)
		local p, rows = room.players[1], {}
		for y = 1, 3 do rows[y] = { { text = "" }, { text = "2W" }, { text = "3L" } } end
		room.public.rows, room.public.rack = rows, { "A", "T" }
		room:log("The game begins.")
		p:ask({ name = "lay", timeout = false, optional = true, choices = { "A", "T" }, next = function()
		  return { place = { width = 3, height = 3, piece = { "##" }, turns = true, flips = true } }
		end })
		p:ask({ name = "word", timeout = false, fields = {
		  { key = "tiles", choices = { "A", "T" }, pick = { min = 1 } },
		  { key = "at", cell = { width = 3, height = 3, only = { { x = 1, y = 1 }, { x = 2, y = 1 } } } },
		} })
		rows[1][1], rows[1][2], room.public.last = { text = "A" }, { text = "T" }, { { x = 1, y = 1 }, { x = 2, y = 1 } }
		room:wait("ever")
	end, layout = {
		faces = { square = { color = "tan", layers = { { text = "{it.text}" } } } },
		widgets = {
		  { type = "grid", path = "public.rows", face = "square", last = "public.last" },
		  { type = "cards", label = "Rack", path = "public.rack", asks = { "lay", "word" } },
		},
	} }`)
	tab.Await(in("Rack"), "")
	tab.Show(browser.SmallPhone, false)
	height := heightOfDock(tab)
	tab.Tap(in("Rack"), "A")
	tab.Await(".placer", "Drag it")
	holdsStill(t, tab, "while a piece is laid", height)
	tab.Tap(confirmButton, "")

	tab.Await("[data-key=tiles]", "Tap them on the table")
	shadow := func(selector, part string) string {
		return browser.Eval[string](tab, fmt.Sprintf(`getComputedStyle(document.querySelector(%q), %q).boxShadow`, selector, part))
	}
	equal(t, "whether a face has lines round it", shadow(cell(3, 3)+" .face", "") != "none", true)
	tab.Tap(in("Rack"), "T")
	tab.Tap(cell(1, 1), "")
	tab.Await(cell(1, 1)+"[aria-selected=true]", "")
	equal(t, "whether the chosen cell stands out", shadow(cell(1, 1), "::after") != shadow(cell(2, 1), "::after"), true)
	tab.AllowMotion()
	browser.Eval[bool](tab, `new MutationObserver(() => (window.glided ||= Boolean(document.querySelector(".floating"))))
		.observe(document.querySelector(".table"), { childList: true }), true`)
	tab.Tap(confirmButton, "")
	tab.Await(cell(2, 1)+"[data-last]", "T")
	equal(t, "whether a new tile glided from its neighbour", browser.Eval[bool](tab, `Boolean(window.glided)`), false)
}
