package web_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func viewOfBoard(tab *browser.Tab) string {
	return browser.Eval[string](tab, `document.querySelector(".map > svg").getAttribute("viewBox")`)
}

// drawnAfter says whether what one selector finds lies over what another does.
func drawnAfter(tab *browser.Tab, upper, lower string) bool {
	return browser.Eval[bool](tab, fmt.Sprintf(
		`Boolean(document.querySelector(%q).compareDocumentPosition(document.querySelector(%q)) & Node.DOCUMENT_POSITION_FOLLOWING)`, lower, upper))
}

func TestStacksArrowsAndPicksOnABoard(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", color = "#2d6f9e", path = { "public.land", "public.units" } }`, `public.land, public.units = {}, {}
		for n = 0, 11 do public.land[n + 1] = { id = "h" .. n, shape = "hex", w = 2, x = n % 4 * 2 + math.floor(n / 4) % 2, y = math.floor(n / 4) * 1.732, color = "green" } end
		for i = 1, 3 do
		  public.units[i] = { id = "u" .. i, x = i * 0.25 - 0.5, y = 0.5 - i * 0.25, color = "blue", text = i .. "-4-4" }
		  public.units[i + 3] = { id = "r" .. i, at = "h6", stack = "reds", w = 1, color = "red", text = i .. "-2" }
		end
		public.units[7] = { id = "left", shape = "line", arrow = true, x = 4, y = 3.4, x2 = 2, y2 = 3.4, w = 0.2, color = "yellow", opacity = 0.6 }
		public.units[8] = { shape = "line", arrow = true, points = { { x = 2, y = 0 }, { x = 4, y = 0 }, { x = 3, y = 1.7 } }, color = "white" }
		public.units[9] = { id = "town", shape = "house", x = 0, y = 3.4, w = 0.7, color = "red" }
		public.units[10] = { id = "ship", shape = "ship", x = 10, y = 1, color = "white" }
		ask("unit", { choices = { "u1", "u2", "u3" } })
		ask("force", { choices = { "r1", "r2", "h0", "h3" }, pick = { min = 2 } })
		public.units[10].x = 6
		ask("build", { choices = { { id = "city", shape = "city", x = 0, y = 3.4, color = "red" }, { id = "other", shape = "city", x = 6, y = 3.4, color = "red" } } })`))
	tab.Await(item("u3")+"[data-spot]", "")
	tab.Show(tallPhone, false)
	view := viewOfBoard(tab)
	equal(t, "the outlines above the top counter", browser.Eval[int](tab, `[...document.querySelectorAll(".halo")].filter((halo) =>
		document.querySelector("[data-id=u3]").compareDocumentPosition(halo) & Node.DOCUMENT_POSITION_FOLLOWING).length`), 1)
	equal(t, "whether the head is at the line's end", middleOf(tab, item("left")+" .head")[0] < middleOf(tab, item("left")+" rect")[0], true)
	equal(t, "the arrow's opacity", browser.Eval[string](tab, `getComputedStyle(document.querySelector("[data-id=left] > g")).opacity`), "0.6")
	if low, top := middleOf(tab, item("r1")), middleOf(tab, item("r3")); low == top || top[0]-low[0] > widthOf(tab, item("r3"))/2 {
		t.Errorf("of a stack that is at a hex, the lowest is at %v and the top at %v", low, top)
	}

	t.Log("a stack that cannot be chosen fans out to be read, and counters that hide one another to be chosen")
	tab.TapAt(middleOf(tab, item("r3"))[0], middleOf(tab, item("r3"))[1])
	tab.Await(".fanned-stack", "3-22-21-2")
	tab.Keys("\x1b")
	tab.AwaitGone(".fanned-stack", "")
	tab.Tap(item("u3"), "")
	tab.Await(".fanned-stack", "3-4-42-4-41-4-4")
	look(tab, "stack-fanned")
	tab.Tap(".fanned", "1-4-4")
	tab.Await(".latest", "unit: u1")

	t.Log("picks are numbered, also in a stack")
	tab.Tap(item("h3"), "")
	tab.TapAt(middleOf(tab, item("r3"))[0], middleOf(tab, item("r3"))[1])
	tab.Tap(".fanned", "2-2")
	tab.Tap(".fanned", "1-2")
	tab.Await(".fanned[data-id=r1] .order", "3")
	tab.Keys("\x1b")
	tab.Await(".pin.pick", "2,3")
	tab.Await(item("h3")+`[aria-label="h3, 1"]`, "")
	look(tab, "stack-picks")
	tab.Press("Confirm")
	tab.Await(".latest", "h3 r2 r1")

	t.Log("the view stays as a piece leaves its edge, and a ghost hides no piece")
	tab.Await(item("city")+"[data-ghost]", "")
	equal(t, "the view", viewOfBoard(tab), view)
	equal(t, "whether the town shows", drawnAfter(tab, ".showing-through .item.standing", item("city")), true)
	look(tab, "stack-ghosts")
}

func TestAShownEventMarksItemsAndCells(t *testing.T) {
	tab := playRules(t, `return { title = "Marks", players = 2, play = function(room)
		local p, land = room.players[1], {}
		for n = 0, 899 do land[n + 1] = { id = n, x = n % 30, y = math.floor(n / 30), color = "green" } end
		room.public.land, room.public.cells = land, { { 1, 2 }, { 3, 4 } }
		p:ask({ name = "go", choices = { "Score" } })
		room:send("score", { where = { 0, 1, "b2", { x = 1, y = 2 } } })
		p:ask({ name = "end", timeout = false, choices = { "End" } })
		return {}
	end, layout = {
		widgets = { { type = "board", path = "public.land" }, { type = "grid", path = "public.cells", coordinates = true } },
		show = { score = { mark = "event.where", seconds = 10, widgets = { { type = "text", text = "Two fields" } } } },
	} }`)
	tab.Await(item("899"), "")
	whole := widthOf(tab, item("0"))
	tab.Press("Score")
	tab.Await(".cell[data-name=b2] .marked", "")
	tab.Await(".cell[data-name=a1] .marked", "")
	equal(t, "the marked cells", browser.Eval[int](tab, `document.querySelectorAll(".marked").length`), 2)
	equal(t, "the marks on the board: two items, and a place", browser.Eval[int](tab, `document.querySelectorAll("[data-state=marked]").length`), 3)
	equal(t, "whether they were brought near", widthOf(tab, item("0")) > 1.4*whole, true)
	tab.Press("End")
	tab.AwaitGone(".marked, [data-state=marked]", "")
	equal(t, "whether the view went back", widthOf(tab, item("0")) < 1.2*whole, true)
}
