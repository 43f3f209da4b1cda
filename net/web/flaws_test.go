package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

// The page mends each flaw that is known, so these are put back with styles.
func TestEachKindOfFlawIsFoundAndWhatIsMeantIsNot(t *testing.T) {
	tab := playRules(t, script(`{ type = "text", text = "Second round" },
		{ type = "cards", path = "public.hand", asks = { "play" } },
		{ type = "table", path = "public.calls", columns = { { label = "North", text = "{row.1}" }, { label = "West", text = "{row.2}" } } },
		{ type = "board", path = "public.map" }`,
		`public.hand, public.calls = { "As", "Kd", "7c" }, { { "Pass", "Double" }, { "Pass", "Pass" }, { "One", "Two" } }
		public.map = { { id = "a", x = 0, y = 0, color = "tan", text = "Hill" }, { id = "b", at = "a", shape = "pawn", color = "red" },
		  { id = "c", x = 1, y = 0, color = "green" } }
		ask("play", { choices = public.hand })`))
	tab.Await(".ask", "")
	tab.Show(browser.SmallPhone, false)
	const text, cards, sheet, board = `[data-widget="widgets.1"]`, `[data-widget="widgets.2"]`, `[data-widget="widgets.3"]`, `[data-widget="widgets.4"]`
	const overlap = cards + ` .card + .card { margin-left: -3em !important }`
	const scrolling = cards + " { width: 3rem; flex-wrap: nowrap !important; justify-content: start !important; overflow-x: auto } "
	for _, c := range []struct{ name, rule, prepare, want string }{
		{name: "nothing amiss", rule: "p {}"},
		{name: "a board below the edge", rule: board + " { translate: 0 100vh }", want: "off screen in widgets.4: a board is"},
		{name: "an ask that its dock hides", rule: ".dock.dock { max-height: 12px }", want: "off screen in the page"},
		{name: "a text cut short", rule: text + " { width: 3em; overflow: hidden; white-space: nowrap }", want: `clipped in widgets.1: the text "Second round"`},
		{name: "a squeezed table", rule: sheet + " { width: 4rem !important; min-width: 0 !important }", want: `clipped in widgets.3: the text "West"`},
		{name: "a table that scrolls down", rule: sheet + " { height: 2.5rem; overflow-y: auto }"},
		{name: "a table wider than its area", rule: sheet + " td { min-width: 20rem }"},
		{name: "a hand that scrolls", rule: scrolling + cards + " .target { display: none }"},
		{name: "choices that are scrolled away", rule: scrolling, want: `out of view in widgets.2: the button`},
		{name: "an item under another", rule: "[data-id=c] { transform: none !important }", want: `covered in widgets.4: the item "Hill" is under the item "c"`},
		{name: "columns that are cut off", rule: cards + " { width: 3rem !important }", want: "clipped in widgets.2",
			prepare: "document.querySelector(`" + cards + "`).classList.add('columns'); document.querySelector(`" + cards + "`).style.setProperty('--columns', 3)"},
		{name: "columns that are whole", rule: "p {}", prepare: "document.querySelector(`" + cards + "`).classList.remove('columns')"},
		{name: "a choice that is cut in half", rule: cards + " { height: 2rem; overflow-y: auto }", want: "clipped in widgets.2"},
		{name: "a start that no scrolling reaches", want: "clipped in widgets.2",
			rule: cards + " { width: 3rem; flex-wrap: nowrap !important; justify-content: center !important; overflow-x: auto }"},
		{name: "a text over another", rule: sheet + " tbody tr:last-child { translate: 0 -100% }", want: `covered in widgets.3: the text "Pass" is under the text "One"`},
		{name: "a patch over a text", want: `covered in widgets.3: the text "Pass"`,
			rule:    sheet + " tbody tr:last-child td { position: relative; translate: 0 -100%; background: #123 }",
			prepare: `document.querySelectorAll("tbody tr:last-child td").forEach((cell) => (cell.firstChild.data = "\u00a0"))`},
		{name: "a clear pane over a button", rule: ".heading .grow { position: fixed; inset: 0; z-index: 9 }", want: "covered in the page: the button"},
		{name: "cards on each other", rule: overlap, want: "covered in widgets.2: the card"},
		{name: "cards that are spread", rule: overlap, prepare: "document.querySelector(`" + cards + "`).dataset.spread = 'anyhow'"},
		{name: "a spread that hides a rank", rule: strings.Replace(overlap, "-3em", "-9.5em", 1), want: `covered in widgets.2: the text "A"`},
		{name: "small print", rule: text + " { font-size: 9px !important }", want: `too small in widgets.1: the text "Second round" is 9.0 px`},
		{name: "print scaled down", rule: text + " { scale: .5 }", want: "too small in widgets.1"},
		{name: "a tiny button", rule: cards + " .target { inset: 0 auto auto 0; width: 8px; height: 8px }", want: "too small in widgets.2"},
	} {
		browser.Eval[bool](tab, fmt.Sprintf(`document.adoptedStyleSheets = [new CSSStyleSheet()], document.adoptedStyleSheets[0].replaceSync(%q); %s; true`, c.rule, c.prepare))
		flaws := tab.Flaws()
		if c.want == "" && len(flaws) > 0 || c.want != "" && !slices.ContainsFunc(flaws, func(flaw string) bool { return strings.HasPrefix(flaw, c.want) }) {
			t.Errorf("%s: found %q, want %q", c.name, flaws, c.want)
		}
	}
}
