package tests

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

// ending is a game that ends as its first seat says.
const ending = `return { players = { min = 2, max = 3 }, play = function(room)
	local spare = coroutine.wrap(function() coroutine.yield() end)
	spare()
	local _, how = room:first(function() room:wait("never") end, function()
		return room.players[1]:ask({ name = "end", choices = { "win", "error", "timeout", "refused" }, timeout = false })
	end)
	if how == "timeout" then room.players[1]:ask({ name = "late", choices = { 1 }, timeout = 0.001 }) end
	if how == "error" then room:call("nobody") end -- which no repair can go back past
	return (how == "error" or how == "refused") and error("planted") or { winners = { room.players[1] } }
end }`

func endingHall(t *testing.T, adjust func(*engine.Config)) *halltest.Embedded {
	return halltest.Embed(t, halltest.Games(t, map[string]string{"ending/game.lua": ending}), func(c *engine.Config, s *server.Settings) {
		s.NoRateLimits = true
		adjust(c)
	})
}

func TestChurnLeavesEveryoneWithTheirSeatsAndOnePlace(t *testing.T) {
	duration := 4 * time.Second
	if *full {
		duration = time.Minute
	}
	hall := endingHall(t, func(c *engine.Config) { c.Timing.BotPause = time.Hour })
	clients, queued, sizes := make([]*halltest.Client, 200), make([]bool, 200), make([]int, 200)
	var lastRoom atomic.Value
	lastRoom.Store("none")
	deadline := time.Now().Add(duration)
	// The connections must outlive the subtests, so these are plain goroutines.
	var churning sync.WaitGroup
	for i := range clients {
		churning.Go(func() { clients[i], queued[i], sizes[i] = churn(hall, uint64(i), deadline, &lastRoom) })
	}
	churning.Wait()
	if t.Failed() {
		return
	}

	// Forfeits have spread the ratings, so the last matches wait for the range to widen.
	halltest.Eventually(t, "no queue has enough for a game", func() bool {
		bySize := map[int]int{}
		for i, c := range clients {
			if hall.Engine.Where(c.ID).Queue != "" {
				bySize[sizes[i]]++
			}
		}
		return bySize[2] < 2 && bySize[3] < 3
	})
	places := map[string][]string{}
	for query := (wire.RoomQuery{}); ; {
		page, err := hall.Engine.AllRooms(query)
		if err != nil {
			t.Fatal(err)
		}
		for _, room := range page.Rooms {
			for _, seat := range room.Seats {
				if !seat.Bot {
					places[seat.UserID] = append(places[seat.UserID], room.ID)
				}
			}
		}
		query.After = page.Next
		if page.Next == "" {
			break
		}
	}
	waiting := 0
	for i, c := range clients {
		c.OK("rooms", nil) // which comes behind all that the hall has told it
		where := hall.Engine.Where(c.ID)
		if where.Queue != "" {
			waiting++
		}
		if len(places[c.ID]) != where.Seats || c.Room.ID != where.RoomID ||
			where.RoomID != "" && (where.Queue != "" || !slices.Contains(places[c.ID], where.RoomID)) {
			t.Errorf("a client in %q is at %+v, and listed in %q", c.Room.ID, where, places[c.ID])
		}
		if queued[i] && where.Queue == "" && c.Room.GameID == "" {
			t.Errorf("a client was lost from the queue, and is at %+v", where)
		}
	}
	if waiting > 1+2 || waiting != hall.Engine.Stats().Queued {
		t.Errorf("%d are queued, of whom some should have been matched", waiting)
	}
}

// churn acts at random. It returns its last connection, whether its last deed was
// to queue, and the number of players that it last queued for.
func churn(hall *halltest.Embedded, seed uint64, deadline time.Time, lastRoom *atomic.Value) (c *halltest.Client, queued bool, size int) {
	random := rand.New(rand.NewPCG(seed, 6))
	c = hall.Guest(fmt.Sprint("client ", seed))
	for time.Now().Before(deadline) {
		var reply halltest.Message
		kind := []string{"queue", "queue", "unqueue", "create", "join", "join", "leave", "leave", "away", "drop"}[random.IntN(10)]
		switch kind {
		case "queue":
			players := 2 + random.IntN(2)
			reply = c.Request(kind, object{"game": "ending", "players": players})
			if reply.Type == "ok" {
				size = players
			}
		case "create":
			reply = c.Request(kind, object{"game": "ending"})
			if reply.Type == "ok" {
				lastRoom.Store(c.Room.ID)
			}
		case "join":
			reply = c.Request(kind, object{"room_id": lastRoom.Load()})
		case "drop":
			c.Close()
			c = hall.Connect(c.User)
		default:
			reply = c.Request(kind, nil)
		}
		if reply.Type == "ok" && (kind != "away" || hall.Engine.Where(c.ID).Queue == "") {
			queued = kind == "queue"
		}
		for _, m := range c.Seen {
			var people []string
			for _, seat := range m.Room.Seats {
				if slices.Contains(people, seat.UserID) {
					hall.T.Errorf("someone has two seats: %s", m.Raw)
				}
				people = append(people, seat.UserID)
			}
			if m.Code == "internal" || len(people) > 3 {
				hall.T.Error(m.Raw)
			}
		}
		c.Seen = nil
		time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
	}
	return c, queued, size
}

func TestTwoWhoRaceForTheLastSeatGetOneSeat(t *testing.T) {
	hall := endingHall(t, func(*engine.Config) {})
	host, racers := hall.Guest("host"), []*halltest.Client{hall.Guest("a"), hall.Guest("b")}
	for range 100 {
		door := object{"room_id": host.OK("create", object{"game": "ending", "seat_count": 2})["room_id"]}
		replies := make([]string, 2)
		var racing sync.WaitGroup
		for i, racer := range racers {
			racing.Go(func() { m := racer.Request("join", door); replies[i] = m.Type + m.Code })
		}
		racing.Wait()
		if !slices.Equal(slices.Sorted(slices.Values(replies)), []string{"errorfull", "ok"}) {
			t.Fatal(replies)
		}
		racers[slices.Index(replies, "ok")].OK("leave", nil)
	}
}

func TestRoomsEndedInEveryWayLeaveNothingBehind(t *testing.T) {
	const tables = 25
	rounds := 10_000 / tables
	if !*full {
		rounds /= 20
	}
	hall := endingHall(t, func(c *engine.Config) {
		c.Hall.FinishedAfter, c.Timing.BotPause, c.Logger = 20*time.Millisecond, time.Hour, slog.New(slog.DiscardHandler)
	})
	play := func(rounds int) (goroutines int, heapBytes int64) {
		atOnce(t, tables, func(t *testing.T, table int) {
			own := halltest.Hall{T: t, URL: hall.URL}
			a, b := own.Guest("a"), own.Guest("b")
			for round := range rounds {
				endRoom(hall, a, b, (table+round)%7)
				a.Seen, b.Seen = nil, nil
			}
		})
		http.DefaultClient.CloseIdleConnections()
		halltest.Eventually(t, "the hall is empty", func() bool {
			stats := hall.Engine.Stats()
			return stats.Online+stats.Rooms+stats.Games+int(stats.AwakeGames) == 0
		})
		time.Sleep(100 * time.Millisecond) // for the sockets' goroutines
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&memory)
		return runtime.NumGoroutine(), int64(memory.HeapAlloc)
	}
	goroutines, heap := play(7)
	_, heapAfter := play(rounds)
	halltest.Eventually(t, "the goroutines are back at their baseline", func() bool { return runtime.NumGoroutine() <= goroutines })
	t.Logf("the heap went from %d to %d bytes", heap, heapAfter)
	if heapAfter-heap > 500_000 {
		t.Error("that is a leak") // of 50 bytes for each room
	}
}

// endRoom makes a room and ends it in one of seven ways. Both are in the hall after.
func endRoom(hall *halltest.Embedded, a, b *halltest.Client, way int) {
	if way == 0 {
		a.OK("create", object{"game": "ending"})
		a.OK("leave", nil)
		return
	}
	if way == 1 {
		a.OK("queue", object{"game": "ending", "players": 3})
		a.Request("unqueue", nil)
		a.Request("leave", nil)
	}
	halltest.Seat(object{"game": "ending", "private": true}, a, b)
	switch way {
	case 1, 2:
		a.OK("leave", nil)
		b.OK("leave", nil)
	case 3:
		if err := hall.Engine.CloseRoom(a.Room.ID, wire.Moderation{}); err != nil {
			hall.T.Error(err)
		}
	default:
		if refusal := a.Request("answer", object{"ask": a.Ask().ID, "value": "refused"}); refusal.Code != "invalid" {
			hall.T.Errorf("an answer that breaks the rules gets %+v", refusal)
		}
		a.Answer([]string{"win", "error", "timeout"}[way-4])
	}
	for _, c := range []*halltest.Client{a, b} {
		c.Until("the room is gone", func() bool { return c.Room.ID == "" })
	}
}
