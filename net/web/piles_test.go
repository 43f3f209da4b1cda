package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestPilesAndDiceAnswerPartsWithNoShape(t *testing.T) {
	tab := playRules(t, script(`
		{ type = "cards", label = "Stock", backs = "public.stock", spread = "pile", asks = { "draw.stock" } },
		{ type = "cards", label = "Discards", path = "public.discards", spread = "pile", slots = 1, asks = { "play.discard" } },
		{ type = "cards", label = "Hand", path = "public.hand", asks = { "draw", "play", "act.show", "act.rest" } },
		{ type = "dice", label = "Dice", path = "public.dice", asks = { "act.roll", "take" } }`,
		`public.stock, public.hand, public.dice = 9, { "2c", "3d" }, { { id = "a", value = 4, color = "blue" } }
		ask("draw", { one_of = { { key = "stock", label = "Draw a card" }, { key = "knock" } } })
		local move = p:ask({ name = "play", choices = public.hand, next = function() return { one_of = { { key = "keep" }, { key = "discard" } } } end })
		room:log("play: " .. move[1] .. " " .. move[2].key)
		ask("act", { one_of = { { key = "show", choices = { "2c" } }, { key = "rest" }, { key = "roll" } } })
		ask("take", { choices = public.dice, next = function() return { choices = { "Keep", "Sell" } } end })`))
	among := func() string { return strings.Join(browser.Eval[[]string](tab, choosable), ", ") }
	tab.Await("[data-ask=draw]", "")
	equal(t, "what can be tapped to draw", among(), "Draw a card")
	tab.Click(in("Stock"), "")
	got(t, tab, "draw", "stock")

	tab.Await(in("Hand"), "")
	tab.Drag(in("Hand"), `[aria-label=Discards] .slot`)
	got(t, tab, "play", "2c discard")

	tab.Await("[data-ask=act]", "")
	equal(t, "what can be tapped beside a card that cannot be shown", among(), "2 of clubs, Roll")
	tab.Click(in("Dice"), "")
	got(t, tab, "act", "roll")

	tab.Click("[data-movable]", "Die: 4")
	equal(t, "the name of the held die", tab.Read(".trail", "textContent"), "4")
}

func TestRepeatsOfAnyLengthLineUpAndOnlyTheViewersTakeTaps(t *testing.T) {
	tab := playRules(t, script(`
		{ type = "row", each = 4, widgets = { { type = "cards", path = "public.tiles", columns = 2, size = "small" } } },
		{ type = "tabs", each = "public.boards", widgets = {
			{ type = "column", label = "{key:name}", each = "it", align = "right", asks = { "row" }, widgets = {
				{ type = "cards", path = "it.tiles", slots = "it.size", size = "small" } } } } }`,
		`public.tiles, public.boards = { 1, 2, 3, 4 }, {}
		for _, each in ipairs(room.players) do public.boards[each] = { { size = 1, tiles = {} }, { size = 3, tiles = { 7 } } } end
		ask("row", { choices = { 1, 2 } })`))
	tab.Await("[data-ask=row]", "")
	tab.Show(browser.SmallPhone, false)
	const rows = ".tabpanel:not([hidden]) .repeat"
	equal(t, "the lines that the cards in columns take", distinct(tab, ".cards.columns", "top"), 1)
	equal(t, "the empty places", browser.Eval[int](tab, `document.querySelectorAll("`+rows+` .slot").length`), 3)
	equal(t, "the left edges of the rows", distinct(tab, rows, "left"), 2)
	equal(t, "their right edges", distinct(tab, rows, "right"), 1)
	equal(t, "what can be tapped, on all tabs", strings.Join(browser.Eval[[]string](tab, choosable), " "), "1 2")
	tab.Click(rows+" > .target", "2")
	got(t, tab, "row", "2")
}

func TestLinesAndAGridInARowDoNotWrapWhereTheyFit(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
		faces = { tile = { layers = { { text = "{it}" } } } },
		areas = { wide = { "lines sheet" } },
		widgets = {
			{ type = "column", area = "lines", each = 2, asks = { "wait" }, widgets = {
				{ type = "cards", path = "public.five", face = "tile", size = "small" }, { type = "cards", path = "public.five", face = "tile", size = "small" } } },
			{ type = "row", area = "sheet", widgets = { { type = "text", text = "Wall" }, { type = "grid", path = "public.wall", face = "tile", names = { columns = { "a" }, rows = { 1, 2 } } } } },
		},
	}, play = function(room)
		room.public.five, room.public.wall = { 1, 2, 3, 4, 5 }, { { 1 }, { 2 } }
		room.players[1]:ask({ name = "wait", timeout = false, choices = { 1, 2, "a1" } })
	end }`)
	tab.Await("[data-ask=wait]", "")
	tab.Show(browser.Desktop, false)
	equal(t, "the lines of cards", distinct(tab, ".card", "top"), 2)
	equal(t, "the grid standing beside the text", boxOf(tab, ".board").Left > boxOf(tab, ".words").Right, true)
	equal(t, "the tones of the ring on a tile that can be chosen, which may have any colour",
		browser.Eval[int](tab, `getComputedStyle(document.querySelector(".cell[data-hint]"), "::after").boxShadow.split("inset").length - 1`), 2)
}

func TestAPlayerFindsTheirNameTheirTabAndEverySuit(t *testing.T) {
	tab := playRules(t, `return { players = 4, layout = {
		faces = { card = { w = 60, h = 84, layers = {
			{ text = "{it.rank}", x = 2, y = 2, w = 20, h = 20 },
			{ image = "{it.suit}.svg", x = 4, y = 26, w = 18, h = 18 },
			{ image = "{it.suit}.svg", x = 20, y = 44, w = 38, h = 38, detail = true },
			{ image = "{it.suit}.svg", x = 20, y = 44, w = 38, h = 38 },
		} } },
		widgets = {
			{ type = "seats", arrange = "row" },
			{ type = "tabs", each = "public.order", widgets = { { type = "list", label = "{it:name}", path = "it" } } },
			{ type = "cards", path = "public.hand", face = "card", spread = "fan", size = "large", asks = { "wait" } },
		},
	}, play = function(room)
		room.public.order, room.public.hand = { 3, 2, 1, 4 }, {}
		for n = 1, 18 do room.public.hand[n] = { rank = n, suit = "dot" } end
		room.players[1]:ask({ name = "wait", timeout = false, choices = room.public.hand })
	end }`, "assets/dot.svg", dot)
	tab.Await("[data-ask=wait]", "")
	equal(t, "the open tab", tab.Await("[role=tab][aria-selected=true]", ""), "Ann")
	if mark := boxOf(tab, "[data-me] .you"); mark.Width < 20 {
		t.Errorf("with room for it, the mark is at %+v", mark)
	}

	tab.Show(browser.Size{Width: 320, Height: 640}, false)
	equal(t, "whether the viewer's name is cut", browser.Eval[bool](tab, `((name) => name.scrollWidth > name.clientWidth)(document.querySelector("[data-me] .name"))`), false)
	equal(t, "whether art has a lens", tab.Has(".lens", ""), false)
	equal(t, "whether the fan has several rows", distinct(tab, ".card", "top") > 1, true)
	equal(t, "the suits that lie under a later card", browser.Eval[int](tab, `[...document.querySelectorAll(".card")].filter((card) => {
		const { x, y, width, height } = card.querySelector(".layer-image").getBoundingClientRect();
		return !card.contains(document.elementFromPoint(x + width / 2, y + height * 0.9));
	}).length`), 0)
}
