package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/moonhall/moonhall/internal/browser"
)

// script is a game for four whose play has p, public, and ask, which logs what it gets.
func script(widgets, play string) string {
	return `return { players = 4, layout = { widgets = { ` + widgets + ` } }, play = function(room)
	  local p, public = room.players[1], room.public
	  local function ask(name, spec)
	    spec.name, spec.timeout = name, false
	    local value = p:ask(spec)
	    local words = type(value) == "table" and (value.key and { value.key, value.value } or value) or { value }
	    local line = name .. ":"
	    for _, word in ipairs(words) do line = line .. " " .. tostring(word) end
	    room:log(line)
	    return value
	  end
	  ` + play + `
	  room:wait("ever")
	end }`
}

func got(t *testing.T, tab *browser.Tab, name, want string) {
	t.Helper()
	equal(t, "the answer", strings.TrimSpace(tab.Await(".log p, .latest span", name+":")), name+": "+want)
}

const handAndMarket = `{ type = "cards", label = "Hand", path = "public.hand", asks = { "act" } },
	{ type = "cards", label = "Market", path = "public.market", asks = { "act" } }`

func TestATapThatCouldMeanTwoThingsAsksWhich(t *testing.T) {
	tab := playRules(t, script(handAndMarket, `public.hand, public.market = { "Silver", "Smithy" }, { "Silver", "Gold" }
		ask("act", { one_of = { { key = "play", choices = public.hand }, { key = "trash", choices = public.hand } } })
		ask("act", { prompt = "Again", one_of = { { key = "keep", choices = { "Silver" } } } })`))
	tab.Click(in("Hand"), "Smithy")
	equal(t, "the menu", tab.Read(".popup", "textContent"), "Play: SmithyTrash: Smithy")
	tab.Keys(kb.Escape)
	tab.AwaitGone(".popup", "")
	equal(t, "whether the market takes taps", tab.Has(in("Market"), ""), false)
	tab.Click(in("Hand"), "Silver")
	tab.Click(".popup button", "Trash")
	got(t, tab, "act", "trash Silver")

	tab.Await(".ask", "Again")
	tab.Click(in("Market"), "Silver")
	tab.Click(".popup button", "Keep: Silver")
	tab.Await(".log p", "act: keep Silver")
}

func TestPicksShowTheirOrder(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `ask("seats", { choices = room.players, pick = { min = 2, max = 2 } })
		ask("words", { choices = { "a", "b", "c" }, pick = { min = 2 } })`))
	for _, name := range []string{"Bot 1", "Bot 3", "Bot 1", "Bot 2"} {
		tab.Click(".seat .target", name)
	}
	equal(t, "the numbers of seats 3 and 4", tab.Await(`[data-seat="3"] .order`, "")+tab.Await(`[data-seat="4"] .order`, ""), "21")
	equal(t, "whether a screen reader hears the number", tab.Has(`[data-seat="3"] .target[aria-label$=", 2"]`, ""), true)
	tab.Inspect("pick-order")
	tab.Press("Confirm (2)")
	got(t, tab, "seats", "Bot 3 Bot 2")
	tab.Click(".choices button", "c")
	tab.Click(".choices button", "a")
	equal(t, "the buttons", tab.Read(".choices", "textContent"), "a2bc1")
}

func TestADoubleTapAnswersOnce(t *testing.T) {
	tab := playRules(t, script(handAndMarket, `public.hand = { "Bolt" }
		room:on("resign", { confirm = "Resign now?" }, function() room:finish({ reason = "resigned" }) end)
		for round = 1, 2 do ask("act", { prompt = "Card " .. round, choices = public.hand }) end
		for round = 1, 3 do ask("bet", { prompt = "Bet " .. round, one_of = { { key = "check" } } }) end`))
	const gap = 180 * time.Millisecond
	tab.DoubleClick(in("Hand"), "Bolt", gap, func() { tab.Await(".ask", "Card 2") })
	equal(t, "whether the second card is being cast", tab.Has(".answer[aria-busy=true]", "") || !tab.Has(".ask", "Card 2"), false)
	tab.Click(in("Hand"), "Bolt")
	tab.Await(".ask", "Bet 1")
	tab.DoubleClick(".ask button", "Check", gap, func() { tab.Await(".ask", "Bet 2") })
	equal(t, "whether the next bet is being checked", tab.Has(".answer[aria-busy=true]", "") || !tab.Has(".ask", "Bet 2"), false)

	tab.DoubleClick(".actions button", "Resign", gap, func() { tab.Await("[role=alertdialog]", "Resign now?") })
	tab.Inspect("confirm")
	tab.Press("Cancel")
	tab.AwaitGone("[role=alertdialog]", "")
	tab.Press("Check")
	tab.Await(".ask", "Bet 3")
	tab.Press("Resign")
	tab.Press("Confirm")
	tab.Await(".outcome", "Resigned")
}

func TestColoursAndWords(t *testing.T) {
	tab := playRules(t, script(`{ type = "grid", path = "public.board" },
		{ type = "cards", path = "public.cards", columns = 5, face = { title = "{card.word}", kind = "{card.kind}", color = "{card.owner}" } }`,
		`public.board, public.cards = { { { tile = "road", turn = 90, meeple = 1 }, 0 }, { "WASHINGTON", 0 } }, {}
		for i, word in ipairs({ "red", "blue", "Loch Ness", "MAMMOTH", "Shakespeare", "WWWWWWWW", "四面楚歌" }) do
		  public.cards[i] = { word = word, kind = word, owner = i == 3 and room.players[2] or nil }
		end`))
	tab.Await(".card", "red")
	for card, color := range map[int]string{1: "rgb(201, 44, 58)", 2: "rgb(36, 96, 201)", 3: "rgb(36, 96, 201)"} {
		face := fmt.Sprintf(`getComputedStyle(document.querySelector(".card:nth-child(%d) .face")).backgroundColor`, card)
		equal(t, face, browser.Eval[string](tab, face), color)
	}
	tab.Inspect("colours")
	tab.Show(browser.Phone, false)
	equal(t, "the cards in the first row", browser.Eval[int](tab,
		`((cards) => cards.filter((card) => card.offsetTop === cards[0].offsetTop).length)([...document.querySelectorAll(".card")])`), 5)
	equal(t, "the words that are broken or cut", browser.Eval[string](tab, `[...document.querySelectorAll(".card b, .token b")].flatMap((element) =>
		[...element.textContent.matchAll(/[a-z]+/gi)].filter(({ 0: word, index }) => {
			const range = new Range(), box = element.closest(".face").getBoundingClientRect();
			range.setStart(element.firstChild, index), range.setEnd(element.firstChild, index + word.length);
			const [line, more] = range.getClientRects();
			return more || line.left < box.left || line.right > box.right || line.top < box.top || line.bottom > box.bottom;
		})).join()`), "")
	equal(t, "whether a cell's word has 11 px", browser.Eval[bool](tab,
		fmt.Sprintf(`parseFloat(getComputedStyle(document.querySelector('%s .token')).fontSize) >= 11`, cell(1, 2))), true)
}

const movingPieces = `public.board, public.hand, public.market = { { "K", 0, 0 }, { 0, "R", 0 }, { 0, 0, "x" } }, { "Bolt", "Mend" }, {}
	local function place(name) return public.board[4 - name:sub(2)], name:byte() - 96 end
	local at = { K = "a3", R = "b2" }
	for turn = 1, 5 do
	  local move = ask("move" .. turn, { choices = { at.K, at.R }, next = function(from)
	    local free = {}
	    for _, name in ipairs({ "a1", "a2", "a3", "b1", "b3", "c1" }) do if name ~= at.K and name ~= at.R then free[#free + 1] = name end end
	    return { choices = free }
	  end })
	  local row, x = place(move[1])
	  local onto, to = place(move[2])
	  at[row[x]], onto[to], row[x], public.last = move[2], row[x], 0, move
	end
	ask("act", { choices = public.hand, next = function() return { choices = room.players } end })
	public.market[1] = table.remove(public.hand, 1)`

// recordGlides keeps, for each thing that glides, how far from its place it began.
const recordGlides = `window.glides = {}, Element.prototype.animate = ((animate) => function (...args) {
	const animation = animate.apply(this, args), { m41, m42 } = new DOMMatrix(getComputedStyle(this).transform);
	glides[this.querySelector("b, .token").textContent] = Math.sign(Math.round(m41 / 9)) + 0 + "," + (Math.sign(Math.round(m42 / 9)) + 0);
	return animation;
})(Element.prototype.animate), true`

func TestPiecesMoveByMouseFingerAndKeyboard(t *testing.T) {
	tab := playRules(t, script(`{ type = "grid", path = "public.board", style = "checks", coordinates = true, last = "public.last" },`+handAndMarket, movingPieces))
	tab.Await(".ask", "Move1")
	browser.Eval[bool](tab, recordGlides)
	tab.Drag(named("a3"), named("c2"))
	tab.Await(named("a3")+"[aria-selected=true]", "")
	looks := browser.Eval[int](tab, `new Set(["a3", "a1", "c1", "b2"].map((name) => ["::before", "::after"].map((layer) =>
		getComputedStyle(document.querySelector("[data-name=" + name + "]"), layer).background).join())).size`)
	equal(t, "the looks among the chosen piece, a free square, a capture and another piece", looks, 4)
	tab.Inspect("piece-chosen")
	tab.Drag(named("b2"), named("c1"))
	got(t, tab, "move1", "b2 c1")
	tab.Await(named("b2")+"[data-last=from]", "")

	tab.Await(".ask", "Move2")
	tab.Swipe(named("a3"), named("a1"))
	got(t, tab, "move2", "a3 a1")

	tab.Await(".ask", "Move3")
	tab.Type(`.cell[tabindex="0"]`, "\r"+kb.Escape+kb.ArrowRight+kb.ArrowRight+"\r"+kb.ArrowLeft+"\r")
	got(t, tab, "move3", "c1 b1")

	tab.Await(".ask", "Move4")
	tab.Click(named("b1"), "")
	tab.Click(named("c3"), "")
	tab.AwaitGone("[aria-selected=true]", "")
	tab.Tap(named("a1"), "")
	tab.Tap(named("a2"), "")
	got(t, tab, "move4", "a1 a2")
	equal(t, "the glides under reduced motion", browser.Eval[string](tab, "JSON.stringify(glides)"), "{}")

	tab.AllowMotion()
	tab.Await(".ask", "Move5")
	tab.Click(named("b1"), "")
	tab.Click(named("a3"), "")
	got(t, tab, "move5", "b1 a3")
	equal(t, "where the rook glides from", browser.Eval[string](tab, "glides.R"), "1,1")

	tab.Drag(in("Hand"), `[data-seat="2"] .plate`)
	got(t, tab, "act", "Bolt Bot 1")
	equal(t, "whether the card glides down from the seat to the market", browser.Eval[bool](tab, `glides.Bolt.endsWith(",-1")`), true)
	tab.AwaitGone(".floating, [data-lifted]", "")
}

func TestWordsAtNeighbouringSeatsDoNotCoverEachOther(t *testing.T) {
	tab := playRules(t, script(handAndMarket, `public.hand = { "Bolt" }
		while true do
		  ask("act", { choices = public.hand })
		  for seat = 2, 4 do room:log("{who} builds a long road.", { who = room.players[seat] }) end
		end`))
	tab.Await(in("Hand"), "Bolt")
	tab.Show(browser.Phone, false)
	tab.Click(in("Hand"), "Bolt")
	equal(t, "whether two of them overlap", browser.Eval[bool](tab, `(async () => {
		while (document.querySelectorAll(".bubble").length < 2) await new Promise(requestAnimationFrame);
		await new Promise(requestAnimationFrame);
		const boxes = [...document.querySelectorAll(".bubble")].map((bubble) => bubble.getBoundingClientRect());
		return boxes.some((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
	})()`), false)
}

func TestAMarketShowsEachNameAndTellsKindsApart(t *testing.T) {
	tab := playRules(t, script(`{ type = "row", label = "Market", widgets = { { type = "cards", path = "public.market", columns = 5, asks = { "buy" },
		face = { title = "{card.name}", text = "Draw a card.", corner = "3", count = "12", kind = "{card.kind}" } } } }`, `public.market = {}
		for n, kind in ipairs({ "coin", "hand", "land", "curse", "guild" }) do public.market[n] = { name = "Shilling", kind = kind } end
		ask("buy", { choices = public.market })`))
	tab.Await(".card .target", "")
	tab.Inspect("market")
	for _, size := range []browser.Size{browser.Phone, browser.Desktop} {
		tab.Show(size, false)
		equal(t, "whether a count touches another part of its card", browser.Eval[bool](tab, `[...document.querySelectorAll(".card")].some((card) => {
			const [count, ...others] = [".count b", ".layer-text:not(.count, .corner) b", ".lens", ".corner b"].map((part) => card.querySelector(part).getBoundingClientRect());
			return others.some((box) => box.left < count.right && count.left < box.right && box.top < count.bottom && count.top < box.bottom);
		})`), false)
	}
	tab.Await(".rules", "Draw a card.")
	equal(t, "the hues of five kinds", browser.Eval[int](tab, `new Set([...document.querySelectorAll(".card .face")].map(({ style }) => style.getPropertyValue("--hue"))).size`), 5)
}

func TestALongPressOpensACardAndDoesNotPlayIt(t *testing.T) {
	tab := playRules(t, script(`{ type = "cards", path = "public.hand", asks = { "act" } }`, `public.hand = { { name = "Bolt", text = "Deal 3." }, { name = "Ward" } }
		room:log("played " .. p:ask({ name = "act", choices = public.hand, timeout = false }).name)`))
	tab.Show(browser.Phone, false)
	x, y := tab.Point(".target", "Bolt")
	tab.Touch(browser.Down, [2]float64{x, y})
	tab.Await(".reading", "Deal 3.")
	tab.Touch(browser.Up)
	tab.Tap(".reading button", "Close")
	tab.Tap(".target", "Ward")
	tab.Await(".latest", "played Ward")
}
