package keeper_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestABusyHallDelaysNoMoveAndNoRoomList(t *testing.T) {
	server := halltest.Embed(t, halltest.Games(t, map[string]string{"twice/game.lua": `return { players = 2, play = function(room)
		for _ = 1, 2 do room.players[1]:ask({ name = "go", choices = { 1 }, timeout = false }) end
		return { winners = { room.players[1] } }
	end }`}), nil)
	ends, goesOn := server.Table(2, halltest.Object{"game": "twice"}), server.Table(2, halltest.Object{"game": "twice"})
	ends[0].Answer(1)

	resume := sync.OnceFunc(server.Engine.Stall())
	defer resume()
	ends[0].Answer(1)
	ends[1].Until("the result", func() bool { return ends[1].Result != nil })
	goesOn[0].Answer(1) // whose commit comes after that of the ending
	if list := server.HTTP("GET", "/api/rooms", "", nil).Body; !strings.Contains(list, goesOn[0].Room.ID) {
		t.Errorf("the list is %s", list)
	}

	// Whoever has seen the result may act on it, though the hall has yet to hear.
	id, err := ends[1].Post("rematch", nil)
	if err != nil {
		t.Fatal(err)
	}
	resume()
	if reply := ends[1].Await("ok"); reply.ID != id || ends[1].Room.State != "finished" {
		t.Errorf("the rematch got %s, in a room that is %s", reply.Raw, ends[1].Room.State)
	}
}
