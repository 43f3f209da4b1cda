package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestASharedLossWithAScoreSheet(t *testing.T) {
	t.Parallel()
	results := make(chan engine.Result, 1)
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"cave/game.lua": `return { players = 12, play = function(room)
	  room.players[1]:ask({ name = "go", choices = { "Open the door" } })
	  local sheet = { { label = "Lamps", points = { [room.players[1]] = -2 } } }
	  for i, label in ipairs({ "Gold coins", "Longest tunnel", "Gems", "Maps", "Dragon scales", "Ropes" }) do
	    sheet[i + 1] = { label = label, points = {} }
	    for seat = 1, 12 do sheet[i + 1].points[seat] = seat == 1 and 20 or seat end
	  end
	  return { losers = room.players, reason = "the dragon ate you", score_sheet = sheet }
	end }`}), func(config *engine.Config, _ *server.Settings) {
		config.OnResult = func(r engine.Result) { results <- r }
	})
	ann := onPhone(browser.Start(t), hall.URL, "Ann")
	ann.Press("Play bots")
	ann.Press("Open the door")
	ann.Await(".outcome h2", "You all lose")
	ann.Await(".scores thead", "TotalLampsGold coins")
	ann.Await(".scores tbody tr:first-child", "Ann118-220")
	ann.Await(".scores tbody tr:last-child", "Bot 112–2")
	ann.InspectTable("scores", true)
	look(ann, "scores")
	ann.Click(".scores button", "Close")
	ann.AwaitGone(".scores", "")
	ann.Press("Score sheet")
	ann.Await(".scores", "")
	if r := <-results; len(r.Winners) != 0 || len(r.Losers) != 12 {
		t.Errorf("OnResult got %+v", r)
	}
	ann.Press("Profile")
	ann.Await(".rows li", "Lost")
}
