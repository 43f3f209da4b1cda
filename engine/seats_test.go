package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

const (
	day        = 24 * time.Hour
	daySeconds = int(day / time.Second)
)

// In turns, the players say numbers in turn until one says 0, and wins.
const turns = `return { title = "Turns", players = { min = 2, max = 3 }, daily = true, play = function(room)
	room:channel("first two", { read = { room.players[1], room.players[2] } })
	while true do
		for _, p in ipairs(room.players) do
			room.public.turn = p
			room.public.said = p:ask({ name = "say", number = { min = 0, max = 9 }, timeout = 30, default = 9 })
			room:log("seat " .. p.seat .. " says " .. room.public.said)
			if room.public.said == 0 then return { winners = { p } } end
		end
	end
end }`

func withTurns(c *engine.Config) {
	c.Games = bundle.FS(fstest.MapFS{"pick/game.lua": {Data: []byte(pick)}, "turns/game.lua": {Data: []byte(turns)}})
}

func (p *person) mine() wire.MyGames {
	p.h.t.Helper()
	p.h.pass(0)
	mine, err := p.h.GamesOf(p.id)
	p.h.must(err)
	return mine
}

func (p *person) Away() { p.h.must(p.ask(wire.AwayRequest{})) }

func (p *person) enters(roomID string) *person {
	p.h.t.Helper()
	_, err := p.Join(door{RoomID: roomID})
	p.h.must(err)
	return p
}

// invite makes a daily room, and the others fill it.
func (p *person) invite(turn time.Duration, others ...*person) string {
	p.h.t.Helper()
	id, err := p.Create(newRoom{Game: "turns", SeatCount: max(2, 1+len(others)), TurnSeconds: int(turn / time.Second)})
	p.h.must(err)
	for _, other := range others {
		other.enters(id)
	}
	return id
}

func TestAwayKeepsASeatAndJoinGoesBack(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		live := h.gather(newRoom{Password: "sesame"}, a, b)
		h.must(a.Start())
		ask := a.last("step").Asks[0].ID
		if mine := a.mine().Games[0]; !mine.YourTurn || mine.RemainingMS != nil {
			t.Errorf("while looking at an untimed ask: %+v", mine)
		}
		a.Away()
		if seat := b.last("room").Room.Seats[0]; a.last("left").Reason != "away" || seat.Online || seat.Bot {
			t.Errorf("the seat of one who is away is %+v", seat)
		}
		daily := a.invite(day, b)
		if games := a.mine().Games; len(games) != 2 || games[0].RoomID != daily || !games[1].YourTurn || b.mine().Games[0].YourTurn {
			t.Errorf("%+v", games)
		}
		h.restart()
		a = h.connect(a)
		if a.last("room").Room.ID != daily || a.enters(live).last("step").Asks[0].ID != ask {
			t.Error("the seats did not outlast the restart")
		}
		a.answer("1")
		h.must(a.ask(wire.LeaveRequest{RoomID: daily}))
		if where := a.where(); where.RoomID != live || where.Seats != 1 {
			t.Errorf("after leaving the other room: %+v", where)
		}
	})
}

func TestAUserHoldsAHundredSeats(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		first := a.invite(day, b)
		for range 99 { // of which none counts as a created room, once it has begun
			a.invite(day, b)
		}
		_, err := a.Create(newRoom{Game: "pick"})
		h.refused("full", err)
		h.refused("full", a.Queue("pick", 0))
		_, err = a.Join(door{RoomID: h.gather(newRoom{}, h.guest())})
		h.refused("full", err)

		a.enters(first).answer("0")
		a.Away()
		a.invite(day)
		if games := a.mine().Games; len(games) != 100 || games[99].State != wire.Waiting {
			t.Errorf("the finished game did not make way: %d, and the last is %s", len(games), games[len(games)-1].State)
		}
	})
}

func TestOnlyWaitingRoomsCountAsCreated(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a := h.guest()
		var last string
		for range 10 {
			last = a.invite(day)
		}
		_, err := a.Create(newRoom{Game: "pick"})
		h.refused("full", err)
		h.guest().enters(last)
		a.invite(day)
	})
}

func TestDailyTurnsAreCheckedAndFollowed(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		for game, seconds := range map[string][]int{"pick": {daySeconds}, "turns": {-1, 3599, 14*daySeconds + 1}} {
			for _, turn := range seconds {
				h.refused("invalid", a.ask(wire.CreateRequest{Game: game, TurnSeconds: turn}))
				h.refused("invalid", a.ask(wire.QueueRequest{Game: game, TurnSeconds: turn}))
			}
		}
		long, short := a.invite(14*day, b), a.invite(time.Hour, b)
		a.Disconnect()
		b.Away()
		h.pass(30 * time.Minute)
		h.restart()
		games := a.mine().Games
		if len(games) != 2 || games[0].RoomID != short || games[1].RoomID != long || h.Stats().AwakeGames != 0 {
			t.Fatalf("%+v, with %d games awake", games, h.Stats().AwakeGames)
		}
		if left := time.Duration(*games[0].RemainingMS) * time.Millisecond; (left - 30*time.Minute).Abs() > 10*time.Second {
			t.Errorf("half an hour into an hour's turn, %v are left", left)
		}
		b = h.connect(b)
		h.pass(31 * time.Minute)
		if games := b.mine().Games; !games[0].YourTurn || games[0].RoomID != short || games[1].YourTurn || len(b.all("my_games")) == 0 {
			t.Errorf("after the other's turn ran out: %+v, and %d pokes", games, len(b.all("my_games")))
		}
	})
}

func TestAnInvitationWaitsAWeekWithEveryoneOffline(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		host := h.guest()
		taken, ignored := host.invite(day), host.invite(day)
		host.Disconnect()
		h.pass(6 * day)
		h.restart()
		if room := h.guest().enters(taken).last("room").Room; room.State != wire.Playing || room.Seats[0].Online || !room.Rated {
			t.Errorf("%+v", room)
		}
		h.pass(day + time.Second)
		host = h.connect(host)
		if notice := host.last("notice"); notice.Kind != "expired" || notice.RoomID != ignored || len(host.mine().Games) != 1 {
			t.Errorf("%+v", notice)
		}
	})
}

func TestTheDailyQueueOutlastsADisconnectionAndARestart(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		early, busy := h.guest(), h.guest()
		wait := func(p *person, turn int) { h.must(p.ask(wire.QueueRequest{Game: "turns", TurnSeconds: turn})) }
		for _, turn := range []int{daySeconds, 2 * daySeconds, 3 * daySeconds} {
			wait(early, turn)
		}
		h.must(early.ask(wire.UnqueueRequest{TurnSeconds: 3 * daySeconds}))
		early.Disconnect()
		h.pass(3 * day)
		h.restart()
		busy = h.connect(busy)
		elsewhere := h.gather(newRoom{}, busy)
		wait(busy, daySeconds)
		mine := early.mine()
		if len(mine.Games) != 1 || mine.Games[0].State != wire.Playing || len(mine.Queues) != 1 || busy.where().RoomID != elsewhere {
			t.Fatalf("%+v; the other is at %+v", mine, busy.where())
		}
		h.pass(4*day + time.Second)
		early = h.connect(early)
		if len(early.mine().Queues) != 0 || early.last("notice").Kind != "queue_expired" {
			t.Error("the other wait did not end after a week, with a notice")
		}
	})
}

func TestADailyGameThatEndedWaitsToBeSeenAndRematchesWithNobodyThere(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		id := a.invite(day, b)
		b.Disconnect()
		h.pass(time.Minute)
		a.answer("0")
		h.must(a.Rematch())
		a.Disconnect()
		h.pass(6 * day)
		h.restart()
		if seen, unseen := a.mine().Games[0], b.mine().Games[0]; seen.Unseen || !unseen.Unseen || unseen.Result == nil {
			t.Errorf("%+v and %+v", seen, unseen)
		}
		b = h.connect(b)
		h.must(b.Rematch())
		if mine := b.mine().Games[0]; mine.RoomID != id || !mine.YourTurn {
			t.Errorf("%+v", mine)
		}
	})
}

func TestWhatHappenedSinceAPlayerLastLooked(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b, c := h.guest(), h.guest(), h.guest()
		id := a.invite(day, b, c)
		for i, p := range []*person{a, b, c} {
			h.pass(time.Hour)
			if p == c {
				a.Disconnect()
				h.pass(time.Hour)
			}
			p.answer(fmt.Sprint(i + 1))
		}
		h.pass(time.Hour)
		h.restart()
		a = h.connect(a)
		room, view := a.last("room"), a.last("step")
		if room.Room.ID != id || room.UnseenMS != (2*time.Hour).Milliseconds() {
			t.Fatalf("unseen for %d ms", room.UnseenMS)
		}
		for since, want := range map[int64]string{
			int64(view.Now*1000) - room.UnseenMS: "seat 3 says 3", 0: "seat 2 says 2, seat 3 says 3", int64(view.Now * 1000): "",
		} {
			_, steps, err := h.Recap(context.Background(), h.caller(a.token), room.Room.GameID, since)
			h.must(err)
			var missed []string
			for _, step := range steps[1:] {
				missed = append(missed, decode(t, step).Log...)
			}
			if got := strings.Join(missed, ", "); got != want || decode(t, steps[0]).View == nil {
				t.Errorf("since %d: %q, not %q", since, got, want)
			}
		}
		_, _, err := h.Recap(context.Background(), h.caller(h.guest().token), room.Room.GameID, 0)
		h.refused("not_found", err)
	})
}

func TestTheHostPicksABotsLevel(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		host := h.guest()
		h.gather(newRoom{}, host)
		h.refused("invalid", host.ask(wire.AddBotRequest{Level: 4}))
		h.must(host.ask(wire.AddBotRequest{Level: 3}))
		h.must(host.AddBot())
		h.must(host.Start())
		host.answer("1")
		room := host.last("room").Room
		replay, err := h.Replay(context.Background(), h.caller(host.token), room.GameID)
		h.must(err)
		if room.Seats[0].Level != 0 || room.Seats[1].Level != 3 || room.Seats[2].Level != 2 || replay.Seats[1].Level != 3 {
			t.Errorf("%+v, and in the game %+v", room.Seats, replay.Seats)
		}
	})
}
