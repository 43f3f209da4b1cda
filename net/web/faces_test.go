package web_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// iconic is a name, and a thing to type, that would draw an icon if it were the game's own text.
const iconic = ":wood:"

func icons(tab *browser.Tab, within string) int {
	return browser.Eval[int](tab, fmt.Sprintf(`document.querySelectorAll('%s img[data-icon=wood]').length`, within))
}

// distinct counts the different values that an edge or a size of some elements has.
func distinct(tab *browser.Tab, selector, measure string) int {
	return browser.Eval[int](tab, fmt.Sprintf(
		`new Set([...document.querySelectorAll('%s')].map((each) => Math.round(each.getBoundingClientRect().%s))).size`, selector, measure))
}

// unreadable lists the essential texts of faces that are under 11 pixels, leave their boxes, or lie under a later card or a lens.
const unreadable = `[...document.querySelectorAll(".scene span.layer-text:not(.detail)")].filter((layer) => {
	const range = new Range(), box = layer.getBoundingClientRect(), card = layer.closest(".card");
	range.selectNodeContents(layer.firstChild);
	const ink = range.getBoundingClientRect(), size = parseFloat(getComputedStyle(layer).fontSize), air = size / 4;
	const over = [card?.nextElementSibling, card?.querySelector(".lens")].filter(Boolean).map((each) => each.getBoundingClientRect());
	return size < 11 || ink.left < box.left - 1 || ink.right > box.right + 1 || ink.top + air < box.top || ink.bottom - air > box.bottom ||
		over.some((other) => other.left + 1 < ink.right && ink.left + 1 < other.right && other.top < ink.bottom - air && ink.top + air < other.bottom);
}).map((layer) => layer.textContent).join()`

func TestFacesAndIconsOnAPhone(t *testing.T) {
	t.Parallel()
	folder := map[string]string{}
	for _, name := range []string{"game.lua", "help.md", "assets/wood.svg", "assets/mill.svg"} {
		content, err := os.ReadFile("testdata/faces/" + name)
		if err != nil {
			t.Fatal(err)
		}
		folder["faces/"+name] = string(content)
	}
	tab := enter(browser.Start(t).Tab(halltest.Embed(t, halltest.Games(t, folder), nil).URL), iconic)
	tab.Press("Play bots")
	asked := func(name string) {
		t.Helper()
		tab.Await("[data-ask="+name+"]", "")
		tab.Show(browser.SmallPhone, false)
		equal(t, "what cannot be read at "+name, browser.Eval[string](tab, unreadable), "")
	}

	asked("buy")
	equal(t, "the icons in the prompt", icons(tab, ".ask h2"), 1)
	equal(t, "a text with a name and an icon", tab.Read(".words", "textContent"), iconic+" has ")
	equal(t, "the icons at the seats", icons(tab, ".seat"), 0)
	equal(t, "the rows of the market", distinct(tab, ".card", "top"), 1)
	equal(t, "the stars of the second card", browser.Eval[int](tab, `document.querySelectorAll(".card:nth-child(2) .layer-shape").length`), 2)
	equal(t, "a small card's details", browser.Eval[bool](tab, `document.querySelector(".card .detail").checkVisibility()`), false)
	tab.Tap(".lens", "Town Hall")
	tab.Await(".enlarged", "")
	equal(t, "a large card's details", browser.Eval[bool](tab, `document.querySelector(".enlarged .detail").checkVisibility()`), true)
	tab.Press("Close")
	tab.Click("button", "How to play")
	tab.Await(".help code", iconic)
	equal(t, "the icons in the help", icons(tab, ".help"), 1)
	tab.Keys("\x1b")
	tab.Tap(".target", "Town Hall, 1 wood 2 gem, Take 1 wood")

	asked("say")
	tab.Type(".ask input", iconic+"\r")
	asked("bid")
	equal(t, "the log", tab.Read(".latest", "textContent"), iconic+" says "+iconic+" ")
	equal(t, "the columns of bids", distinct(tab, ".choices .face", "left"), 5)
	equal(t, "the rows of a fan", distinct(tab, "[data-spread=fan] .card", "top"), 1)
	tab.Press("1NT")
	asked("call")
	equal(t, "the widths of many short choices", distinct(tab, ".choices button", "width"), 1)
	tab.Press("Pass")

	asked("play")
	if rows := distinct(tab, "[aria-label=Dummy] .card", "top"); rows > 2 {
		t.Errorf("the dummy lies in %d rows", rows)
	}
	tab.Tap(".target", "2 of hearts")

	asked("move")
	equal(t, "the counters that can be read on the whole map", browser.Eval[int](tab, `[...document.querySelectorAll(".item .face text")].filter((text) =>
		text.checkVisibility({ opacityProperty: true }) && parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a >= 10.95).length`), 4)
	tab.Tap("[data-id=unit4]", "")
	tab.Await(".enlarged", "4-4-6")
	tab.Press("Close")
	tab.Click("[data-id=unit1]", "1-4-6")

	asked("look")
	equal(t, "the icons on the dice", icons(tab, ".dice"), 3)
	equal(t, "the icons in the counter", icons(tab, ".counter"), 1)
	tab.Await("[data-spread=pile] .depth", "3")
	for opener, name := range map[string]string{"[data-spread=pile] .peek": "Mill", ".folded": "Built"} {
		tab.Tap(opener, name)
		tab.Tap(".reading .peek", "Quarry")
		tab.Await(".enlarged .detail", "Take 2")
		tab.Click(".reading .reading > button", "Close")
		tab.AwaitGone(".enlarged", "")
		tab.Click(".reading > button", "Close")
		tab.AwaitGone(".reading", "")
	}
	tab.Tap(".cell", "Farm, 1 gem, 2 wood")
	tab.Await(".enlarged .detail", "Floods")
}

func TestALongCornerCoversNothing(t *testing.T) {
	tab := playRules(t, script(`{ type = "cards", size = "small", path = "public.cards", face = { title = "{card.name}", corner = "{card.cost}", count = "{card.n}" } }`,
		`public.cards = { { name = "Town Hall", cost = "2🪵 2🪨 2🪙", n = 2 }, { name = "Keep", cost = "3 wood, 2 stone and 1 coin", n = 12 } }`))
	tab.Await(".card", "Town Hall")
	for _, size := range []browser.Size{browser.SmallPhone, browser.Desktop} {
		tab.Show(size, false)
		equal(t, "what cannot be read", browser.Eval[string](tab, unreadable), "")
		equal(t, "whether two texts of a card overlap", browser.Eval[bool](tab, `[...document.querySelectorAll(".card")].some((card) => {
			const boxes = [...card.querySelectorAll("b")].map((text) => text.getBoundingClientRect());
			return boxes.length !== 3 || boxes.some((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
		})`), false)
	}
}

// tenLayers is a game in which some things with faces of ten layers are in view, and each move does something to them.
func tenLayers(count int, widget, move string) string {
	rules := script(widget, `public.things, public.rows = {}, {}
		for n = 1, `+strconv.Itoa(count)+` do
		  public.things[n] = { id = n, face = "thing", x = (n - 1) % 20, y = math.floor((n - 1) / 20), a = n % 9, b = n % 7, color = n % 4 + 1 }
		  public.rows[public.things[n].y + 1] = public.rows[public.things[n].y + 1] or {}
		  table.insert(public.rows[public.things[n].y + 1], public.things[n])
		end
		for n = 1, math.huge do
		  room:delay(1)
		  public.move = n
		  `+move+`
		end`)
	return strings.Replace(rules, "layout = {", `layout = { icons = { wood = "wood.svg" }, faces = { thing = { color = "{it.color}", layers = {
		{ image = "wood.svg", x = 30, y = 30, w = 40, h = 40 }, { shape = "circle", color = "white", w = 45, h = 45 }, { text = "{it.a}", w = 45, h = 45 },
		{ shape = "rounded", color = "black", x = 55, h = 45 }, { text = "{it.b}", x = 55, h = 45 }, { shape = "star", color = "yellow", y = 60, w = 20 },
		{ text = ":wood:", x = 20, y = 55, w = 45 }, { shape = "hex", color = "tan", x = 70, y = 70 }, { shape = "square", color = "black", y = 48, h = 3 },
		{ text = "Number {it.id}", y = 85, detail = true } } } },`, 1)
}

// nextFrame ends once the number of the move has changed and the frame that shows it has been drawn.
const nextFrame = `new Promise((drawn) => new MutationObserver((_, observer) => {
	observer.disconnect();
	requestAnimationFrame(() => setTimeout(() => drawn(true)));
}).observe(document.querySelector(".words"), { characterData: true, subtree: true }))`

// BenchmarkAMoveAmongFaces gives the processor time of the page's thread from a step's arrival to its frame.
func BenchmarkAMoveAmongFaces(b *testing.B) {
	for _, count := range []int{20, 200} {
		b.Run(strconv.Itoa(count), func(b *testing.B) { timeMovesAmongFaces(b, count) })
	}
}

func timeMovesAmongFaces(b *testing.B, count int) {
	for _, widget := range [][2]string{
		{"cards", `{ type = "cards", path = "public.things", face = "thing", size = "small", columns = 20 }`},
		{"cells", `{ type = "grid", path = "public.rows", face = "thing" }`},
		{"items", `{ type = "board", path = "public.things" }`},
	} {
		for _, move := range [][2]string{
			{"one changes", `local thing = public.things[n % #public.things + 1]; thing.a = (thing.a + 1) % 9`},
			{"all change", `for _, thing in ipairs(public.things) do thing.a = (thing.a + 1) % 9 end`},
		} {
			b.Run(widget[0]+", "+move[0], func(b *testing.B) {
				games := halltest.Games(b, map[string]string{
					"test/game.lua":        tenLayers(count, `{ type = "text", text = "Move {public.move}" }, `+widget[1], move[1]),
					"test/assets/wood.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="brown"/></svg>`,
				})
				tab := enter(browser.StartWhole(b).Tab(halltest.Embed(b, games, nil).URL), "Ann")
				tab.Press("Play bots")
				tab.Await(".words", "Move")
				tab.Show(browser.Size{Width: 1920, Height: 1080}, false)
				browser.Eval[bool](tab, nextFrame)
				if inView := browser.Eval[int](tab, `[...document.querySelectorAll(".face")].map((face) => face.getBoundingClientRect()).filter((box) =>
					box.width > 0 && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.closest(".card, .cell, .map")).length`); inView != count {
					b.Fatalf("%d faces are in view", inView)
				}
				before := tab.ThreadTimes()
				for b.Loop() {
					browser.Eval[bool](tab, nextFrame)
				}
				for kind, total := range tab.ThreadTimes() {
					b.ReportMetric((total-before[kind])/float64(b.N), kind+"-ms/move")
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
