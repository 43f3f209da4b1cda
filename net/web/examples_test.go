package web_test

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// sitting is one person at the page of a server of their own.
type sitting struct {
	*browser.Tab
	t       *testing.T
	game    string
	server  *halltest.Process
	browser *browser.Browser
}

func sit(t *testing.T, game string) sitting {
	t.Parallel()
	b := browser.Start(t)
	server := halltest.Start(t, "serve", "--bot-pause", "20ms", "--prefix", "/play")
	tab := enter(b.Tab(server.URL+"/"), "Ada")
	newRoom(tab, game)
	return sitting{tab, t, game, server, b}
}

func (s sitting) startWithBots(seats string) {
	if seats != "" {
		s.Type("[name=seats]", seats)
	}
	s.Press("Create room")
	s.Click(".lineup .moves button:nth-last-child(2)", "bot")
	s.AwaitGone("li", "open seat")
	s.Press("Start")
}

// interrupt reloads the page and kills the server while an ask is open. After each,
// the player must be back at the same ask, with the same things on the table.
func (s sitting) interrupt(things string, others ...*browser.Tab) {
	s.t.Helper()
	look := func() string {
		return s.Read(".ask", "dataset.id") + browser.Eval[string](s.Tab,
			fmt.Sprintf(`[...document.querySelectorAll(%q)].map((thing) => thing.ariaLabel ?? thing.textContent).join()`, things))
	}
	s.Await(things, "")
	before := look()
	s.Reload()
	equal(s.t, "the table after a reload", look(), before)
	s.Inspect(s.game)

	tabs := append(others, s.Tab)
	s.server.Kill()
	for _, tab := range tabs {
		tab.Expect("WebSocket connection to")
		tab.Await(".connection", "Reconnecting")
	}
	s.Await(".ask moonhall-countdown", "–:––")
	s.server.Restart()
	for _, tab := range tabs {
		tab.AwaitGone(".connection", "Reconnecting")
	}
	s.AwaitGone("moonhall-countdown", "–:––")
	equal(s.t, "the table after a restart", look(), before)
}

// playOn answers asks until the game is over.
func (s sitting) playOn(answer func(ask string)) {
	for s.answer(answer) {
	}
}

// unanswered leaves out an ask whose answer is on its way. A click that waited for its button may
// have gone to a later ask than was read, and a test that read that ask too would stay one behind to the end.
const unanswered = ".ask:not(:has([aria-busy=true])), .outcome"

// answer waits for an ask and sees it closed, or returns false if the game ends instead.
func (s sitting) answer(answer func(ask string)) bool {
	// Bots may play on for long after this player is out, so patience is for each line of the log.
	due := func() bool { return s.Has(unanswered, "") }
	log := func() string { return browser.Eval[string](s.Tab, `document.querySelector(".log")?.textContent ?? ""`) }
	for !due() {
		told := log()
		halltest.Eventually(s.t, "the game goes on", func() bool {
			time.Sleep(20 * time.Millisecond)
			return due() || log() != told
		})
	}
	// In one look, as a short ask may be gone by a second.
	asked := askAttributes.FindStringSubmatch(s.Read(unanswered, "outerHTML"))
	if asked != nil {
		s.t.Log("asked:", asked[1], asked[2])
		answer(asked[1])
		s.AwaitGone(fmt.Sprintf(".ask[data-id=%q]", asked[2]), "")
	}
	return asked != nil
}

var askAttributes = regexp.MustCompile(`data-ask="(.*?)" data-id="(.*?)"`)

func TestLongWerewolfToTheEnd(t *testing.T) {
	needFull(t)
	s := sit(t, "werewolf")
	for _, role := range []string{"Witch", "Guard", "Hunter"} {
		s.Click("[data-key=roles] [aria-pressed=true]", role)
	}
	setOption(s.Tab, "night_time", "5")
	s.Inspect("create")
	s.startWithBots("6")
	s.Await(".stage[data-scene=day]", "Your role: ")
	s.Await(".stage[data-scene=night] .banner moonhall-countdown", "")

	interrupted := false
	s.playOn(func(ask string) {
		if !interrupted && ask != "kill" && ask != "inspect" { // those end with their hour
			interrupted = true
			s.interrupt(".box, .banner h2")
		}
		if s.Has(".ask input", "") {
			s.Type(".ask input", "It was not me.\r")
		} else {
			s.Click(".seat .target, .ask input, .outcome h2", "") // the others, if the night has ended meanwhile
			if ask == "discuss" {
				s.Click(".popup button", "I suspect")
			}
		}
	})
	equal(t, "whether the game was interrupted", interrupted, true)
	s.Await(".log", "In this village")
	s.Await(".seat .badge", "Werewolf")
	s.Inspect("werewolf-over")
}

func TestLongGomokuToTheEndInTwoTabs(t *testing.T) {
	needFull(t)
	s := sit(t, "gomoku")
	s.Press("Create room")
	rival := s.browser.Tab(inviteLink(s.Tab))
	rival.Await("p", "Ada is playing in another tab")
	rival.Inspect("entry-invited")
	enter(rival, "林黛玉").Press("I am ready")
	s.Press("Start")

	for x := 6; x <= 8; x++ {
		place(s.Tab, x, 8)
		place(rival, x, 9)
	}
	s.Click(cell(8, 9)+"[aria-disabled=false]", "")
	s.Await(".ask .problem", "That cell is taken.")
	s.Inspect("gomoku-refused")
	s.interrupt(".cell:has(.piece)", rival)
	place(s.Tab, 9, 8)
	place(rival, 9, 9)

	s.Await(".ask", "")
	s.Type(`.cell[tabindex="0"][data-last]`, kb.ArrowUp+kb.ArrowRight+"\r")
	s.Await(".outcome", "You win!")
	rival.Await(".outcome", "Ada winsFive in a row.")

	s.Press("Rematch")
	rival.Await(".outcome", "Ready for a rematch: Ada.")
	s.Inspect("gomoku-over")
	rival.Press("Rematch")
	rival.Await(".ask", "Place a stone")
	equal(t, "whether the new board has stones", rival.Has(".piece", ""), false)
	s.Press("Resign")
	s.Press("Confirm")
	rival.Await(".outcome", "You win!Ada resigned.")
	rival.Press("Invite watchers")
	if version := rival.Await(".version", ""); !regexp.MustCompile(`^Version [0-9a-f]{12}$`).MatchString(version) {
		t.Errorf("the room shows %q as its rules' version", version)
	}
}

func TestLongHoldemToTheEnd(t *testing.T) {
	needFull(t)
	s := sit(t, "holdem")
	setOption(s.Tab, "hands", "2")
	setOption(s.Tab, "chips", "1000000") // so that nobody is out after one hand
	s.startWithBots("3")
	s.answer(func(string) { s.Press("Fold") })
	s.Await(".ask", "")
	s.interrupt(".card, .counter")
	s.answer(func(string) {
		s.Type(".ask [type=number]", "70")
		s.Press("Raise to 70")
	})
	s.Await(".log", "Ada raises to 70.")
	s.playOn(func(string) { s.Click("[data-key=call]", "") })
	s.Await(".stage tbody tr:nth-child(3)", "")
	s.Inspect("holdem-over")
}

func TestLongDuelToTheEnd(t *testing.T) {
	needFull(t)
	s := sit(t, "duel")
	setOption(s.Tab, "life", "6")
	setOption(s.Tab, "response_time", "1")
	s.startWithBots("")
	s.answer(func(string) {
		s.Click(".card .target", "")
		s.Inspect("duel-mulligan")
		s.Press("Confirm (1)")
	})
	s.Await(".log", "Ada swaps 1 card.")
	s.Await("[data-ask=play]", "")
	s.interrupt(".card")
	s.playOn(func(ask string) {
		switch {
		case ask == "respond": // its second runs out
		case s.Has(".card .target", ""):
			s.Click(".card .target", "")
			if s.Has(".step-back", "") {
				s.Click(".target[data-spot=aimed]", "")
			}
		default:
			s.Press("End turn")
		}
	})
	s.Await(".outcome", "falls.")
	s.Inspect("duel-over")
}
