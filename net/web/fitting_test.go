package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestFourSeatsHoldTheirTilesAndAHandKeepsToOneLine(t *testing.T) {
	tab := playLayout(t, "tiles")
	tab.Await("[data-ask=discard]", "")
	tab.InspectTable("tiles", false)
	tab.Show(browser.SmallPhone, false)
	for _, seat := range []string{`[data-seat="1"]`, `[data-seat="2"]`, `[data-seat="3"]`, `[data-seat="4"]`} {
		if place, sixth := boxOf(tab, seat), boxOf(tab, seat+" [aria-label=Discards] .card:nth-child(6)"); !place.holds(sixth) {
			t.Errorf("%s is at %+v, and its sixth discard at %+v", seat, place, sixth)
		}
	}
	if last, drawn := boxOf(tab, "[aria-label=Hand] .card:last-child"), boxOf(tab, "[aria-label=Drawn] .card"); drawn.Left < last.Right || drawn.Top >= last.Bottom {
		t.Errorf("the hand ends at %+v, and the drawn tile is at %+v", last, drawn)
	}

	browser.Eval[bool](tab, `document.adoptedStyleSheets = [new CSSStyleSheet()], document.adoptedStyleSheets[0].replaceSync(
		".seat [aria-label=Discards], .seat .wordless, .plate { visibility: hidden } .left .of-backs, .right .of-backs { position: fixed; top: 50%; left: 0 }"), true`)
	if flaws := tab.Flaws(); !slices.ContainsFunc(flaws, func(flaw string) bool { return strings.HasPrefix(flaw, "covered in widgets.1.front.1") }) {
		t.Errorf("with one seat's backs on another's, found %q", flaws)
	}
}

func TestPicturesStayWholeAndSeatsAndCardsFillTheirAreas(t *testing.T) {
	tab := playLayout(t, "gallery")
	tab.Await("[data-ask=bid]", "")
	tab.InspectTable("gallery", false)
	equal(t, "the columns of seats in a tall area", distinct(tab, ".seat", "left"), 1)
	if lot, next := boxOf(tab, "[aria-label=Lot] .card"), boxOf(tab, "[aria-label=Next] .card"); lot.Width < 300 || lot.Width < 2*next.Width {
		t.Errorf("the large card is %v pixels wide, and the small one %v", lot.Width, next.Width)
	}
	if first, second := boxOf(tab, "[aria-label=Fan] .card"), boxOf(tab, "[aria-label=Fan] .card + .card"); second.Left < first.Right {
		t.Errorf("a picture at %+v lies under one at %+v", first, second)
	}
}

func TestALensHidesNoTextAndComesOnlyWhereDetailsAreLeftOut(t *testing.T) {
	tab := playLayout(t, "lenses")
	tab.Await("[data-ask=build]", "")
	tab.InspectTable("lenses", false)
	for selector, want := range map[string]int{"Short] .detail": 1, "Short] .lens": 0, "Mixed] .detail": 0, "Mixed] .lens:not(.tucked)": 2} {
		equal(t, selector, browser.Eval[int](tab, `[...document.querySelectorAll("[aria-label=`+selector+`")].filter((each) => each.checkVisibility()).length`), want)
	}
	equal(t, "what cannot be read", browser.Eval[string](tab, unreadable), "")
}

func TestALensOfTheLeastSizeHidesNoText(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
		faces = { tile = { layers = { { text = "{it}", x = 5, y = 5, w = 75, h = 85 }, { text = "1", x = 68, y = 60, w = 30, h = 38, detail = true } } } },
		widgets = { { type = "cards", path = "public.rack", face = "tile", columns = 10, asks = { "lay" } } },
	}, play = function(room)
		room.public.rack = require("moonhall").letters("IIIIIIIIII")
		room.players[1]:ask({ name = "lay", choices = room.public.rack, timeout = false })
	end }`)
	tab.Await("[data-ask=lay]", "")
	for _, size := range []browser.Size{{Width: 260, Height: 640}, {Width: 300, Height: 640}, browser.SmallPhone} {
		tab.Show(size, false)
		equal(t, "the flaws", strings.Join(tab.Flaws(), "\n"), "")
	}
}

func TestATableauRepeatsItsColumnsAndTakesACardOnOne(t *testing.T) {
	tab := playRules(t, script(`{ type = "row", each = "public.columns", asks = { "move.to" }, widgets = {
		  { type = "text", text = "{public.names.$key}" },
		  { type = "cards", label = "Column {key}", path = "it.up", backs = "it.down", spread = "cascade", slots = 1, asks = { "move" } } } },
		{ type = "tabs", each = "public.names", widgets = { { type = "list", label = "Tab {it}", path = "public.notes.$it" } } }`,
		`public.names, public.notes = { "a", "b", "c", "d", "e", "f", "g", "h" }, { b = { "Bee" }, c = { "Sea" } }
		public.columns = { { up = {} }, { up = { "Kd", "Qs", "Jh" }, down = 2 } }
		for n = 3, 8 do public.columns[n] = { up = { n .. "c" } } end
		ask("move", { choices = { "Qs", "3c" }, next = function() return { key = "to", choices = { 1, 4 } } end })`))
	tab.Await("[data-ask=move]", "")
	tab.Show(browser.SmallPhone, false)
	equal(t, "the flaws", strings.Join(tab.Flaws(), "\n"), "")
	equal(t, "the lines of columns", distinct(tab, ".repeat", "top"), 1)
	equal(t, "the widths of cards and empty places", distinct(tab, ".card", "width"), 1)
	equal(t, "the tabs", tab.Read(".tablist", "textContent"), "Tab bTab c")
	const second = `[aria-label="Column 2"] .card`
	back, king, queen := boxOf(tab, second+".back"), boxOf(tab, second+":nth-child(3)"), boxOf(tab, second+":nth-child(4)")
	if rank := boxOf(tab, second+":nth-child(3) .layer-text"); back.Top >= king.Top || queen.Top < rank.Bottom || queen.Top > (king.Top+king.Bottom)/2 {
		t.Errorf("a back is at %+v, the king at %+v with its rank at %+v, and the queen at %+v", back, king, rank, queen)
	}
	tab.Tap(".target", "3 of clubs")
	tab.Await(".repeat > [data-spot=aimed]", "")
	equal(t, "the flaws while a card is held", strings.Join(tab.Flaws(), "\n"), "")
	tab.Tap(".repeat:nth-child(4) > .target", "")
	got(t, tab, "move", "3c 4")
}

func TestSeatsWrapForNamesWithCardsOfOneSizeAndALongLineHasArrows(t *testing.T) {
	rules := script(`{ type = "seats", arrange = "row", each = { { type = "cards", size = "small", path = "public.won.$seat" } } },
		{ type = "cards", label = "Hand", path = "public.hand", spread = "row", asks = { "play" } }`,
		`public.won, public.hand = { { 1 }, { 1, 2, 3, 4, 5, 6, 7 }, { 1000 }, {}, { 2, 3 } }, {}
		for n = 1, 30 do public.hand[n] = "Card " .. n end
		ask("play", { choices = public.hand, next = function() return { choices = { "Build for two", "Sell for three" } } end })`)
	tab := playRules(t, strings.Replace(rules, "players = 4", "players = 7", 1))
	tab.Await("[data-ask=play]", "")
	tab.Show(browser.SmallPhone, false)
	equal(t, "the widths of the cards at the seats", distinct(tab, ".seat .card", "width"), 1)
	equal(t, "the names that are cut", browser.Eval[int](tab, `[...document.querySelectorAll(".seat:not([data-me]) .name")].filter((name) => name.scrollWidth > name.clientWidth).length`), 0)
	equal(t, "whether one's own seat says so", browser.Eval[bool](tab, `document.querySelector("[data-me] .you").checkVisibility()`), true)
	if flaws := tab.Flaws(); len(flaws) != 1 || !strings.HasPrefix(flaws[0], "out of view in widgets.2") {
		t.Errorf("found %q", flaws)
	}
	equal(t, "the arrows at the start of the hand", distinct(tab, ".cue", "left"), 1)
	tab.Tap(".cue", "")
	tab.Await(".cue + .cue", "")

	tab.Click(".target", "Card 19")
	tab.Await(".step-back", "")
	if back, prompt := boxOf(tab, ".step-back"), boxOf(tab, ".ask h2"); back.Top > prompt.Top {
		t.Errorf("Back is at %+v, and not beside the prompt at %+v", back, prompt)
	}
}

func TestTwelveSeatsKeepOneFormAsTheTableFills(t *testing.T) {
	rules := script(`{ type = "seats" }, { type = "list", path = "public.lines" }`,
		`ask("first", { choices = { "Go on" } })
		public.lines = {}
		for n = 1, 24 do public.lines[n] = "Line " .. n end
		ask("second", { choices = { "Go on" } })`)
	tab := playRules(t, strings.Replace(rules, "players = 4", "players = 12", 1))
	tab.Await("[data-ask=first]", "")
	tab.Show(browser.Size{Width: 390, Height: 720}, false)
	const form = `[...new Set([...document.querySelectorAll(".plate")].map((plate) => plate.offsetHeight + " " + getComputedStyle(plate.querySelector(".portrait")).position))].join()`
	equal(t, "the seats on a roomy table", browser.Eval[string](tab, form), "40 absolute")
	tab.Press("Go on")
	tab.Await(".stage[data-tight]", "Line 16")
	equal(t, "the seats on a full one", browser.Eval[string](tab, form), "40 absolute")
}
