package tests

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

const stacking = `return { players = 2, play = function(room)
  room.public.sum, room.public.calls = 0, select(2, room:call("nobody"))
  for _, p in ipairs(room.players) do
    repeat
      local n = p:ask({ name = "add", number = { min = 0, max = 9 }, undo = true })
      room.public.sum = room.public.sum + n
    until n == 0
  end
  return { winners = { room.players[1] }, sum = room.public.sum }
end }`

func TestAnUndoSurvivesACrashAndKeepsTheGameRated(t *testing.T) {
	games := halltest.Games(t, map[string]string{"stack/game.lua": stacking})
	server := halltest.Start(t, "serve", games)
	players := server.Table(2, object{"game": "stack"})
	first := players[0]
	first.Answer(1)
	first.Answer(2)
	first.Answer(4)
	undone := first.Ask().ID
	first.OK("undo", nil)
	reopened := first.Ask().ID

	server.Kill()
	server.Restart()
	players = resume(server, players)
	first = players[0]
	if first.Ask().ID != reopened || first.Public()["sum"] != 3.0 || !strings.Contains(first.Transcript(), `"undo":true`) {
		t.Fatal(first.Transcript())
	}
	first.OK("undo", nil)
	first.Answer(8)
	first.Refused("stale", "answer", object{"ask": undone, "value": 0})
	first.Refused("stale", "answer", object{"ask": reopened, "value": 0})
	first.Answer(0)
	players[1].Answer(0)
	first.Until("a change of rating", func() bool { return first.Room.Seats[0].RatingChange != nil })
	if first.Result["sum"] != 9.0 {
		t.Error(first.Result)
	}
	command(t, true, "undos.", "sim", games+"/stack", "--games", "5")
}
