package terminal

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/server"
)

func TestAMoveIsTakenBack(t *testing.T) {
	p := atTable(t, serveGame(t, `return { players = 1, play = function(room)
  for n = 1, 9 do room.players[1]:ask({ name = "go", prompt = "Move " .. n, choices = { "on" }, undo = true }) end
end }`), "Ann")[0]
	p.see("Move 1")
	p.press("enter")
	p.see("Move 2", "undo")
	p.press("esc")
	p.choose("Undo")
	p.see("Move 1")
}

func TestAnActionThatChangesUnderItsDialogIsNotSent(t *testing.T) {
	players := atTable(t, serveGame(t, `return { players = 2, play = function(room)
  local hand = { { name = "Ace" }, { name = "Two" } }
  room:on("sell", { label = "Sell", choices = hand }, function(p, card) room:log("Sold " .. card.name) end)
  room.players[2]:ask({ name = "steal", prompt = "Steal?", choices = { "yes" } })
  room:log("Stolen " .. table.remove(hand, 1).name)
  room:wait("ever")
end }`), "Ann", "Bo")
	ann, bo := players[0], players[1]
	ann.until("the action", func() bool { return len(ann.state.Actions) > 0 })
	ann.press("esc")
	ann.choose("Sell…")
	bo.see("Steal?")
	bo.press("enter")
	ann.see("Stolen Ace")
	ann.press("enter")
	ann.see("has changed meanwhile")
}

func TestCluesToTheEnd(t *testing.T) {
	url := halltest.Embed(t, "", func(c *engine.Config, s *server.Settings) { c.Timing.BotPause, s.NoRateLimits = 0, true }).URL
	for role, keys := range map[string][]string{"Guide": {"home", "enter"}, "Guesser": {"end", "enter"}} {
		p := inHall(t, url, role)
		p.post("create", client.Fields{"game": "clues", "seat_count": 4}, nil)
		for seats := 2; seats <= 4; seats++ {
			p.choose("Add a bot")
			p.see(fmt.Sprint("Bot ", seats-1))
		}
		p.choose("Role…")
		p.press(keys...)
		p.choose("Order…", "Move Bot 1 up")
		p.until("the second seat", func() bool { return p.state.You[0] == 2 })
		if own, _ := p.ownSeat(); p.waiting.seatOptionTexts(own)[1] != role {
			t.Fatal(p.text())
		}
		p.choose("Start")
		for {
			p.until("an ask or the end", func() bool { return len(p.asks.panels) > 0 || p.state.Room.Over() })
			if p.state.Room.Over() {
				break
			}
			ask := p.asks.panels[0].ask
			if ask.Name == "clue" {
				p.see("The key", "[● ")
				p.press("something", "enter", "end")
			}
			p.press("enter")
			p.until(ask.Name+" to close", func() bool { return len(p.asks.panels) == 0 || p.asks.panels[0].ask.ID != ask.ID })
		}
		p.see("Rematch", "win")
	}
}
