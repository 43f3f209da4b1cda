package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/tablecases"
)

// playRules seats Ann with bots at a game whose folder has these rules and files.
func playRules(t *testing.T, rules string, files ...string) *browser.Tab {
	t.Parallel()
	folder := map[string]string{"test/game.lua": rules}
	for pair := range slices.Chunk(files, 2) {
		folder["test/"+pair[0]] = pair[1]
	}
	tab := enter(browser.Start(t).Tab(halltest.Embed(t, halltest.Games(t, folder), nil).URL), "Ann")
	tab.Press("Play bots")
	return tab
}

func named(cell string) string { return fmt.Sprintf(`.cell[data-name=%q]`, cell) }

func in(pile string) string { return fmt.Sprintf(`[aria-label=%q] .target`, pile) }

const choosable = `[...document.querySelectorAll("[data-spot=open], [data-spot=aimed], .dock .choices button, .popup button")]
	.map((element) => element.dataset.name ?? element.ariaLabel ?? element.textContent).sort()`

func do(t *testing.T, tab *browser.Tab, step tablecases.Step) {
	t.Helper()
	if among := browser.Eval[[]string](tab, choosable); step.Among != nil && !slices.Equal(among, step.Among) {
		t.Errorf("for %+v, these can be chosen: %q", step, among)
	}
	switch {
	case step.Back:
		tab.Click(".dock button", "Back")
	case step.Lay != nil:
		lay(t, tab, *step.Lay)
	case step.Typed != "":
		tab.Type(".dock .entry input:not([type=range])", step.Typed+"\r")
	case step.Cell != "":
		tab.Click(named(step.Cell), "")
	case step.Card != "":
		tab.Click(in(step.In), step.Card)
	case step.Item != "":
		tab.Click(".item[data-spot]", step.Item)
	case step.Seat != "":
		tab.Click(".seat .target", step.Seat)
	default:
		tab.Click(".dock button", strings.Replace(step.Button, "Send", "Confirm", 1))
	}
	if step.Confirms != "" {
		tab.Await("[role=alertdialog]", step.Confirms)
		tab.Press("Confirm")
	}
}

func TestTheSharedCases(t *testing.T) {
	tab := playRules(t, tablecases.Rules())
	tab.Expect("absent.html")
	for _, c := range tablecases.All {
		for i, play := range c.Plays {
			tab.Await(".ask h2", tablecases.Prompt(c, i))
			if problem := c.Misdrawn(tab.Read(".stage", "textContent")); problem != "" {
				t.Error(problem)
			}
			for number, step := range play.Steps {
				if i == 0 && number == len(play.Steps)-1 {
					tab.Inspect("case-" + strings.ReplaceAll(c.Name, " ", "-"))
				}
				do(t, tab, step)
			}
			equal(t, "the answer", tab.Await(".log p", tablecases.Prompt(c, i)), tablecases.Got(c, i))
		}
	}
}
