package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

// runDocumentedBot runs the manual's bot on the packed SDK, until the test ends.
func runDocumentedBot(t *testing.T, hall halltest.Hall, token string) *halltest.Log {
	_, rest, _ := strings.Cut(read(t, "docs/service.md"), "```js\n")
	source, _, _ := strings.Cut(rest, "```")
	project := halltest.Games(t, map[string]string{"package.json": "{}", "bot.mjs": strings.Replace(source, "http://127.0.0.1:8080", hall.URL, 1)})
	installSDK(t, hall, project)
	bot, log := exec.Command(need.Program(t, "node"), "bot.mjs"), &halltest.Log{}
	bot.Dir, bot.Env, bot.Stderr = project, append(os.Environ(), "TOKEN="+token), log
	if err := bot.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = bot.Process.Kill(), bot.Wait() })
	return log
}

func TestLongABackEndsUserLandsAtAMatchWithABotAccount(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	key, err := hall.Engine.Service().Keys.Make("test")
	if err != nil {
		t.Fatal(err)
	}
	studio := halltest.BackEnd{Hall: hall.Hall, Key: key}
	ada, bot := studio.SignIn(halltest.Object{"subject": "1", "name": "Ada"}), studio.SignIn(halltest.Object{"subject": "2", "name": "Deep", "bot": true})
	missed := studio.Duel("missed", ada, bot, halltest.Object{"game": "gomoku", "wait_seconds": 1})
	halltest.Eventually(t, "the match has lapsed", func() bool { return studio.Match(missed.RoomID).State == "called_off" })
	match := studio.Duel("first", ada, bot, halltest.Object{"game": "gomoku"})
	tab := b.Stranger(hall.URL + "/#/enter/" + ada.Token + "/room/" + match.RoomID)
	tab.Show(tallPhone, false)
	tab.Press("Continue as Ada")
	tab.Await(".lineup .badge", "bot")
	equal(t, "whether the address has the token", strings.Contains(browser.Eval[string](tab, "location.href"), ada.Token), false)
	tab.Await(".bulletins", "Earlier, in another room")
	look(tab, "bot-account-awaited")

	log := runDocumentedBot(t, hall.Hall, bot.Token)
	var others []*halltest.Client
	for n := range 3 {
		others = append(others, hall.Guest(fmt.Sprint("Guest ", n)))
		others[n].OK("challenge", halltest.Object{"game": "gomoku", "users": []string{bot.ID}})
	}
	for x := 1; x <= 5; x++ {
		for _, other := range others {
			other.Answer(halltest.Object{"x": x, "y": 9})
		}
	}
	others[0].AwaitState("finished")
	others[0].OK("rematch", nil)
	others[0].Answer(halltest.Object{"x": 9, "y": 9})
	others[1].OK("challenge", halltest.Object{"game": "chess", "users": []string{bot.ID}})
	others[1].Await("left")
	tab.Await(".seat .badge", "bot")
	look(tab, "bot-account-seat")
	equal(t, "whether old news lies on the table", tab.Has(".bulletins .toast", ""), false)
	if err := hall.Engine.Announce("A restart at noon", "Root"); err != nil {
		t.Fatal(err)
	}
	tab.Await(".bulletins", "A restart at noon")
	for _, size := range []browser.Size{{Width: 720, Height: 360}, {Width: 800, Height: 700}, browser.Desktop, tallPhone} {
		tab.Show(size, false)
		tab.Photograph(fmt.Sprint("notice-at-table-", size.Width))
		equal(t, fmt.Sprint("what lies under a notice at ", size), browser.Eval[int](tab, `[...document.querySelectorAll(".heading .button, .table")].filter((button) => {
			const [a, b] = [button, document.querySelector(".bulletins .toast")].map((element) => element.getBoundingClientRect());
			return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
		}).length`), 0)
	}

	hall.Connect(bot).OK("chat", halltest.Object{"text": "Challenge me"})
	tab.Go(hall.URL + "/#/")
	tab.Await(".bulletins", "You did not come in time")
	tab.Await(".said .badge", "bot")
	tab.Await(".rooms small", "With a bot account")
	tab.Point(".rooms small", "With a bot account")
	look(tab, "bot-account-hall")
	tab.Go(hall.URL + "/#/user/" + bot.ID)
	tab.Await(".heading .badge", "bot")
	look(tab, "bot-account-profile")
	equal(t, "the bot's errors", log.String(), "")
}
