package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func back(tab *browser.Tab) { tab.Leave("history.back()") }

func TestBackAndInvitationsNeverCostOrTakeASeat(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	bo := hall.Guest("Bo")
	invite := "#/room/" + bo.OK("create", halltest.Object{"game": "holdem", "name": "Friday"})["room_id"].(string)
	ada := onPhone(b, hall.URL+"/"+invite, "Ada")

	t.Log("Back leads from a room to the hall, even after a link, and keeps the seat")
	ada.Await(".lineup", "Bo")
	back(ada)
	ada.Click(".yours a", "Friday")

	t.Log("Back does not seat anyone again")
	ada.Await(".lineup", "")
	ada.Press("Leaderboard")
	ada.Press("Hall")
	ada.Click(".yours a", "Friday")
	ada.Press("Leave")
	ada.Await("h1", "Choose a game")
	ada.Leave("history.go(-3)")
	ada.Await("h1", "You are no longer in this room")
	look(ada, "door-returned")
	bo.OK("ping", nil)
	equal(t, "the seats taken", len(bo.Room.Seats), 1)
	ada.Press("Go to the hall")

	t.Log("an invitation asks before it gives up a waiting room")
	newRoom(ada, "gomoku")
	ada.Press("Create room")
	own := roomOf(ada)
	follow := func() { browser.Eval[string](ada, `location.hash = "`+invite+`"`) }
	follow()
	ada.Await("h1", "Leave your room for this one?")
	look(ada, "door-own-room")
	ada.Press("Stay in my room")
	equal(t, "the room", roomOf(ada), own)
	follow()
	ada.Click("button", "Join")
	ada.Press("I am ready")

	t.Log("the hall, the profile and another game leave a running game as it is")
	bo.Until("Ada to be ready", func() bool { return len(bo.Room.Seats) == 2 && bo.Room.Seats[1].Ready })
	bo.OK("start", nil)
	ada.Await(".stage", "")
	ada.Press("To the hall")
	ada.Press("Profile")
	ada.Press("Hall")
	ada.Click("[data-game=gomoku] button", "Play bots")
	ada.Await(".cell", "")
	back(ada)
	ada.Click(".yours a", "Friday")
	ada.Await(".seat", "Bo")
	bo.OK("ping", nil)
	equal(t, "whether Ada has left", bo.Room.Seats[1].Left || bo.Room.State != "playing", false)
}

func TestADoubleTapCountsOnce(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := onPhone(b, hall.URL, "Ada")
	newRoom(ada, "holdem")
	ada.Press("Create room")
	for _, name := range []string{"Bo", "Cy", "Dee"} {
		hall.Guest(name).OK("join", halltest.Object{"room_id": roomOf(ada)})
	}
	// twice clicks again before the server can have answered.
	twice := func(selector string) {
		ada.Await(selector, "")
		browser.Eval[bool](ada, `((button) => (button.click(), button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 })), true))
			(document.querySelector('`+selector+`'))`)
	}
	ada.Await(".lineup", "Dee")
	ada.DoubleClick("button", "Remove Bo", 200*time.Millisecond, func() { ada.AwaitGone(".lineup li", "Bo") })
	twice(`[aria-label="Remove Cy"]`)
	ada.AwaitGone(".lineup li", "Cy")
	ada.Type(".chat input", "Still there?\r")
	ada.Await(".said", "Still there?")
	equal(t, "whether Dee is seated, with no complaint", ada.Has(".lineup li", "Dee") && !ada.Has(".toast", ""), true)

	ada.Press("Leave")
	twice("[data-game=gomoku] .ways button:nth-child(3)")
	ada.Await(".ask", "")
	equal(t, "whether there is a complaint", ada.Has(".toast", ""), false)
}

func TestLongRoomPasswordsOnAPhone(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := onPhone(b, hall.URL, "Ada")
	newRoom(ada, "werewolf")
	ada.Await("[name=password]", "")
	equal(t, "whether Password and Private can be tapped without scrolling", browser.Eval[bool](ada,
		`[...document.querySelectorAll("[name=password], [name=unlisted]")].every((input) => {
			const { x, y, width, height } = input.getBoundingClientRect();
			return document.elementFromPoint(x + width / 2, y + height / 2) === input;
		})`), true)
	ada.Type("[name=password]", "sesame\r")

	bo := onPhone(b, inviteLink(ada), "Bo")
	bo.Await("label", "This room needs a password")
	equal(t, "whether no password reads as an error", bo.Has(".problem", ""), false)
	bo.Type("[name=password]", "barley\r")
	bo.Await(".problem", "That is not the password.")
	look(bo, "door-password")
	bo.Type("[name=password]", "sesame\r")
	bo.Await(".lineup", "Ada")
}

func roomOf(tab *browser.Tab) string {
	link := inviteLink(tab)
	return link[strings.LastIndex(link, "/")+1:]
}
