package web_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/moonhall/moonhall/internal/browser"
)

const dot = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>`

func playLayout(t *testing.T, name string) *browser.Tab {
	rules, err := os.ReadFile("testdata/layouts/" + name + ".lua")
	if err != nil {
		t.Fatal(err)
	}
	return playRules(t, string(rules), "assets/dot.svg", dot)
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

func TestTabsFollowTheAskAndElseThePlayer(t *testing.T) {
	tab := playLayout(t, "workers")
	const shown = "[role=tab][aria-selected=true]"
	tab.Await(shown, "Town")
	tab.Click(".item[data-spot]", "Dock")
	tab.Await(shown, "Hand")

	tab.Click("[role=tab]", "Town")
	tab.Await(shown, "Town")
	tab.Await("[role=tab][aria-selected=false]", "Handto play")
	equal(t, "the dock having buttons for a hidden hand", tab.Has(".dock .choices", ""), false)
	for _, step := range [][2]string{{kb.ArrowLeft, "Scores"}, {kb.ArrowRight, "Town"}, {kb.End, "Scores"}, {kb.Home, "Town"}, {kb.ArrowRight, "Hand"}} {
		tab.Keys(step[0])
		tab.Await(shown+":focus", step[1])
	}
	tab.Click(in("Hand"), "Well")

	tab.Await("[data-ask=buy]", "")
	tab.Click("[role=tab]", "Scores")
	tab.Click(in("Market"), "Mill")
	tab.Await(".words", "Round 2")
	equal(t, "the tab after a step", tab.Await(shown, ""), "Scores")
	tab.Click(".item[data-spot]", "Bank")
	tab.Await(shown, "Hand")
}

func TestWhatDoesNotFitScrollsInItsAreaToTheAsk(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = {
		areas = { tall = { "unused", "news", "hand" }, wide = { "unused news hand" } },
		widgets = {
			{ type = "text", area = "unused", text = "{public.absent}" },
			{ type = "list", area = "news", path = "public.news" }, { type = "cards", area = "news", label = "Last", path = "public.last", asks = { "take" } },
			{ type = "cards", area = "hand", spread = "row", path = "private.hand", asks = { "take" } },
		},
	}, play = function(room)
		local p = room.players[1]
		room.public.news, room.public.last, p.private.hand = {}, { "2c" }, {}
		for i = 1, 80 do room.public.news[i], p.private.hand[i] = "Line " .. i, i end
		p:ask({ name = "begin", timeout = false, choices = { "Begin" } })
		p:ask({ name = "take", timeout = false, choices = { "2c", 70 } })
	end }`)
	tab.Press("Begin")
	tab.Await("[data-ask=take]", "")
	for _, size := range []browser.Size{browser.Desktop, browser.SmallPhone, browser.Landscape} {
		tab.Show(size, false)
		stage, news, hand := boxOf(tab, ".stage"), boxOf(tab, "[data-area=news]"), boxOf(tab, "[data-area=hand]")
		equal(t, fmt.Sprint(size, ": the areas lying on the stage"), stage.holds(news) && stage.holds(hand) && stage.holds(boxOf(tab, ".plate")), true)
		equal(t, fmt.Sprint(size, ": the asked card being in view"), news.holds(boxOf(tab, ".target")), true)
		equal(t, fmt.Sprint(size, ": the asked card of the hand being in view"), hand.holds(boxOf(tab, "[data-area=hand] .target")), true)
		equal(t, fmt.Sprint(size, ": an empty area having room"), tab.Read("[data-area=unused]", "offsetWidth.toString()") != "0" &&
			tab.Read("[data-area=unused]", "offsetHeight.toString()") != "0", false)
	}
}

func TestABoardStaysInViewBesideSeatsThatOverflow(t *testing.T) {
	tab := playRules(t, `return { players = 4, layout = { widgets = {
		{ type = "board", path = "public.sheet" },
		{ type = "seats", arrange = "row", each = { { type = "board", path = "public.sheet", asks = {} }, { type = "list", path = "public.notes" } } },
	} }, play = function(room)
		room.public.sheet, room.public.notes = { { id = "a", x = 0, y = 0, color = "tan" } }, { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }
		room.players[1]:ask({ name = "wait", timeout = false, choices = { "Done" } })
	end }`)
	tab.Await("[data-ask=wait]", "")
	for _, size := range []browser.Size{browser.Desktop, browser.Landscape} {
		tab.Show(size, false)
		for _, scrolled := range []int{0, 9999} {
			browser.Eval[int](tab, fmt.Sprint(`document.querySelector(".viewport").scrollTop = `, scrolled))
			if stage, board := boxOf(tab, ".stage"), boxOf(tab, ".main > .map"); !stage.holds(board) || board.Height < stage.Height*0.9 {
				t.Errorf("at %v, scrolled by %d, the board is at %+v on a stage at %+v", size, scrolled, board, stage)
			}
		}
	}
}

func TestATableInTheMiddleIsWholeAndLogLinesStandApart(t *testing.T) {
	tab := playRules(t, `return { players = 4, layout = { widgets = { { type = "seats", center = { { type = "table", path = "public.calls", columns = {
		{ label = "North", text = "{row.1}" }, { label = "East", text = "{row.2}" }, { label = "South", text = "{row.3}" }, { label = "West", text = "{row.4}" },
	} } } } } }, play = function(room)
		room.public.calls = { { "Pass", "Double", "Pass", "1♣" } }
		room.players[1]:ask({ name = "begin", timeout = false, choices = { "Begin" } })
		room:log("Cy has 2"); room:log("3 are left")
		room.players[1]:ask({ name = "bid", timeout = false, choices = { "Pass" } })
	end }`)
	tab.Press("Begin")
	tab.Await("[data-ask=bid]", "")
	for _, size := range []browser.Size{tallPhone, browser.SmallPhone, browser.Landscape} {
		tab.Show(size, false)
		equal(t, fmt.Sprint(size, ": the last column being in view"), boxOf(tab, ".sheet").holds(boxOf(tab, ".sheet td:last-child")), true)
		equal(t, fmt.Sprint(size, ": the lines standing apart"), browser.Eval[bool](tab, `(([first, second]) => second.top > first.top || second.left > first.right + 8)(
			[...document.querySelectorAll(".latest span")].map((line) => { const range = new Range(); range.selectNodeContents(line); return range.getBoundingClientRect(); }))`), true)
	}
}

func TestTheTableKeepsClearOfANotchAndAHomeBar(t *testing.T) {
	tab := playLayout(t, "bridge")
	tab.Await("[data-ask=bid]", "")
	for size, inset := range map[browser.Size]struct{ top, side, bottom int64 }{tallPhone: {47, 0, 34}, browser.Landscape: {0, 47, 21}} {
		tab.Do(func(ctx context.Context, _ *chromedp.Target) (chromedp.Void, error) {
			insets := &emulation.SafeAreaInsets{Top: &inset.top, Left: &inset.side, Right: &inset.side, Bottom: &inset.bottom}
			_, err := chromedp.Call(ctx, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{Insets: insets})
			return chromedp.Void{}, err
		})
		tab.Show(size, false)
		safe := box{Left: float64(inset.side), Top: float64(inset.top), Right: float64(size.Width - inset.side), Bottom: float64(size.Height - inset.bottom)}
		for _, part := range []string{".stage", ".dock", ".heading"} {
			if at := boxOf(tab, part); !safe.holds(at) {
				t.Errorf("at %v, %s is at %+v", size, part, at)
			}
		}
	}
}

func TestAZoomedBoardTurnsToANewAsk(t *testing.T) {
	tab := playRules(t, `return { players = 2, layout = { widgets = { { type = "board", path = "public.land" } } }, play = function(room)
		room.public.land = { { id = "west", x = 0, y = 0, label = "West" }, { id = "east", x = 30, y = 20, label = "East" } }
		room.players[1]:ask({ name = "begin", timeout = false, choices = { "Begin" } })
		room.players[1]:ask({ name = "go", timeout = false, choices = { "east" } })
	end }`)
	tab.Await("[data-ask=begin]", "")
	tab.Type(".map > svg", "++++")
	tab.Await(".map > svg[data-zoomed]", "")
	tab.Press("Begin")
	equal(t, "the place being in view", boxOf(tab, ".map").holds(boxOf(tab, ".item[data-spot]")), true)
}

// BenchmarkAMoveAmongCards gives the page's processor time for a move with 200 cards in view. Every
// move changes the height of a hand, and so has the table fitted again.
func BenchmarkAMoveAmongCards(b *testing.B) {
	for _, c := range [][2]string{{"without areas", "nil"}, {"in areas", `{ wide = { "market", "market", "market", "hand" } }`}} {
		b.Run(c[0], func(b *testing.B) {
			rules := `local areas = ` + c[1] + `
			return { players = 2, layout = { areas = areas, widgets = {
				{ type = "cards", area = areas and "market", size = "small", path = "public.market" },
				{ type = "cards", area = areas and "hand", path = "public.hand" },
				{ type = "board", area = areas and "hand", path = "public.pawn" },
				{ type = "text", area = areas and "hand", text = "{public.note}" },
			} }, play = function(room)
				local public = room.public
				public.market, public.hand = {}, { "As", "Kd" }
				for n = 1, 200 do public.market[n] = { id = n, name = "C" .. n } end
				for n = 1, math.huge do
					public.pawn, public.note = { id = "pawn", shape = "pawn", x = n % 2, y = 0 }, n % 2 == 0 and "Even" or nil
					public.market[1] = { id = -n, name = "New" }
					room:delay(1)
				end
			end }`
			timeMoves(b, rules)
		})
	}
}
