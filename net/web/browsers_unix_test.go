//go:build unix

package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// watchErrors keeps what the page throws from now on.
const watchErrors = `(window.thrown = [], ["error", "unhandledrejection"].forEach((kind) =>
	addEventListener(kind, (event) => thrown.push(String(event.message ?? event.reason)))))`

func TestLongHoldemToTheEndInOtherBrowsers(t *testing.T) {
	needFull(t)
	t.Parallel()
	for name, open := range map[string]func(testing.TB) *browser.Driven{"Firefox": browser.Firefox, "WebKit": browser.WebKit} {
		t.Run(name, func(t *testing.T) {
			page := open(t)
			page.Go(halltest.Start(t, "serve", "--bot-pause", "20ms").URL)
			if name == "Firefox" {
				page.Await(".entrance", "keeps no site data")
			}
			page.Eval(nil, watchErrors)
			page.Type("[name=name]", "Ada")
			page.Click("button", "Enter the hall")
			page.Click("[data-game=holdem] button", "New room")
			page.Type("[data-key=hands] input", "1")
			page.Click("[name=seats] option", "2")
			page.Photograph(name + "-create")
			var background string
			page.Eval(&background, `getComputedStyle(document.querySelector("dialog")).backgroundColor`)
			equal(t, "the dialog's background", background, "rgb(255, 255, 255)")
			page.Click("button", "Create room")
			page.ClickUntil(".lineup .moves button", "bot", ".lineup li + li:not(.muted)")
			page.ClickUntil(".lineup button", "Start", ".stage")
			page.Await(".ask", "10 to call")
			page.Photograph(name + "-asked")
			page.ClickUntil("[data-key=call]", "", ".outcome")
			page.Await("tr", "Ada")
			page.Photograph(name + "-over")
			var thrown string
			page.Eval(&thrown, `thrown.join("\n")`)
			equal(t, "what the page threw", thrown, "")
		})
	}
}

func TestLongAGamesOwnPageInOtherBrowsers(t *testing.T) {
	needFull(t)
	t.Parallel()
	games := halltest.Games(t, map[string]string{"coin/game.lua": coinToss, "coin/client/index.html": documented(t, "html")})
	playBotsInOtherBrowsers(t, games, func(t *testing.T, page *browser.Driven) {
		page.Await("body > h1", "Heads or tails?")
		var origin string
		page.Eval(&origin, "window.origin + location.hash")
		equal(t, "the page's origin and fragment", origin, "null")
		page.Click("button", "tails")
		page.Await(".outcome, .entrance", "") // this Firefox keeps no token for the hall
	})
}

func TestLongAreasAndACustomWidgetInOtherBrowsers(t *testing.T) {
	needFull(t)
	t.Parallel()
	games := halltest.Games(t, map[string]string{
		"wheel/assets/wheel.html": `<script>moonhall.watch(({ value, choices }) => choices[value] && moonhall.choose(choices[value]))</script>`,
		"wheel/game.lua": `return { players = 2, layout = { areas = { wide = { "wheel said" } }, widgets = {
			{ type = "custom", area = "wheel", page = "wheel.html", path = "public.index", asks = { "bet" } },
			{ type = "text", area = "said", text = "Bet on {public.bet}" },
		} }, play = function(room)
			room.public.index = 1
			room.public.bet = room.players[1]:ask({ name = "bet", timeout = false, choices = { "red", "black" } })
			return {}
		end }`,
	})
	playBotsInOtherBrowsers(t, games, func(t *testing.T, page *browser.Driven) {
		page.Await("[data-area=said]", "Bet on black")
		var ratio float64
		page.Eval(&ratio, `document.querySelector("[data-area=said]").offsetWidth / document.querySelector(".areas").offsetWidth`)
		equal(t, "an area having half the width", ratio > 0.45 && ratio < 0.55, true)
	})
}

// playBotsInOtherBrowsers starts the only game against bots, in Firefox and in WebKit.
func playBotsInOtherBrowsers(t *testing.T, games string, play func(*testing.T, *browser.Driven)) {
	for name, open := range map[string]func(testing.TB) *browser.Driven{"Firefox": browser.Firefox, "WebKit": browser.WebKit} {
		t.Run(name, func(t *testing.T) {
			page := open(t)
			page.Go(halltest.Start(t, "serve", games).URL)
			page.Type("[name=name]", "Ada")
			page.Click("button", "Enter the hall")
			page.Click("button", "Play bots")
			play(t, page)
		})
	}
}

func TestLongPackedChessInOtherBrowsers(t *testing.T) {
	site := servePacked(t, example("chess"))
	t.Parallel()
	for name, open := range map[string]func(testing.TB) *browser.Driven{"Firefox": browser.Firefox, "WebKit": browser.WebKit} {
		t.Run(name, func(t *testing.T) {
			page := open(t)
			page.Go(site.url)
			page.ClickUntil("button", "Pass and play", ".lineup")
			page.ClickUntil("button", "Add a player here", "dialog")
			page.Type("dialog [name=name]", "Bo")
			page.ClickUntil("dialog [type=submit]", "", ".lineup li + li:not(.muted)")
			page.ClickUntil(".lineup button", "Start", ".stage")
			for turn, move := range []string{"f2 f3", "e7 e5", "g2 g4", "d8 h4"} {
				if turn == 2 && name == "Firefox" {
					page.Await(".unsaved", "cannot save")
				} else if turn == 2 {
					page.Await(".ask .whose", "Player")
					page.Go("about:blank")
					page.Go(site.url)
				}
				page.Await(".ask .whose", []string{"Player", "Bo"}[turn%2])
				from, to, _ := strings.Cut(move, " ")
				page.ClickUntil(named(from), "", named(to)+"[data-spot=aimed]")
				page.ClickUntil(named(to)+"[data-spot=aimed]", "", ".outcome, "+named(to)+"[data-filled]")
			}
			page.Await(".outcome", "Bo wins")
			page.Photograph(name + "-packed")
		})
	}
}
