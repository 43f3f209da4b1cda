package web_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// visitor is someone who is only online for as long as a move takes.
type visitor struct {
	hall   halltest.Hall
	user   halltest.User
	roomID string
}

func (v visitor) drop(visit func(*halltest.Client)) {
	c := v.hall.Connect(v.user)
	defer c.Close()
	c.OK("join", halltest.Object{"room_id": v.roomID})
	visit(c)
	c.OK("away", nil)
}

func (v visitor) move(x, y int) {
	v.drop(func(c *halltest.Client) { c.Answer(halltest.Object{"x": x, "y": y}) })
}

func yourGames(tab *browser.Tab) string {
	return browser.Eval[string](tab, `[...document.querySelectorAll(".yours li")]
		.map((row) => row.querySelector("small").textContent + ": " + row.querySelector(".badge").textContent).join("; ")`)
}

func awaitTitle(t *testing.T, tab *browser.Tab, want string) {
	t.Helper()
	halltest.Eventually(t, "the title is "+want, func() bool { return browser.Eval[string](tab, "document.title") == want })
}

func TestLongThreeDailyGamesThroughARestart(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	server := halltest.Start(t, "serve")
	ada := onPhone(b, server.URL, "Ada")
	ada.Expect("WebSocket connection to")

	var rivals []visitor
	for i, turn := range []string{"7 days", "3 days", "12 hours"} {
		ada.Click("[data-game=gomoku] button", "Daily")
		ada.Type("[name=turn]", turn)
		ada.Press("Invite friends")
		ada.Press("Create room")
		if i == 0 {
			ada.Await("h2", "Keep your seat")
			look(ada, "daily-guest")
			ada.Type("[name=password]", "analytical\r")
			ada.Await(".toast", "Your account is ready.")
			ada.Press("Dismiss")
			look(ada, "daily-invitation")
		}
		ada.Await(".heading", turn+" a turn")
		name := []string{"Bo", "Cy", "Dee"}[i]
		rivals = append(rivals, visitor{server.Hall, server.SignUp("/api/guest", halltest.Object{"name": name}), roomOf(ada)})
		ada.Press("To the hall")
		ada.Await(".yours li", turn)
	}
	ada.Go("about:blank")
	for _, rival := range rivals {
		rival.drop(func(c *halltest.Client) { c.AwaitState("playing") })
	}

	// Ada needs five moves. Each round she opens the page, moves in every game, and goes.
	for x := 1; x <= 5; x++ {
		ada.Go(server.URL)
		awaitTitle(t, ada, "(3) Your turn · Moonhall")
		equal(t, "the first heading", ada.Await("h1", ""), "Your games")
		equal(t, "the list", yourGames(ada), "with Dee: Your turn; with Cy: Your turn; with Bo: Your turn")
		if left := ada.Await(".yours li:nth-child(2) [role=timer]", ""); !regexp.MustCompile(`^(2 d 23 h|3 d) left$`).MatchString(left) {
			t.Errorf("the time left reads %q", left)
		}
		if x == 2 {
			look(ada, "your-games")
		}
		ada.Click(".yours a", "with Dee")
		for left := 2; left >= 0; left-- {
			ada.Await(".seat", rivals[left].user.Name)
			if x > 1 {
				ada.Await(".missed", "Since you last looked")
			}
			if x == 2 && left == 2 {
				ada.Await(".ask [role=timer]", " h")
				look(ada, "daily-return")
				ada.Press("Show me")
				ada.AwaitGone(cell(1, 9)+" .piece, .ask", "")
				ada.Await(cell(1, 9)+" .piece", "")
			}
			ada.Await(".ask", "")
			place(ada, x, 8)
			ada.AwaitGone(".missed", "")
			if x == 5 {
				ada.Await(".outcome", "You win!")
			}
			if x == 2 && left == 2 {
				ada.Await("a", "Next game (2)")
				look(ada, "daily-moved")
			}
			if left > 0 {
				ada.Press(fmt.Sprintf("Next game (%d)", left))
			}
		}
		awaitTitle(t, ada, "Gomoku · Moonhall")
		if x == 5 {
			break
		}
		ada.Go("about:blank")
		if x == 3 {
			server.Kill()
			server.Restart()
		}
		for _, rival := range rivals {
			rival.move(x, 9)
		}
	}
	ada.Press("Profile")
	ada.Await(".figures", "3 won · 0 lost")
}

// hide makes the page take its tab for hidden, or for shown again.
func hide(tab *browser.Tab, hidden bool) {
	browser.Eval[bool](tab, fmt.Sprintf(`Object.defineProperty(document, "hidden", { value: %t, configurable: true }),
		document.dispatchEvent(new Event("visibilitychange"))`, hidden))
}

func TestTheDailyQueueAndAHiddenTab(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := onPhone(b, hall.URL, "Ada")
	queue := func() {
		ada.Click("[data-game=gomoku] button", "Daily")
		ada.Await("[name=turn]", "")
		look(ada, "daily-form")
		ada.Press("Find players")
	}
	queue()
	ada.Press("Not now")
	ada.Click(".queued button", "Cancel")
	ada.AwaitGone(".yours", "")
	queue()
	ada.Await(".queued", "")
	ada.Reload()
	ada.Await(".queued", "2 days a turn")
	look(ada, "daily-queue")

	bo := hall.Guest("Bo")
	bo.OK("queue", halltest.Object{"game": "gomoku", "turn_seconds": 2 * 24 * 3600})
	bo.AwaitState("playing")
	ada.Press("Not now")
	if bo.You[0] == 2 {
		place(ada, 8, 8)
	}
	adaLooks := func() bool { return bo.Room.Seats[2-bo.You[0]].Online }
	bo.Until("Ada to look", adaLooks)
	hide(ada, true)
	bo.Until("Ada to look away", func() bool { return !adaLooks() })
	bo.Answer(halltest.Object{"x": 1, "y": 1})
	awaitTitle(t, ada, "(1) Your turn · Moonhall")
	hide(ada, false)
	ada.Await(".missed", "Move: Column 1, row 1")
	place(ada, 2, 2)

	ada.Press("Your games")
	ada.Await(".yours li", "Their turn")
	bo.OK("leave", nil)
	ada.Await(".yours li", "Won")
	ada.Press("Clear Gomoku")
	ada.AwaitGone(".yours", "")
}
