package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// unchanged fails if a tap has sent the answer to an ask.
func unchanged(t *testing.T, tab *browser.Tab, prompt string) {
	t.Helper()
	equal(t, "whether "+prompt+" has been answered", tab.Has(".answer[aria-busy=true]", "") || !tab.Has(".ask", prompt), false)
}

func TestAnAskThatOpensUnderTheFingerIsNotAnswered(t *testing.T) {
	tab := playRules(t, script(`{ type = "cards", path = "public.hand", asks = { "act" }, face = { title = "{card.name}", color = "{card.color}" } }`,
		`public.hand = { { name = "Bolt" }, { name = "Ward", color = "red" } }
		room:on("go", {}, function() room:wake("turn") end)
		for turn = 1, 2 do
		  room:wait("turn")
		  room:delay(0.1)
		  room:log("cast" .. turn .. ": " .. p:ask({ name = "act", prompt = "Turn " .. turn, choices = public.hand, timeout = false }).name)
		end`))
	tab.Show(tallPhone, false)
	tab.ClickUnseen(".target", "Bolt", func() { tab.Press("Go") })
	unchanged(t, tab, "Turn 1")
	tab.Tap(".target", "Ward")
	got(t, tab, "cast1", "Ward")

	tab.Tap(".peek", "Bolt")
	equal(t, "the ground of an opened card with no colour", browser.Eval[string](tab,
		`getComputedStyle(document.querySelector(".reading .face")).backgroundColor`), browser.Eval[string](tab,
		`getComputedStyle(document.querySelector(".scene .face")).backgroundColor`))
	tab.Press("Go")
	tab.Await(".ask", "Turn 2")
	tab.Tap(".reading button", "Close")
	tab.AwaitGone(".reading", "")
	unchanged(t, tab, "Turn 2")
}

func TestAPassAndALargeNumberAreConfirmed(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `
		for round = 1, 3 do
		  ask("bet" .. round, { prompt = "Bet " .. round, number = { min = 1, max = 9, confirm_from = 9 }, confirm = "All in?", pass = { label = "Fold", confirm = "Give up?" } })
		end`))
	tab.Show(tallPhone, false)
	tab.Type(".ask [type=number]", "8\r")
	got(t, tab, "bet1", "8")
	tab.Type(".ask [type=number]", "9\r")
	equal(t, "the question", tab.Read(".sure", "textContent"), "All in?9")
	tab.Press("Cancel")
	tab.Press("Fold")
	equal(t, "the question", tab.Read(".sure", "textContent"), "Give up?Fold")
	tab.Press("Cancel")
	unchanged(t, tab, "Bet 2")
	tab.Press("Confirm")
	tab.Click("[role=alertdialog] button", "Confirm")
	got(t, tab, "bet2", "9")
	tab.Press("Fold")
	tab.Click("[role=alertdialog] button", "Confirm")
	tab.Await(".latest", "bet3:")
}

func TestTheHelpShowsTheTurnAndItsClock(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `p:ask({ name = "go", prompt = "Which way?", choices = { "Left" }, timeout = 600 })`),
		"help.md", strings.Repeat("A long rule.\n\n", 60))
	tab.Show(tallPhone, false)
	tab.Await(".ask", "")
	tab.Press("How to play")
	tab.Await(".help p", "")
	tab.Await(".your-turn", "Your turn Which way?")
	tab.Await(".your-turn moonhall-countdown", ":")
	equal(t, "whether the turn shows without scrolling", boxOf(tab, ".your-turn").Bottom <= float64(tallPhone.Height), true)
	tab.Press("Back to the game")
	tab.Press("Left")
	tab.AwaitGone(".ask", "")
}

func TestTheChatKeepsItsChannelAndLeavesTheSeatsInView(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `
		room:channel("all", { write = {} })
		room:channel("wolves", { read = { p }, write = { p } })
		ask("kill", { choices = room.players })
		room:channel("all", { write = room.players })
		room:channel("wolves", { read = { p }, write = {} })
		ask("vote", { choices = room.players })`))
	tab.Show(tallPhone, false)
	tab.Await("[data-ask=kill]", "")
	tab.Press("Chat")
	equal(t, "the box", tab.Read(".chat input", "placeholder"), "To: Wolves")
	tab.InspectTable("chat", false)
	tab.Show(tallPhone, false)
	tab.Tap(".seat .target", "Bot 1")
	tab.Await("[data-ask=vote]", "")
	equal(t, "the channel at dawn", tab.Read(".chat [aria-pressed=true]", "textContent"), "Wolves")
	tab.Await(".chat input:disabled", "")
	tab.Click(".chat .tabs button", "All")
	equal(t, "the box", tab.Read(".chat input", "placeholder"), "To: All")
	tab.Show(browser.Landscape, false)
	tab.Tap(".seat .target", "Bot 2")
	tab.Await(".latest", "vote:")
}

func TestUndoGoesWhenItsTimeHasPassed(t *testing.T) {
	tab := playRules(t, script(`{ type = "seats" }`, `
		p:ask({ name = "build", choices = { "Road" }, undo = true, timeout = 600 })
		ask("more", { choices = { "End" } })`))
	tab.Press("Road")
	tab.Await(".actions button", "Undo")
	browser.Eval[bool](tab, standIn)
	browser.Eval[bool](tab, `tell({ type: "step", now: 599.7, undo: true, undo_until: 600 }), true`)
	tab.AwaitGone(".actions button", "Undo")

	// A secret move of another's ends it too, which only a refusal tells.
	browser.Eval[bool](tab, `tell({ type: "step", now: 599.8, undo: true }), WebSocket.prototype.send = (text) =>
		tell({ type: "error", id: JSON.parse(text).id, code: "stale", message: "too late" }), true`)
	tab.Press("Undo")
	tab.Await(".asks > .problem", "")
	equal(t, "whether a refused undo is still offered", tab.Has("button", "Undo"), false)
	browser.Eval[bool](tab, `tell({ type: "step", now: 599.9, asks: [] }), true`)
	tab.AwaitGone(".problem", "")
}

func TestASoloGameIsForOnePlayer(t *testing.T) {
	t.Parallel()
	games := halltest.Games(t, map[string]string{"solo/game.lua": `return { players = 1, play = function() end }`})
	tab := enter(browser.Start(t).Tab(halltest.Embed(t, games, nil).URL), "Ann")
	equal(t, "its seats", tab.Read("[data-game=solo] .seating", "textContent"), "1player")
}
