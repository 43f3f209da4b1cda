package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

const tellsLevels = `return { players = 3, play = function(room)
  return { reason = ("levels %d and %d"):format(room.players[2].bot_level, room.players[3].bot_level) }
end }`

func TestTheHostPicksEachBotsLevel(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"tell/game.lua": tellsLevels}))
	tab := enter(b.Tab(server.URL), "Ada")
	tab.Type("select.level", "Hard")
	tab.Inspect("levels-hall")
	tab.Press("Play bots")
	tab.Await(".outcome", "Levels 3 and 3")

	tab = enter(b.Stranger(server.URL), "Bo")
	newRoom(tab, "tell")
	tab.Press("Create room")
	tab.Press("Add a bot")
	tab.Await("li .badge", "Normal")
	tab.Type("select.level", "Easy")
	tab.Inspect("levels-room")
	tab.Press("Add a bot")
	tab.Await("li .badge", "Easy")
	tab.Press("Start")
	tab.Await(".outcome", "Levels 2 and 1")
}
