package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func item(id string) string { return fmt.Sprintf(`.item[data-id=%q]`, id) }

func widthOf(tab *browser.Tab, selector string) float64 {
	return browser.Eval[float64](tab, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().width`, selector))
}

func middleOf(tab *browser.Tab, selector string) [2]float64 {
	return browser.Eval[[2]float64](tab, fmt.Sprintf(`(({ x, y, width, height }) => [x + width / 2, y + height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector))
}

const hexMap = `local lands = { { "#2f7d43", "tree" }, { "#e3b93c", "wheat" }, { "#8cc152", "sheep" }, { "#bd6236", "brick" }, { "#8a90a0", "mountain" } }
	public.land, public.pieces, public.dice = {}, {}, { 3, 5 }
	for r = -2, 2 do
	  for q = math.max(-2, -2 - r), math.min(2, 2 - r) do
	    local land = lands[(q * 2 + r * 3 + q * r) % 5 + 1]
	    table.insert(public.land, { id = q .. "," .. r, shape = "hex", x = q + r / 2, y = r * 0.866, color = land[1], icon = land[2], edge = "tan", text = #public.land % 11 + 2 })
	  end
	end
	public.raider = { id = "raider", shape = "pawn", x = 0.25, y = 0, w = 0.4, color = "black", label = "Raider" }
	public.pieces = {
	  { shape = "line", x = 0.5, y = -0.29, x2 = 0.5, y2 = 0.29, color = 2 }, { shape = "city", x = 0.5, y = 0.29, w = 0.36, color = 2 },
	  { shape = "line", x = -1, y = -0.58, x2 = -0.5, y2 = -0.29, color = 3 }, { shape = "house", x = -1, y = -0.58, w = 0.28, color = 3 },
	}`

const hexWidgets = `{ type = "board", color = "#2d6f9e", path = { "public.land", "public.pieces", "public.raider" } }, { type = "dice", path = "public.dice", roll = "public.rolls" }`

func TestGhostsAndPiecesOnABoard(t *testing.T) {
	tab := playRules(t, script(hexWidgets, hexMap+`
		local sites = {}
		for n, x in ipairs({ -1, 0, 1 }) do sites[n] = { id = "site" .. n, shape = "house", x = x, y = 1.15, w = 0.28, color = p } end
		for n, site in ipairs(sites) do site.label = "House " .. n end
		local house = p:ask({ name = "build", one_of = { { key = "build", choices = sites }, { key = "end", label = "End turn" } } }).value
		table.insert(public.pieces, house)
		room:log("build: " .. house.id)
		for turn = 1, 3 do
		  local move = ask("raid" .. turn, { choices = { "raider" }, next = function() return { choices = { "1,0", "-2,0", "0,-2" } } end })
		  for _, hex in ipairs(public.land) do
		    if hex.id == move[2] then public.raider.x, public.raider.y, public.rolls = hex.x + 0.25, hex.y, turn end
		  end
		end`))
	tab.Await(item("site2")+"[data-ghost]", "")
	tab.Inspect("hexes")
	tab.Show(browser.Phone, false)
	x, y := tab.Point(item("site3"), "")
	tab.TapAt(x+14, y-20)
	tab.Await(item("site3")+"[data-aim]", "")
	equal(t, "whether a near tap has built", tab.Has(".latest, .log", ""), false)
	tab.Await(".dock .hint", "Build: House 3")
	equal(t, "whether the turn can be ended over a tapped piece", tab.Has("button", "End turn"), false)
	tab.Tap(".dock button", "Cancel")
	tab.AwaitGone("[data-aim]", "")
	tab.Await("button", "End turn")
	tab.Tap(item("site2"), "")
	tab.Tap(".dock button", "Confirm: House 2")
	got(t, tab, "build", "site2")
	equal(t, "whether the house is still a ghost", tab.Has(item("site2")+"[data-ghost]", ""), false)

	tab.Show(browser.Desktop, false)
	tab.Click(item("raider")+"[data-spot]", "")
	tab.Inspect("hexes-raid")
	tab.Press("Back")
	tab.AwaitGone("[data-spot=aimed]", "")
	tab.Type(".map svg", " \r")
	tab.Await("[data-spot=aimed]", "")
	tab.Keys(kb.ArrowLeft + "\r")
	got(t, tab, "raid1", "raider -2,0")

	tab.Await(".ask", "Raid2")
	x, y = tab.Point(item("raider"), "")
	to := middleOf(tab, item("1,0"))
	tab.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft), chromedp.MouseEvent(chromedp.MouseMoved, to[0], to[1], chromedp.ButtonLeft))
	tab.Await(".floating svg", "")
	tab.Do(chromedp.MouseEvent(chromedp.MouseReleased, to[0], to[1], chromedp.ButtonLeft))
	got(t, tab, "raid2", "raider 1,0")

	tab.Await(".ask", "Raid3")
	tab.AllowMotion()
	browser.Eval[bool](tab, `window.moved = new Set(), addEventListener("animationstart", ({ animationName }) => moved.add(animationName)),
		SVGElement.prototype.animate = function () { moved.add(this.dataset.id); }, window.die = document.querySelector(".pips"), true`)
	tab.Click(item("raider"), "")
	tab.Click(item("0,-2")+"[data-spot]", "")
	got(t, tab, "raid3", "raider 0,-2")
	equal(t, "whether the raider glides, and equal dice roll again", browser.Eval[bool](tab,
		`moved.has("raider") && !die.isConnected && getComputedStyle(document.querySelector(".pips")).animationName === "rolled"`), true)
}

func TestABoardPansAndZooms(t *testing.T) {
	tab := playRules(t, script(hexWidgets, hexMap+` ask("land", { choices = { "0,0" } })`))
	hex := item("0,0")
	x, y := tab.Point(hex+"[data-spot]", "")
	whole := widthOf(tab, hex)
	zoom := func(after string, want int) {
		t.Helper()
		browser.Eval[bool](tab, `new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(() => painted(true))))`)
		equal(t, "the zoom in tenths after "+after, int(10*widthOf(tab, hex)/whole+0.5), want)
	}
	tab.Do(chromedp.MouseEvent(chromedp.MouseWheel, x, y, func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 0.001, -300 }))
	tab.Await("[data-zoomed]", "")
	zoom("the wheel", 20)
	tab.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, x+50, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, x+50, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	equal(t, "how far a drag pans", int(middleOf(tab, hex)[0]-x+0.5), 50)
	tab.Type(".map svg", "0+")
	zoom("the keys", 16)
	tab.Keys("0")
	tab.Touch(browser.Down, [2]float64{x - 30, y}, [2]float64{x + 30, y})
	tab.Touch(browser.Moved, [2]float64{x - 90, y}, [2]float64{x + 90, y})
	tab.Touch(browser.Up)
	zoom("a pinch", 30)
	equal(t, "whether a gesture has answered", tab.Has(".log", ""), false)
	tab.Click(hex, "")
	got(t, tab, "land", "0,0")
}

const tilePicture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0h10v10H0z" fill="#7ab648"/><path d="M5 10V5h5" stroke="#eee" fill="none"/></svg>`

func TestATileIsTurnedAndLaidOnAGrowingMap(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", path = "public.tiles" }`, `public.tiles = { { id = "first", image = "bend.svg", x = 0, y = 0 } }
		local move = p:ask({ name = "lay", choices = { { id = "east", x = 1, y = 0 }, { id = "north", x = 0, y = -1 } }, next = function(at)
		  local turns = {}
		  for n = 1, 3 do turns[n] = { image = "bend.svg", x = at.x, y = at.y, turn = 90 * n, label = "Turned " .. 90 * n } end
		  return { choices = turns, next = function() return { one_of = {
		    { key = "follower", choices = { { id = "follower", shape = "meeple", x = at.x, y = at.y, w = 0.4, color = p } } }, { key = "none" },
		  } } end }
		end })
		for x = 2, 12 do table.insert(public.tiles, { id = x, image = "bend.svg", x = x, y = 0 }) end
		room:log(("lay: %s %d %s"):format(move[1].id, move[2].turn, move[3].key))`), "assets/bend.svg", tilePicture)
	tab.Click(item("north"), "")
	tab.Await("[data-aim]", "Turned 90")
	tab.Click(item("east"), "")
	tab.Click("[data-aim]", "Turned 90")
	tab.Click(".aiming button", "Turn")
	tab.Await("[data-aim]", "Turned 270")
	tab.Await(".ask", "Choose how it lies")
	tab.Inspect("tile-turned")
	tab.Press("Continue")
	tab.Await("[data-ghost][aria-pressed=true]", "Turned 270")
	tab.Press("Back")
	tab.Await("[data-aim]", "Turned 270")
	tab.Press("Continue")
	tab.Click(item("follower"), "")
	got(t, tab, "lay", "east 270 follower")
	tab.Await(item("12"), "")
	equal(t, "whether the grown map is all in view", browser.Eval[bool](tab, `((map) => [...document.querySelectorAll(".item")].map((item) => item.getBoundingClientRect())
		.every(({ left, right }) => left >= map.left && right <= map.right))(document.querySelector(".map").getBoundingClientRect())`), true)
}

func TestABoardClosesInOnTheSmallPlacesOfAMoveAndBacksOutAfterIt(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", path = "public.tiles" }`, `public.tiles = {}
		for n = 0, 399 do public.tiles[n + 1] = { id = n, x = n % 20, y = math.floor(n / 20), color = "green" } end
		ask("mark", { choices = { 21 }, next = function() return { choices = {
		  { id = "west", shape = "meeple", x = 0.75, y = 1, w = 0.4, color = p }, { id = "east", shape = "meeple", x = 1.25, y = 1, w = 0.4, color = p },
		} } end })`))
	tab.Show(browser.Phone, false)
	tab.Tap(item("21")+"[data-spot]", "")
	tab.Await(".map svg[data-zoomed] "+item("east"), "")
	if width := widthOf(tab, item("east")); width < 32 {
		t.Errorf("a marker is %.0f pixels wide", width)
	}
	tab.Press("Back")
	tab.AwaitGone(".map svg[data-zoomed]", "")
	tab.Tap(item("21")+"[data-spot]", "")
	tab.Tap(item("east"), "")
	tab.Await(".latest, .log", "mark:")
	tab.AwaitGone(".map svg[data-zoomed]", "")
}

func TestAPictureGivesABoardItsUnitsAndABundleIsCounted(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", image = "bend.svg", items = { { id = "half", x = 5, y = 5, w = 5, shape = "circle", color = "red" } } }`,
		`local function goods(most)
		  local fields = {}
		  for n, key in ipairs({ "wood", "brick", "wool", "grain", "ore" }) do fields[n] = { key = key, number = { min = 0, max = most } } end
		  return fields
		end
		local offer = p:ask({ name = "trade", fields = { { key = "give", fields = goods(2) }, { key = "get", fields = goods(9) } } })
		room:log(("trade: %d %d %d"):format(offer.give.wool, offer.get.ore, offer.get.wood))`), "assets/bend.svg", tilePicture)
	tab.Await(".map > svg > image", "")
	equal(t, "the item's share of the picture, in percent", int(100*widthOf(tab, item("half"))/widthOf(tab, ".map > svg > image")), 50)
	tab.DoubleClick("[data-key=give] button", "More Wool", 0, func() {})
	tab.Await("[data-key=give] button:disabled", "More Wool")
	tab.Type("[data-key=get] [data-key=ore] input", "5")
	tab.Click("[data-key=get] button", "Less Ore")
	tab.Inspect("bundle")
	tab.Press("Confirm")
	got(t, tab, "trade", "2 4 0")
}

// nextMove ends once the pawn has moved and the frame that shows it has been drawn.
const nextMove = `new Promise((drawn) => new MutationObserver((_, observer) => {
	observer.disconnect();
	requestAnimationFrame(() => setTimeout(() => drawn(true)));
}).observe(window.pawn ??= document.querySelector("[data-id=pawn]"), { attributes: true }))`

// timeMoves reports on the moves of a game whose pawn moves at each step.
func timeMoves(b *testing.B, rules string) {
	tab := enter(browser.StartWhole(b).Tab(halltest.Embed(b, halltest.Games(b, map[string]string{"test/game.lua": rules}), nil).URL), "Ann")
	tab.Press("Play bots")
	tab.Await(item("pawn"), "")
	browser.Eval[bool](tab, nextMove)
	browser.Eval[bool](tab, nextMove)
	before := tab.ThreadTimes()
	for b.Loop() {
		browser.Eval[bool](tab, nextMove)
	}
	for kind, total := range tab.ThreadTimes() {
		b.ReportMetric((total-before[kind])/float64(b.N), kind+"-ms/move")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkAMoveOnABoard gives the processor time of the page's thread from a step's
// arrival to its frame, which a busy machine blurs less than it does a clock.
func BenchmarkAMoveOnABoard(b *testing.B) {
	for _, count := range []int{200, 2000, 20_000} {
		b.Run(fmt.Sprint(count, " items"), func(b *testing.B) {
			rules := script(`{ type = "board", path = "public.items" }`, fmt.Sprintf(`local count = %d
				local side = math.ceil(count ^ 0.5)
				public.items = {}
				for n = 1, count - 1 do public.items[n] = { id = n, shape = "hex", x = n %% side, y = math.floor(n / side), color = n %% 4 + 1 } end
				public.items[count] = { id = "pawn", shape = "pawn", x = 0, y = 0, color = p }
				for n = 1, math.huge do
				  room:delay(1 + count / 10000)
				  public.items[count].x = n %% side
				end`, count))
			timeMoves(b, rules)
		})
	}
}

func TestABoardStillFitsAndZoomsWhenThePlayerActsForAnotherSeat(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", path = "public.tiles" }`, `public.tiles = { { id = "first", x = 0, y = 0 } }
		ask("own", { choices = { "first" } })
		p:control(room.players[2])
		table.insert(public.tiles, { id = "far", x = 40, y = 0 })
		room.players[2]:ask({ name = "other", choices = { "far" }, timeout = false })`))
	tab.Click(item("first")+"[data-spot]", "")
	tab.Await(item("far")+"[data-spot]", "")
	tab.Press("Zoom in")
	tab.Await(".map svg[data-zoomed]", "")
}
