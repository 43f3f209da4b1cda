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

func TestLevelsAreOfferedOnlyWhereTheyDiffer(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	games := halltest.Games(t, map[string]string{"dig/game.lua": halltest.Digging})
	tab := enter(b.Tab(halltest.Embed(t, games, nil).URL), "Ada")
	tab.Await("button", "Play bots")
	inHall := tab.Has("select.level", "")
	newRoom(tab, "dig")
	tab.Press("Create room")
	tab.Await("button", "Add a bot")
	if inHall || tab.Has("select.level", "") {
		t.Error("levels are offered for bots that play at random")
	}
	halltest.Write(t, games+"/dig/bot.model", halltest.DiggingModel(t))
	tab.Await("select.level", "")
}
