package web_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestLongCluesToTheEnd(t *testing.T) {
	needFull(t)
	for role, size := range map[string]browser.Size{"Guesser": {Width: 390, Height: 844}, "Guide": browser.Desktop} {
		t.Run(role, func(t *testing.T) {
			s := sit(t, "clues")
			inspect := func(screen string) {
				s.Inspect(fmt.Sprint("clues-", role, screen))
				s.Show(size, false)
			}
			s.Show(size, false)
			s.Type("[name=seats]", "6")
			s.Press("Create room")
			s.Press("Fill with bots")
			s.AwaitGone("li", "open seat")
			s.Type(`[aria-label="Team of Ada"]`, "Blue")
			s.Type(`[aria-label="Role of Ada"]`, role)
			s.Click(`[aria-label="Move Bot 1 up"]`, "")
			s.Await(".lineup li:first-child", "Bot 1")
			inspect("-waiting")
			s.Press("Start")
			s.Await(".words", "You: Blue "+role)
			if role == "Guide" { // on a phone the seats are folded away
				s.Await(`.seat[data-seat="2"][data-me]`, "Blue Guide")
			}

			asks := 0
			s.playOn(func(ask string) {
				asks++
				if asks == 1 {
					inspect("")
				}
				equal(t, "whether the key shows", s.Has(`[aria-label="The key"]`, ""), role == "Guide")
				if ask == "clue" {
					s.Type(".ask [data-key=word] input", "something\r")
				} else {
					s.Click(".card .target", "")
				}
			})
			s.Await(".banner", "wins")
			inspect("-over")
		})
	}
}
