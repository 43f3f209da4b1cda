package terminal

import (
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestALossWithAScoreSheet(t *testing.T) {
	p := withBots(t, `return { players = 8, play = function(room)
	  local a, b = unpack(room.players)
	  a:ask({ name = "go", choices = { "Open" } })
	  return { losers = { a }, reason = "the dragon ate you", score_sheet = {
	    { label = "Gold", points = { 0.1, 2 } }, { label = "Gems", points = { [a] = 0.2, [b] = -5 } },
	  } }
	end }`)
	p.choose("Open")
	p.see("You lose. The dragon ate you", "Gems    0.2  -5     –", "Total   0.3  -3     0")
	p.take(tea.WindowSizeMsg{Width: 40, Height: 50})
	p.see("Total  Gold  Gems", "Bot 1   -3     2     -5")
}
