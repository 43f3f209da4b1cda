package server_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestControlOfASeatDoesNotLendItsActions(t *testing.T) {
	games := halltest.Games(t, map[string]string{"puppet/game.lua": `return { players = 2, play = function(room)
	  room:on("resign", { label = "Resign" }, function(p) room:finish({ winners = { room.players[3 - p.seat] } }) end)
	  room.players[1]:control(room.players[2])
	  room.players[2]:ask({ name = "move", choices = { 1 } })
	end }`})
	table := halltest.Embed(t, games, nil).Table(2, halltest.Object{"game": "puppet"})
	table[0].Ask()
	table[0].Refused("bad_message", "act", halltest.Object{"name": "resign", "seat": 2})
	table[0].OK("act", halltest.Object{"name": "resign"})
	if winner := table[0].Result["winners"].([]any)[0]; winner != 2.0 {
		t.Errorf("seat 1 resigned for its rival, and seat %v won", winner)
	}
}
