package keeper_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/keeper"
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

func TestAPanicUndoesItsEventAndNothingElse(t *testing.T) {
	server := halltest.Embed(t, halltest.Games(t, map[string]string{"lent/game.lua": `return { players = 2, play = function(room)
		room.players[1]:control(room.players[2])
		room.players[1]:ask({ name = "go", choices = { 1 }, timeout = false })
		return { winners = { room.players[1] } }
	end }`}), nil)
	players := server.Table(2, halltest.Object{"game": "lent"})
	host := server.Guest("host")
	waiting := host.OK("create", halltest.Object{"game": "lent"})["room_id"]

	if err := server.Engine.PanicAfter(hall.CloseRoom{RoomID: players[0].Room.ID}); !errors.Is(err, keeper.ErrFailed) {
		t.Fatal(err)
	}
	server.Engine.Post(hall.Disconnected{UserID: "nobody"}) // which panics inside the hall
	if err := server.Engine.PanicInDelivery(); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(server.Log.String(), "on purpose") || !strings.Contains(server.Log.String(), "nil pointer") {
		t.Error("the log lacks a panic: ", server.Log.String())
	}

	server.Guest("late").OK("join", halltest.Object{"room_id": waiting})
	host.Until("the guest", func() bool { return len(host.Room.Seats) == 2 })
	first := server.Resume(players[0].User)
	if len(first.You) != 2 {
		t.Errorf("the first player plays the seats %v", first.You)
	}
	first.Answer(1)
	players[1].AwaitState("finished")
}

func TestASlowCheckOfSeatsDelaysOnlyItsOwnGame(t *testing.T) {
	const picky = `return { players = 1, play = function() end, check_seats = function() return false, "No." end }`
	server := halltest.Embed(t, halltest.Games(t, map[string]string{"slow/game.lua": picky, "quick/game.lua": picky}), nil)
	slow, quick := server.Guest("slow"), server.Guest("quick")
	resume := sync.OnceFunc(server.Engine.HoldSeatChecks("slow"))
	defer resume()
	if _, err := slow.Post("create", halltest.Object{"game": "slow"}); err != nil {
		t.Fatal(err)
	}
	if problem := slow.Await("room").Room.Problem; problem != "" {
		t.Fatal("the hall has run the check itself: ", problem)
	}
	quick.OK("create", halltest.Object{"game": "quick"})
	resume()
	slow.Await("ok")
	if slow.Room.Problem != "No." || quick.Room.Problem != "No." {
		t.Errorf("the rooms show %q and %q", slow.Room.Problem, quick.Room.Problem)
	}
}
