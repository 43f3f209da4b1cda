package terminal

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

const tellsLevels = `return { players = 3, play = function(room)
  return { reason = ("levels %d and %d"):format(room.players[2].bot_level, room.players[3].bot_level) }
end }`

func TestTheHostPicksEachBotsLevel(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"tell/game.lua": tellsLevels}), nil)
	host := sit(t, hall.URL, Config{Name: "Ann", Tokens: t.TempDir()})
	host.choose("Create a room", "tell", "Create the room", "Add a bot")
	host.see("1 of 3 seats free")
	host.choose("Bots: normal", "Play hard bots", "Start with bots")
	host.see("Levels 2 and 3")
}

func TestNoLevelsAreOfferedWhereTheyAreAlike(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"dig/game.lua": halltest.Digging}), nil)
	host := sit(t, hall.URL, Config{Name: "Ann", Tokens: t.TempDir()})
	host.choose("Create a room", "dig", "Create the room")
	host.see("Add a bot")
	if strings.Contains(host.text(), "Bots: normal") {
		t.Error(host.text())
	}
}
