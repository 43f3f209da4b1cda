package game_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestABoardHasALimitOfItemsThatReplayRelaxes(t *testing.T) {
	rules := load(t, `return { players = 2, play = function(room)
	  local p, spot = room.players[2], { x = 0, y = 0, w = 1, h = 1 }
	  room.public.raider, room.public.roads, p.private.plans = spot, { {}, { spot } }, {}
	  while true do
	    table.insert(p.private.plans, spot)
	    p:ask({ name = "more", choices = { true } })
	  end
	end, layout = { widgets = { { type = "row", widgets = {
	  { type = "board", items = { { x = 1, y = 1 } }, path = { "public.raider", "public.roads.$seat", "private.plans" } },
	} } } } }`)
	limits := game.DefaultLimits()
	limits.BoardItems = 5
	tb := lay(t, rules, playtest.Scenario{}, limits)
	tb.Start()
	tb.must(`{"seat":2,"value":true}`)
	if tb.Game.State() != game.Playing {
		t.Fatal("five items are too many:", tb.Game.Failure())
	}
	tb.config.Limits.BoardItems = 1
	tb.checkReplay()
	_ = tb.play(`{"seat":2,"value":true}`)
	if failure := tb.Game.Failure(); failure == nil || failure.Limit != "board-items" || !strings.Contains(failure.Message, "would have 6 items") {
		t.Errorf("with six items, the failure is %v", failure)
	}
}
