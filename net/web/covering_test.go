package web_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

// overlaps says whether a visible element of one selector lies on one of another.
func overlaps(tab *browser.Tab, one, other string) bool {
	return browser.Eval[bool](tab, fmt.Sprintf(`((boxes) => boxes(%q).some((a) => boxes(%q).some((b) =>
		a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)))((selector) =>
		[...document.querySelectorAll(selector)].filter((element) => getComputedStyle(element).visibility === "visible").map((element) => element.getBoundingClientRect()))`, one, other))
}

func TestWhatIsToldHidesNoNumbersAndComesInWholeLines(t *testing.T) {
	tab := playRules(t, `return { players = 2, play = function(room)
	  local p, bot = unpack(room.players)
	  room.public.life = 20
	  room.public.relics = { "2h", "3h", "4h", "5h", "6h", "7h", "8h", "9h" }
	  p:ask({ name = "first", choices = { "Go" }, timeout = false })
	  for n = 1, 9 do room:log("The {n} of cups is turned.", { n = n }) end
	  room:log("{who} answers with a Counterspell!", { who = bot })
	  p:ask({ name = "second", choices = room.public.relics, timeout = false })
	end, layout = { areas = { tall = { "seats", "rest", "rest" }, wide = { "seats rest" } }, widgets = {
	  { type = "seats", area = "seats", arrange = "sides", each = { { type = "counter", label = "Life", path = "public.life" } },
	    front = { { type = "cards", when = "not $seat is $me", path = "public.relics", asks = { "second" } } } },
	  { type = "text", area = "rest", text = "A duel" },
	} } }`)
	tab.Show(tallPhone, false)
	tab.Press("Go")
	tab.Await("[data-ask=second]", "")
	equal(t, "how many bubbles there are", browser.Eval[int](tab, `document.querySelectorAll(".bubble").length`), 1)
	equal(t, "whether a bubble hides a counter", overlaps(tab, ".bubble", ".counter"), false)
	equal(t, "whether a short line is broken", browser.Eval[bool](tab, `[...document.querySelectorAll(".latest p > span")].slice(0, 9).some((line) =>
		line.getBoundingClientRect().height > 1.5 * parseFloat(getComputedStyle(line).lineHeight))`), false)
}

func TestWhatEndsAGameIsShownBeforeOlderNews(t *testing.T) {
	tab := playRules(t, `return { players = 2, play = function(room)
	  room.players[1]:ask({ name = "first", choices = { "Go" }, timeout = false })
	  room:send("cast", { card = "Spark" })
	  room:delay(0)
	  room:send("cast", { card = "Echo" })
	end, layout = { show = { cast = { seconds = 10, widgets = { { type = "text", text = "{event.card}" } } } } } }`)
	tab.Press("Go")
	tab.Await(".outcome", "")
	equal(t, "what is shown", tab.Await(".moment", ""), "Echo")
}

// Bots seldom split a pot, so the example's layout is given one.
func TestASplitPotFitsEveryScreen(t *testing.T) { splitPots(t, 9) }

func TestLongSplitPotsFitAtSmallerTables(t *testing.T) {
	needFull(t)
	splitPots(t, 2, 6)
}

func splitPots(t *testing.T, tables ...int) {
	layout, err := os.ReadFile("../../examples/holdem/layout.lua")
	if err != nil {
		t.Fatal(err)
	}
	for _, players := range tables {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			tab := playRules(t, fmt.Sprintf(`return { players = %d, layout = require("layout"), play = function(room)
			  local public, five = room.public, { "Ah", "Kh", "9c", "7c", "5s" }
			  public.phase, public.board, public.pot, public.seats = "Showdown", five, 0, {}
			  public.shown = { { who = { 1 }, five = "A♥ K♥ 9♣ 7♣ 5♠" }, { who = { 2 }, five = "A♥ K♥ 9♣ 7♣ 5♠" } }
			  for seat, p in ipairs(room.players) do
			    p.private.cards = { "As", "9d" }
			    public.seats[seat] = seat > 3 and { chips = 980, status = "Folds", out = true }
			      or { chips = 1020, cards = p.private.cards, status = "Two pair, kings and 7s, kicker 10", badges = { seat < 3 and "Wins 1000" or "Dealer" } }
			  end
			  room:log("Ann splits the pot of 2000, and takes 1000.")
			  room:wait("ever")
			end }`, players), "layout.lua", string(layout), "assets/cover.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
			tab.Await(".center", "Bot 1")
			tab.InspectTable(fmt.Sprint("split-pot-", players), false)
		})
	}
}
