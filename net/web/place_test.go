package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/internal/pieces"
	"github.com/moonhall/moonhall/internal/tablecases"
)

// drawnPiece gives the piece that is being laid as a tablecases.Stop.
const drawnPiece = `(() => {
	const squares = [...document.querySelectorAll(".ghost:not([data-resting])")].map((ghost) => {
		const { x, y } = ghost.closest(".cell")?.dataset ?? { x: ghost.transform.baseVal[0].matrix.e + 0.5, y: ghost.transform.baseVal[0].matrix.f + 0.5 };
		return { x: Number(x), y: Number(y), mark: ghost.querySelector(".cross") ? "X" : "#" };
	});
	const span = (axis) => {
		const all = squares.map((square) => square[axis]);
		return Array.from({ length: Math.max(...all) - Math.min(...all) + 1 }, (_, index) => Math.min(...all) + index);
	};
	const rows = span("y").map((y) => span("x").map((x) => squares.find((square) => square.x === x && square.y === y)?.mark ?? ".").join(""));
	return { X: span("x")[0], Y: span("y")[0], Shows: rows.join(" ") };
})()`

func pieceOn(tab *browser.Tab) tablecases.Stop { return browser.Eval[tablecases.Stop](tab, drawnPiece) }

const confirmButton = ".dock [type=submit]"

// lay turns and flips by the buttons, and moves by the keys.
func lay(t *testing.T, tab *browser.Tab, lay tablecases.Lay) {
	t.Helper()
	for _, key := range lay.Keys {
		tab.Click(".placer button", map[rune]string{'r': "Turn", 'f': "Flip"}[key])
	}
	browser.Eval[any](tab, `document.querySelector(".laying, [data-lays][tabindex='0']").focus() ?? true`)
	for i, stop := range lay.Stops {
		at, last := pieceOn(tab), i == len(lay.Stops)-1
		presses := func(key string, count int) string { return strings.Repeat(key, max(0, count)) }
		tab.Keys(presses(kb.ArrowLeft, at.X-stop.X) + presses(kb.ArrowRight, stop.X-at.X) + presses(kb.ArrowUp, at.Y-stop.Y) + presses(kb.ArrowDown, stop.Y-at.Y))
		equal(t, "the piece", pieceOn(tab), stop)
		equal(t, fmt.Sprint("whether it can be confirmed at ", stop), tab.Has(confirmButton+":enabled", ""), last)
		equal(t, fmt.Sprint("whether it is said not to fit at ", stop), tab.Has(".placer", "It does not fit here"), !last)
		tab.Keys("\r") // which does nothing while it does not fit
	}
}

func TestThePageFitsPiecesAsABruteForceDoes(t *testing.T) {
	t.Parallel()
	random, cases := rand.New(rand.NewPCG(26, 2)), []any{}
	for range 80 {
		place := pieces.Random(random)
		cases = append(cases, map[string]any{"place": place, "trials": pieces.Trials(place)})
	}
	input, _ := json.Marshal(cases)
	node := exec.CommandContext(t.Context(), need.Program(t, "node"), "testdata/place.mjs")
	node.Stdin = bytes.NewReader(input)
	output, err := node.CombinedOutput()
	if moved, _ := strconv.Atoi(strings.TrimSpace(string(output))); err != nil || moved < 25 {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestAPieceIsDraggedOverABoard(t *testing.T) {
	tab := playRules(t, script(`{ type = "board", path = "public.spots" }`, `public.spots = {}
		for x = 1, 5 do public.spots[x] = { id = "s" .. x, x = x, y = x, color = "tan" } end
		local laid = p:ask({ name = "lay", place = { width = 5, height = 5, piece = { "###" } } })
		room:log("laid at " .. laid.x .. "," .. laid.y)
		room:wait("ever")`))
	const piece = ".laying .ghost:nth-of-type(2) rect"
	x, y := tab.Point(piece, "")
	to := middleOf(tab, item("s2"))
	tab.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, to[0], to[1], chromedp.ButtonLeft), chromedp.MouseEvent(chromedp.MouseReleased, to[0], to[1], chromedp.ButtonLeft))
	tab.Await(`.laying[aria-label$="Column 1, row 2"]`, "")

	tab.Show(browser.Phone, false)
	x, y = tab.Point(piece, "")
	tab.Touch(browser.Down, [2]float64{x, y})
	tab.Touch(browser.Moved, middleOf(tab, item("s3")))
	tab.Touch(browser.Moved, middleOf(tab, item("s4")))
	tab.Touch(browser.Up)
	tab.Await(`.laying[aria-label$="Column 3, row 4"]`, "")
	equal(t, "the piece after a swipe", pieceOn(tab), tablecases.Stop{X: 3, Y: 4, Shows: "###"})
	at := middleOf(tab, item("s1"))
	tab.TapAt(at[0], at[1])
	tab.Await(`.laying[aria-label$="Column 1, row 1"]`, "")
	tab.Tap(confirmButton, "")
	tab.Await(".latest, .log", "laid at 1,1")
}
