package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// The browser notes every HTTP refusal in the console, even one that the page shows.
const refusedByHTTP = "the server responded with a status of 4"

func TestLongMatchThenLeaderboardHistoryAndReplay(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := b.Tab(hall.URL)
	ada.Await("h1", "Moonhall")
	ada.Inspect("entry")
	enter(ada, "Ada")
	other := enter(b.Stranger(hall.URL), markup)

	other.Type(".chat input", markup+"\r")
	ada.Await(".said", markup+" "+markup)
	host := hall.Guest("Grace")
	host.OK("create", halltest.Object{"game": "holdem", "name": "Friday night"})
	hall.Table(2, halltest.Object{"game": "duel"})
	ada.Await(".rooms li", "Friday night")
	ada.Await(".rooms li", "Playing")
	ada.Inspect("hall")
	host.OK("leave", nil)
	ada.AwaitGone(".rooms li", "Friday night")

	ada.Click("[data-game=werewolf] button", "Quick match")
	ada.Press("Find players")
	ada.Await(".queue", "Werewolf")
	ada.Inspect("queue")
	ada.Press("Cancel")
	ada.AwaitGone(".queue", "")

	for _, tab := range []*browser.Tab{ada, other} {
		tab.Click("[data-game=gomoku] button", "Quick match")
	}
	ada.Await(".seat[data-turn]", "")
	black, white := ada, other
	if !ada.Has(".ask", "") {
		black, white = other, ada
	}
	place(black, 8, 8)
	place(white, 9, 9)
	other.Press("Resign")
	other.Press("Confirm")
	ada.Await(".outcome", "You win!")

	ada.Press("Leaderboard")
	ada.Type("select", "Gomoku")
	ada.Await(".leaders li:first-child", "Ada1 won · 0 lost")
	ada.Await(".leaders li:last-child", markup)
	ada.Inspect("leaderboard")
	ada.Click(".leaders a", "Ada")
	ada.Await(".rows li", "Won +")
	ada.Inspect("profile")

	ada.Press("Replay")
	stones := func() int { return browser.Eval[int](ada, `document.querySelectorAll(".piece").length`) }
	ada.Await(".transport", "1/4")
	equal(t, "the stones at first", stones(), 0)
	ada.Press("Next step")
	ada.Await(".transport", "2/4")
	equal(t, "the stones after a step", stones(), 1)
	ada.Inspect("replay")
	ada.Click(".transport button", "Play")
	ada.Await(".outcome", "You win!")
	equal(t, "the stones at the end", stones(), 2)
	ada.Press("First step")
	ada.AwaitGone(".piece, .outcome", "")
}

func TestLongPrivateRoomsHostsAndWatchers(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada, bo := enter(b.Tab(hall.URL), "Ada"), enter(b.Stranger(hall.URL), "Bo")
	newRoom(ada, "holdem")
	ada.Type("[name=seats]", "2")
	ada.Type("[name=password]", "sesame")
	ada.Click("[name=unlisted]", "")
	ada.Press("Create room")
	link := inviteLink(ada)

	bo.Press("Enter a code")
	bo.Type("[name=code]", strings.ToLower(ada.Await("b.code", ""))+"\r")
	bo.Type("[name=password]", "sesame")
	bo.Inspect("code")
	bo.Keys("\r")
	ada.Await(".lineup", "Waiting for Bo to be ready.")
	ada.Await("button:disabled", "Start")
	bo.Type(".chat input", "Shuffle up!\r")
	ada.Await(".said", "Bo Shuffle up!")
	ada.Inspect("waiting")
	ada.Press("Make Bo the host")
	ada.Press("I am ready")
	bo.Press("Start")

	cy := enter(b.Stranger(link), "Cy")
	cy.Type("[name=password]", "sesame\r")
	cy.Await("h1", "No seat is free")
	cy.Inspect("door")
	cy.Press("Watch")
	cy.Await(".dock", "You are watching.")
	cy.Reload()
	cy.Await(".card.back", "")
	equal(t, "whether a watcher sees a card", cy.Has(".card.playing", ""), false)
	cy.Inspect("watching")
	cy.Click(".chat button", "All")
	cy.Await(".chat input:disabled", "")

	bo.Go("about:blank")
	ada.Await(".seat", "Offline")

	cy.Press("Leave")
	newRoom(cy, "gomoku")
	cy.Press("Create room")
	link = inviteLink(cy)
	dee := enter(b.Stranger(link), "Dee")
	cy.Press("Remove Dee")
	dee.Await(".toast", "You were removed")
	dee.Await("h1", "Choose a game")
	dee.Go(hall.URL + "/?again#/room/gone")
	dee.Await(".notice", "There is no such room")
}

func TestAccounts(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := enter(b.Tab(hall.URL), "Ada")
	profile := ada.Read("nav a:nth-child(3)", "href")
	ada.Click(".me", "")
	ada.Type("form:not(:has([name=password])) [name=name]", "Countess\r")
	ada.Await(".me", "Countess")
	ada.Inspect("account-guest")
	ada.Type("[name=password]", "analytical\r")
	ada.Type("[name=current]", "analytical")
	ada.Type("[name=password]", "difference\r")
	ada.Await(".toast", "Your password is changed")
	ada.Inspect("account")

	laptop := b.Stranger(hall.URL)
	laptop.Expect(refusedByHTTP)
	laptop.Press("Sign in")
	laptop.Type("[name=name]", "Countess")
	laptop.Type("[name=password]", "analytical\r")
	laptop.Await(".problem", "")
	laptop.Type("[name=password]", "difference\r")
	equal(t, "the account's profile", laptop.Read("nav a:nth-child(3)", "href"), profile)

	ada.Await("h1", "You are playing somewhere else")
	ada.Inspect("replaced")
	ada.Press("Play here instead")
	laptop.Await("h1", "You are playing somewhere else")
	ada.Press("Sign out everywhere")
	ada.Await(".entrance", "")
	ada.Reload()
	ada.Await(".entrance", "")
	laptop.Press("Play here instead")
	laptop.Await(".toast", "You have been signed out.")
}

func TestAdmin(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	hall.SignUp("/api/register", halltest.Object{"name": "Root", "password": "long enough"})
	if output, err := halltest.Run(t, "admin", "grant", "Root", "--data", hall.Data); err != nil {
		t.Fatal(err, output)
	}
	players := hall.Table(2, halltest.Object{"game": "gomoku", "name": "Doomed"})
	bo := enter(b.Stranger(hall.URL), "Bo")
	bo.Expect(refusedByHTTP)
	bo.Go(hall.URL + "/admin")
	bo.Await("h1", "This needs the admin role")
	bo.Press("Hall")
	newRoom(bo, "duel")
	bo.Press("Create room")
	bo.Await(".lineup", "")

	root := b.Tab(hall.URL + "/admin")
	root.Type("[name=name]", "Root")
	root.Type("[name=password]", "long enough\r")
	root.Await(".figures", "Online4")
	root.Await("tr", "DoomedGomoku"+players[0].Room.Version)
	inspectList := func(screen string) {
		t.Helper()
		root.Inspect(screen)
		root.Show(browser.Phone, false)
		const cutOff = `[...document.querySelectorAll(".data .button")].filter((b) => b.getBoundingClientRect().right > innerWidth).map((b) => b.textContent)`
		if buttons := browser.Eval[[]string](root, cutOff); len(buttons) > 0 {
			t.Errorf("%s has these off a phone's screen: %q", screen, buttons)
		}
		root.Show(browser.Desktop, false)
	}
	inspectList("admin-rooms")
	root.Type("[name=text]", "Back in five\r")
	bo.Await(".toast", "Back in five")
	root.Press("Dismiss")
	confirm := func(action string) {
		root.Press(action)
		root.Click(".danger", "")
		root.AwaitGone(".danger", "")
	}
	confirm("Close Doomed")
	players[0].Await("left")
	root.AwaitGone("tr", "Doomed")

	root.Press("Users")
	root.Await("tr", "Player A")
	inspectList("admin-users")
	root.Type("[type=search]", "bo")
	root.Await("tbody tr:only-child", "Bo")
	confirm("Kick Bo")
	bo.Await(".toast", "Root removed you")
	confirm("Ban Bo")
	bo.Await("h1", "You are banned")
	confirm("Unban Bo")
	bo.Await("h1", "Choose a game")
	confirm("Ban Bo")
	bo.Inspect("banned-may-delete")
	bo.Press("Delete my account")
	bo.Inspect("banned-delete")
	bo.Press("Delete for good")
	bo.Await(".toast", "Your account is deleted")
	root.Type("[type=search]", "Player B")
	root.Await("tbody tr:only-child", "Player B")
	confirm("Delete Player B")
	root.AwaitGone("tr", "Player B")

	root.Click(".tabs button", "Games")
	root.Await("tr", "Deleted player")
	root.Await("tr", players[1].Room.GameID)
	inspectList("admin-games")
	confirm("Void Gomoku")
	root.Await("tr", "Voided")
	root.Press("Replay")
	root.Await(".board", "")
}
