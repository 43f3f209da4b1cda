package terminal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/server"
)

// againstBots starts an example in which the player has the first seat.
func againstBots(t *testing.T, game string, options client.Fields) *player {
	p := inRoomOf(t, game, options)
	p.choose("Start with bots")
	return p
}

func inRoomOf(t *testing.T, game string, options client.Fields) *player {
	t.Parallel()
	url := halltest.Embed(t, "", func(c *engine.Config, s *server.Settings) { c.Timing.BotPause, s.NoRateLimits = 0, true }).URL
	p := inHall(t, url, "Ann")
	p.post("create", client.Fields{"game": game, "options": options}, nil)
	return p
}

// playOn answers each ask by keys, until the game is over.
func (p *player) playOn(answer func(ask string)) {
	for {
		p.until("an ask or the end", func() bool { return len(p.asks.panels) > 0 || p.state.Room.Over() })
		if p.state.Room.Over() {
			p.see("point", "Rematch")
			return
		}
		ask := p.asks.panels[0].ask
		answer(ask.Name)
		p.until(ask.Name+" to close", func() bool { return len(p.asks.panels) == 0 || p.asks.panels[0].ask.ID != ask.ID })
	}
}

func (p *player) enterIf(text string) {
	if strings.Contains(p.text(), text) {
		p.press("enter")
	}
}

func TestTilesToTheEnd(t *testing.T) {
	p := againstBots(t, "tiles", client.Fields{"tiles": 5})
	p.see("0,0: town north, lane east, lane west")
	p.playOn(func(ask string) {
		p.press("enter")
		if ask == "lay" {
			p.see("Turn it")
			p.press("enter")
		}
	})
	if log := fmt.Sprint(p.state.Log); !strings.Contains(log, "Ann lays a tile, and claims") {
		t.Error(log)
	}
}

func (p *player) giveUpHalf() {
	var held []int
	left := 0
	for _, good := range p.asks.panels[0].ask.Fields {
		held, left = append(held, int(good.Number.Max)), left+int(good.Number.Max)
	}
	left /= 2
	for i, count := range held {
		p.press(strings.Fields("home" + strings.Repeat(" down", i))...)
		p.press("enter", fmt.Sprint(min(count, left)), "enter")
		left -= min(count, left)
	}
	p.press("end", "enter")
}

func TestIslesToTheEnd(t *testing.T) {
	p := againstBots(t, "isles", client.Fields{"points": 4})
	p.see("timber", "timber, clay")
	p.playOn(func(ask string) {
		switch {
		case ask == "settle":
			p.press("enter", "enter")
		case ask == "raid":
			p.press("enter")
			p.enterIf("Rob whom?")
		case ask == "discard":
			p.giveUpHalf()
		case ask == "offer":
			p.press("ctrl+p")
		case p.asks.panels[0].ask.OneOf[0].Key == "offer" || p.asks.panels[0].ask.OneOf[0].Key == "end":
			p.choose("End turn")
		default: // the first road, town, city or trade with the bank
			p.press("enter", "enter")
			p.enterIf("For which good?")
		}
	})
}

func TestPatchesToTheEnd(t *testing.T) {
	p := inRoomOf(t, "patches", nil)
	p.choose("Start")
	p.see("Round 1 of 12")
	squares := 0
	p.playOn(func(string) {
		squares += strings.Count(strings.Join(p.asks.panels[0].ask.Choices[0].Next.Place.Piece, ""), "#")
		p.press("enter")
		p.see("Sew it on", "r turns")
		p.press("r", "f", "down", "space", "enter")
	})
	if got := p.state.Verdict().ScoreSheet[0]; got.Label != "Squares" || got.Points[1] != float64(squares) || squares < 20 {
		t.Errorf("after %d squares, the score sheet begins with %+v", squares, got)
	}
}
