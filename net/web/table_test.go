package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

const markup = "<img src=x onerror=alert(1)>"

func playBots(t *testing.T, games, game string) *browser.Tab {
	t.Parallel()
	b := browser.Start(t)
	tab := enter(b.Tab(halltest.Embed(t, games, nil).URL), "Ada")
	tab.Click("[data-game="+game+"] button", "Play bots")
	return tab
}

func TestEveryShapeHasAControl(t *testing.T) {
	tab := playBots(t, "testdata/games", "shapes")
	// answer waits for an ask, and checks what the rules get from the clicks.
	answer := func(want string, clicks func()) {
		t.Helper()
		name, _, _ := strings.Cut(want, " ")
		tab.Await("[data-ask="+name+"]", "")
		clicks()
		equal(t, "the answer", tab.Await(".log p", name+" "), want)
	}

	answer("board 3,3", func() {
		for _, shown := range []string{"Round3", "OpenYes", markup, "Silk12,000", "Ada7Bot 19", "OmenKindcomet"} {
			tab.Await(".stage", shown)
		}
		tab.Inspect("plain")
		tab.Await(cell(1, 2)+"[aria-disabled=true]", "")
		tab.Click(cell(3, 3), "")
	})
	answer("colour g", func() {
		tab.Await(".ask", markup)
		tab.Await(".ask", "Price3")
		equal(t, "whether text became an element", tab.Has(".table img", ""), false)
		tab.Press("Leave a tip")
		tab.Type("[data-action=tip] [type=number]", "4\r")
		tab.Await(".log p", "tip 4")
		tab.AwaitGone("[data-action]", "")
		tab.Press("Green")
	})
	answer("cards Td+Td", func() {
		tab.Click(".target[aria-pressed=false]", "10 of diamonds")
		tab.Await("button:disabled", "Confirm (1)")
		tab.Click(".target[aria-pressed=false]", "10 of diamonds")
		tab.Press("Confirm (2)")
	})
	answer("player Bot 1", func() { tab.Click(".seat .target", "Bot 1") })
	answer("blind b", func() { tab.Press("Face-down 2") })
	answer("bid 2.5", func() {
		tab.Type(".ask [type=number]", "1\r")
		tab.Await(".ask .problem", "Bid more than 2.")
		tab.Type(".ask [type=number]", "2.5\r")
	})
	answer("word abcde", func() { tab.Type(".ask input", "abcdefg\r") })
	answer("far 7,4", func() {
		tab.Click(".dock "+cell(7, 4), "")
		tab.Inspect("ask-cell")
		tab.Press("Confirm")
	})
	answer("trade silk+2+note+soon", func() {
		tab.Await("button:disabled", "Confirm")
		tab.Press("silk")
		tab.Type("[data-key=pay] input", "soon")
		tab.Inspect("ask-fields")
		tab.Press("Confirm")
	})
	answer("menu sell+salt", func() {
		tab.Press("Sell")
		tab.Inspect("ask-one-of")
		tab.Press("salt")
	})
	answer("extra passed", func() {
		equal(t, "whether an untimed ask counts down", tab.Has("moonhall-countdown", ""), false)
		tab.Press("Pass")
	})
	tab.Await(".outcome", "Points12")
}

func TestLayoutBindings(t *testing.T) {
	tab := playBots(t, "testdata/games", "gallery")
	tab.Await("[data-ask=play]", "")
	equal(t, "the text that is drawn", browser.Eval[string](tab, `[...document.querySelectorAll(".words")].map((p) => p.textContent).join("|")`),
		"Bot 1, Ada play 4 rounds from 2|not zero|listed|worded")
	equal(t, "a piece's label", tab.Read(cell(1, 1), "ariaLabel"), "Column 1, row 1: Red king, last move")
	equal(t, "a value with no piece", tab.Await(cell(2, 2), ""), "12")
	equal(t, "the choices that no widget takes", tab.Await(".ask .choices", ""), "Elsewhere")
	tab.Inspect("gallery")
	tab.Click(".card .target", "Skip")
	tab.Click(".card .target", "Face-down card 2")
	tab.Await(".outcome", "Skip and b.")
}

func TestSeveralSeatsChannelsAndAFailedGame(t *testing.T) {
	tab := playBots(t, "testdata/games", "puppets")
	tab.Await(".ask", "Bow, seat 1")
	tab.Await(".stage", "strings")

	tab.Type(".chat input", "for all")
	tab.Press("Backstage")
	equal(t, "the draft in another channel", tab.Read(".chat input", "value"), "")
	tab.Type(".chat input", markup+"\r")
	tab.Await(".said", "Ada "+markup)
	tab.Click(".chat button", "All")
	tab.AwaitGone(".said", "")

	tab.Click(".dock .tabs button", "Bot 1")
	tab.Await(".stage", "wood")
	tab.Inspect("two-seats")
	tab.Press("low")
	tab.Await(".log", "Bot 1 bows low")
	tab.Await(".ask", "Bow, seat 1")
	tab.Press("high")

	tab.Await(".outcome", "The game has stopped")
	tab.Inspect("failed")
	tab.Press("Back to the hall")
	tab.Await("h1", "Choose a game")
}

// The step that hands a player another seat comes before the room that says so.
func TestAnAskThatComesBeforeWordOfItsSeatIsShown(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, ""))
	equal(t, "the open asks", browser.Eval[string](tab, `(async () => {
		const { Moves } = await import("./page/table/moves.js");
		const moves = new Moves({ answer() {} }, { surprise() {} });
		const game = { asks: [{ id: "a", seat: 2, name: "go", choices: [{ key: 1 }] }], actions: [] };
		for (const you of [[1], [1], [1, 2]]) moves.follow({ game, you }, false);
		return moves.open.map(({ ask }) => ask.id).join();
	})()`), "a")
}

func TestAFingerConfirmsASmallCell(t *testing.T) {
	tab := playBots(t, "", "gomoku")
	tab.Show(browser.Phone, false)
	tap := func(x int) { tab.TapAt(tab.Point(cell(x, 1)+"[aria-disabled=false]", "")) }
	tap(1)
	tab.Await(".hint", "Tap it again")
	tap(2)
	tab.Await(cell(2, 1)+"[aria-selected=true]", "")
	equal(t, "whether a stone is placed", tab.Has(".piece", ""), false)
	tap(2)
	tab.Await(cell(2, 1)+" .piece", "")
}

func TestLongFullTablesFitWithLongNames(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", nil)
	tab := enter(b.Tab(hall.URL), strings.Repeat("W", 32))
	for _, game := range []string{"holdem", "werewolf"} {
		newRoom(tab, game)
		tab.Press("Create room")
		tab.Press("Fill with bots")
		tab.AwaitGone("li", "open seat")
		tab.Press("Start")
		tab.Await(".stage[data-scene=night], .ask", "")
		tab.Inspect(game + "-full")
		tab.Press("Leave")
		tab.Await("p", "you cannot come back")
		tab.Press("Leave")
	}
}
