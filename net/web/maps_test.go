package web_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

const (
	openPlace  = `.item[data-spot=open]`
	aimedPlace = `.item[data-spot=aimed]`
)

// mapPlayer plays with a finger on a phone, or with a mouse on a desktop.
type mapPlayer struct {
	sitting
	size browser.Size
	seen map[string]bool
}

func onBothScreens(t *testing.T, game string, play func(p mapPlayer)) {
	t.Parallel()
	for _, size := range []browser.Size{{Width: 390, Height: 720}, browser.Desktop} {
		t.Run(fmt.Sprint(size.Width), func(t *testing.T) {
			p := mapPlayer{sit(t, game), size, map[string]bool{}}
			p.Show(size, false)
			play(p)
			p.look("over")
		})
	}
}

// look inspects the first screen of each kind.
func (p mapPlayer) look(kind string) {
	if !p.seen[kind] && p.size == browser.Desktop {
		p.Inspect(p.game + "-" + kind)
	}
	p.seen[kind] = true
}

func (p mapPlayer) touch(selector, text string) {
	p.t.Helper()
	if p.size == browser.Desktop {
		p.Click(selector, text)
	} else {
		p.Tap(selector, text)
	}
	browser.Eval[bool](p.Tab, `new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(() => painted(true))))`)
}

// choose takes a place on the board, and confirms it if the page asks.
func (p mapPlayer) choose(selector string) {
	p.t.Helper()
	p.touch(selector, "")
	if p.Has(".aiming .primary", "") {
		p.touch(".aiming .primary", "")
	}
}

func TestLongTilesToTheEnd(t *testing.T) {
	needFull(t)
	onBothScreens(t, "tiles", func(p mapPlayer) {
		setOption(p.Tab, "tiles", "5")
		p.startWithBots("3")
		p.playOn(func(ask string) {
			if ask == "claim" {
				p.look("marker")
				p.choose(openPlace)
				return
			}
			if p.Has(item("last"), "") {
				p.look("last")
				fill := browser.Eval[string](p.Tab, fmt.Sprintf(`getComputedStyle(document.querySelector(%q)).fill`, item("last")+" .body"))
				equal(p.t, "what the mark lays over the last tile", fill, "rgba(0, 0, 0, 0)")
			}
			p.look("place")
			p.touch(openPlace, "")
			if p.Has(".aiming button", "Turn") {
				p.touch(".aiming button", "Turn")
			}
			p.look("turn")
			p.touch(".aiming button", "Confirm")
		})
		p.Show(browser.Desktop, false) // where the log is in view
		p.Await(".log", " × ")
		p.Await(".log", "Ada lays a tile, and claims its")
	})
}

var goodsToGiveUp = regexp.MustCompile(`Give up (\d+)`)

func (p mapPlayer) playIsles(ask string) {
	p.look(ask)
	switch {
	case ask == "settle":
		p.touch(openPlace, "")
		p.look("settle-road")
		p.choose(aimedPlace)
	case ask == "raid":
		p.choose(openPlace)
		if p.Has(".ask", "Rob whom?") {
			p.touch(".seat .target[data-spot=aimed]", "")
		}
	case ask == "discard":
		count, _ := strconv.Atoi(goodsToGiveUp.FindStringSubmatch(p.Await(".ask", "Give up"))[1])
		for range count {
			p.touch(`.ask button[aria-label^=More]:enabled`, "")
		}
		p.touch(".ask button", "Confirm")
	case ask == "offer":
		p.touch(".ask button", "Decline")
	case !p.seen["offering"] && p.Has(".ask button", "Offer"):
		if !p.Has("[data-key=give]", "") {
			p.touch(".ask button", "Offer")
		}
		p.touch(`[data-key=give] button[aria-label^=More]:enabled`, "")
		p.touch(`[data-key=get] [data-key=`+p.goodNotGiven()+`] button`, "More")
		p.look("offering")
		p.touch(".ask button.primary", "")
	case p.Has(openPlace, ""):
		p.look("build")
		p.choose(openPlace)
	default:
		p.touch(".ask button", "End turn")
	}
}

func (p mapPlayer) goodNotGiven() string {
	return browser.Eval[string](p.Tab, `[...document.querySelectorAll("[data-key=give] input")].find(({ value }) => value === "0").closest("[data-key]").dataset.key`)
}

func TestLongIslesToTheEnd(t *testing.T) {
	needFull(t)
	onBothScreens(t, "isles", func(p mapPlayer) {
		setOption(p.Tab, "points", "3")
		p.startWithBots("3")
		p.playOn(p.playIsles)
		p.Show(browser.Desktop, false) // where the log is in view
		p.Await(".log", "Ada offers 1 ")
	})
}

// richIsles is the example with full hands, and dice that never bring the raider.
func richIsles(t *testing.T) string {
	games := t.TempDir()
	if err := os.CopyFS(games, examples.Games); err != nil {
		t.Fatal(err)
	}
	for file, change := range map[string][2]string{
		"game.lua": {"goods.each(0)", "goods.each(5)"}, "playing.lua": {"math.random(6), math.random(6)", "1, 1"},
	} {
		halltest.Write(t, games+"/isles/"+file, strings.Replace(read(t, "examples/isles/"+file), change[0], change[1], 1))
	}
	return games
}

func TestLongBuildingAndTheBankAreUndoneOnAPhone(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	tab := enter(b.Tab(halltest.Start(t, "serve", richIsles(t), "--bot-pause", "20ms").URL), "Ada")
	p := mapPlayer{sitting{Tab: tab, t: t, game: "isles"}, browser.Phone, map[string]bool{}}
	p.Click("[data-game=isles] button", "Play bots")
	p.Show(p.size, false)
	p.answer(p.playIsles)
	p.answer(p.playIsles)
	p.Await("[data-ask=turn]", "")
	p.Await(".stage", "First to 8 points")
	p.Await(".stage", "Bank ")
	p.Inspect("isles-rich")
	p.Await(".log", "Ada starts with ")
	p.Show(p.size, false)

	const city = `.item[data-id^="city"]`
	p.choose(city + "[data-ghost]")
	p.Await(city+":not([data-ghost])", "")
	p.touch(".ask button", "wool")
	p.Await(".ask", "For which good?")
	p.touch(".ask button.pictured", "stone")
	p.Await("body", "wool for 1 stone")
	p.touch("button", "Undo")
	p.AwaitGone("body", "wool for 1 stone")
	p.touch("button", "Undo")
	p.AwaitGone(city+":not([data-ghost])", "")
}
