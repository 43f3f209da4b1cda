package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// whispers tells each seat a secret in its view, its log and its ask.
const whispers = `return { title = "Whispers", players = { min = 2, max = 3 },
	layout = { widgets = { { type = "text", text = "You hold {private.card}" } } },
	play = function(room)
		for _, p in ipairs(room.players) do
			p.private.card = "SECRET" .. p.seat
			p:log("You drew SECRET" .. p.seat)
		end
		for _ = 1, 2 do for _, p in ipairs(room.players) do
			p:ask({ name = "play", prompt = "Play SECRET" .. p.seat .. "?", choices = { "Yes" }, timeout = 600 })
		end end
		return { winners = { room.players[2] } }
	end }`

func addLocal(tab *browser.Tab, name string) {
	tab.Press("Add a player here")
	tab.Type("dialog [name=name]", name)
	tab.Click("dialog [type=submit]", "")
	tab.Await(".lineup li", name)
}

// secretsIn lists the seats whose secrets are anywhere in the document.
func secretsIn(tab *browser.Tab) (seats string) {
	page := tab.Read("html", "outerHTML")
	for _, seat := range []string{"1", "2"} {
		if strings.Contains(page, "SECRET"+seat) {
			seats += seat
		}
	}
	return seats
}

func goldWhenPointedAt(tab *browser.Tab, selector string) bool {
	x, y := tab.Point(selector, "")
	tab.Do(chromedp.MouseEvent("mouseMoved", x, y))
	tab.Await(selector+":hover", "")
	return browser.Eval[bool](tab, `((button) => {
		for (const change of button.getAnimations()) change.finish();
		const [red, , blue] = getComputedStyle(button).backgroundColor.match(/[\d.]+/g).map(Number);
		return red > blue;
	})(document.querySelector("`+selector+`"))`)
}

// passWhispers plays that game between Ada and Bo, from its waiting room.
func passWhispers(t *testing.T, tab *browser.Tab) {
	addLocal(tab, "Bo")
	look(tab, "device-waiting")
	tab.Press("Start")
	for turn, name := range []string{"Ada", "Bo", "Ada", "Bo"} {
		tab.Await(".curtain", name)
		equal(t, "the secrets behind the curtain", secretsIn(tab), "")
		switch turn {
		case 0:
			equal(t, "the curtain's button is still gold under a pointer", goldWhenPointedAt(tab, ".curtain .primary"), true)
		case 1:
			look(tab, "device-curtain")
			tab.Press("Back to Ada")
			tab.Await(".stage", "SECRET1")
			equal(t, "the secrets at a second look", secretsIn(tab), "1")
			tab.Press("Pass to Bo")
		case 2:
			tab.Reload()
			tab.Await(".curtain", name)
			equal(t, "the secrets after a reload", secretsIn(tab), "")
		}
		tab.Press("I am " + name)
		tab.Await(".ask .whose", name)
		equal(t, "the secrets at "+name+"'s turn", secretsIn(tab), []string{"1", "2"}[turn%2])
		if turn == 1 {
			look(tab, "device-asked")
		}
		tab.Press("Yes")
	}
	tab.Await(".outcome", "Bo wins")
	look(tab, "device-over")
	tab.Press("Rematch")
	tab.Await(".curtain", "Bo")
	equal(t, "the secrets as a rematch begins", secretsIn(tab), "")
}

func TestNoSecretIsBehindTheCurtain(t *testing.T) {
	t.Parallel()
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"whispers/game.lua": whispers}), patient)
	tab := onPhone(browser.Start(t), hall.URL, "Ada")
	newRoom(tab, "whispers")
	tab.Press("Create room")
	passWhispers(t, tab)
}
