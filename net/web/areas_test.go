package web_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func playLayout(t *testing.T, name string) *browser.Tab {
	rules, err := os.ReadFile("testdata/layouts/" + name + ".lua")
	if err != nil {
		t.Fatal(err)
	}
	return playRules(t, string(rules))
}

// box is where an element lies on the screen.
type box struct{ Left, Top, Right, Bottom, Width, Height float64 }

func boxOf(tab *browser.Tab, selector string) box {
	tab.Await(selector, "")
	return browser.Eval[box](tab, fmt.Sprintf(`Object.fromEntries(Object.entries(document.querySelector(%q).getBoundingClientRect().toJSON())
		.map(([key, value]) => [key[0].toUpperCase() + key.slice(1), value]))`, selector))
}

func (b box) holds(inner box) bool {
	return inner.Left >= b.Left-1 && inner.Right <= b.Right+1 && inner.Top >= b.Top-1 && inner.Bottom <= b.Bottom+1
}

func TestAreasGiveEachThingItsRoom(t *testing.T) {
	tab := playLayout(t, "workers")
	tab.Await("[data-ask=work]", "")
	tab.InspectTable("workers", true)
	if board, stage := boxOf(tab, ".map"), boxOf(tab, ".stage"); board.Width > stage.Width*0.4 {
		t.Errorf("the board takes %v of %v pixels", board.Width, stage.Width)
	}
	for _, area := range []string{"market", "mine"} {
		if card := boxOf(tab, "[data-area="+area+"] .card"); card.Width < 100 {
			t.Errorf("on a desktop, a card in %s is %v pixels wide", area, card.Width)
		}
	}
	tab.Click(".item[data-spot]", "Dock")
	tab.Await(in("Hand"), "Barn")
	tab.InspectTable("workers-hand", false)
}

func TestARingMakesWayForItsMiddleAndForAnOpenHand(t *testing.T) {
	tab := playLayout(t, "bridge")
	tab.Await("[data-ask=bid]", "")
	tab.InspectTable("bridge-bid", false)
	tab.Press("Pass")
	tab.Await("[data-ask=play]", "")
	tab.InspectTable("bridge-play", false)
	tab.Show(browser.SmallPhone, false)
	if hand := boxOf(tab, `[data-seat="2"] .cards`); hand.Height > hand.Width/2 {
		t.Errorf("the open hand is a tower: %+v", hand)
	}
}
