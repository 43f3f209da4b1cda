package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/wire"
)

func (h *rig) expectAsleep(rooms int) {
	h.t.Helper()
	h.pass(0)
	if got := h.SleepingRooms(); got != rooms {
		h.t.Fatalf("%d rooms sleep, not %d", got, rooms)
	}
}

// putToSleep has some people go offline, and waits until so many rooms sleep.
func (h *rig) putToSleep(rooms int, people ...*person) {
	h.t.Helper()
	for _, p := range people {
		p.Disconnect()
	}
	h.pass(5 * time.Minute)
	h.expectAsleep(rooms)
}

func TestASleepingRoomKeepsItsTimeAndWakesForItsDeadline(t *testing.T) {
	inHall(t, func(c *engine.Config) {
		withTurns(c)
		c.Timing.Checkpoint = 30 * time.Second
	}, func(h *rig) {
		a, b := h.guest(), h.guest()
		id := a.invite(time.Hour, b)
		h.putToSleep(1, a, b)
		h.pass(15 * time.Minute)
		a.expectTurn(40 * time.Minute)

		h.must(h.Close())
		time.Sleep(3 * time.Hour) // the room wakes for nothing, as the game's time has stood still
		h.open()
		h.putToSleep(1)
		a.expectTurn(35 * time.Minute)
		h.pass(45 * time.Minute)
		b.expectTurn(50 * time.Minute)
		h.expectAsleep(1)
		if places, err := h.Locate([]string{b.id}); err != nil || places[0] != (wire.Whereabouts{RoomID: id, Seat: 2, Seats: 1}) {
			t.Fatalf("%+v, %v", places, err)
		}

		b = h.connect(b)
		if shown := b.last("room"); shown.Room.ID != id || shown.UnseenMS < time.Hour.Milliseconds() {
			t.Fatalf("they came back to %+v", shown)
		}
		b.answer("0")
		h.putToSleep(1, b)
		if mine := a.mine().Games; len(mine) != 1 || mine[0].State != wire.Finished || !mine[0].Unseen || mine[0].ExpiresAt == 0 {
			t.Fatalf("the loser has %+v", mine)
		}
		h.config.Timing.Checkpoint = day
		h.restart()
		h.pass(7 * day)
		if stats := h.Stats(); stats.Rooms != 0 || len(a.mine().Games) != 0 {
			t.Fatalf("after a week: %+v", stats)
		}
	})
}

func TestListsHaveSleepingRoomsAndWakeNone(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		var public []string
		for range 7 {
			public = append(public, a.invite(day, b))
		}
		private, err := a.Create(newRoom{Game: "turns", Name: "Été", SeatCount: 2, TurnSeconds: 86400, Private: true})
		h.must(err)
		code := a.last("room").Room.Code
		b.enters(private).Away()
		a.Away()
		awake, err := h.AllRooms(wire.RoomQuery{})
		h.must(err)
		mine := a.mine()
		h.putToSleep(8)
		h.restart()
		asleep, err := h.AllRooms(wire.RoomQuery{})
		h.must(err)
		if encode(awake) != encode(asleep) || encode(withoutTimes(mine)) != encode(withoutTimes(a.mine())) || h.Stats().Games != 8 {
			t.Fatalf("awake:\n%s\n%s\nasleep:\n%s\n%s", encode(awake), encode(mine), encode(asleep), encode(a.mine()))
		}

		h.connect(a).enters(public[3])
		h.expectAsleep(7)
		listed := func(list func(wire.RoomQuery) (wire.RoomPage, error), query wire.RoomQuery) (ids []string) {
			for query.Limit = 2; ; {
				page, err := list(query)
				h.must(err)
				for _, room := range page.Rooms {
					ids = slices.Insert(ids, 0, room.ID)
				}
				query.After = page.Next
				if page.Next == "" {
					return ids
				}
			}
		}
		for i, c := range [][2][]string{
			{listed(h.Rooms, wire.RoomQuery{}), public},
			{listed(h.Rooms, wire.RoomQuery{Game: "turns", State: wire.Playing}), public},
			{listed(h.Rooms, wire.RoomQuery{Game: "pick"}), nil},
			{listed(h.Rooms, wire.RoomQuery{Game: "\x00"}), nil},
			{listed(h.AllRooms, wire.RoomQuery{State: wire.Finished}), nil},
			{listed(h.AllRooms, wire.RoomQuery{Search: "ÉTÉ"}), {private}},
			{listed(h.AllRooms, wire.RoomQuery{Search: b.id}), append(public, private)},
		} {
			if !slices.Equal(c[0], c[1]) {
				t.Errorf("list %d is %v, not %v", i, c[0], c[1])
			}
		}
		h.expectAsleep(7)
		if id, err := h.guest().Watch(door{Code: strings.ToLower(code)}); id != private {
			t.Fatal(id, err)
		}
	})
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func withoutTimes(mine wire.MyGames) wire.MyGames {
	for i := range mine.Games {
		mine.Games[i].RemainingMS = nil
	}
	slices.SortFunc(mine.Games, func(a, b wire.MyGame) int { return strings.Compare(a.RoomID, b.RoomID) })
	return mine
}

func TestSleepingRoomsCountTowardsTheLimits(t *testing.T) {
	inHall(t, func(c *engine.Config) {
		withTurns(c)
		c.Hall.MaxSeatsPerUser, c.Hall.MaxRooms = 2, 3
	}, func(h *rig) {
		a, b, c := h.guest(), h.guest(), h.guest()
		a.invite(day, b)
		a.invite(day, b)
		a.Away()
		h.putToSleep(2, a, b)
		h.restart()
		_, err := h.connect(a).Create(newRoom{Game: "pick"})
		h.refused(wire.CodeFull, err)
		h.connect(c).invite(day)
		_, err = h.guest().Create(newRoom{Game: "pick"})
		h.refused(wire.CodeFull, err)
	})
}

func TestWhatEndsAGameReachesASleepingRoom(t *testing.T) {
	for name, end := range map[string]func(h *rig, roomID string, p *person) error{
		"deletion": func(h *rig, _ string, p *person) error { return h.DeleteUser(p.id) },
		"kick":     func(h *rig, _ string, p *person) error { return h.Kick(p.id, "", wire.Moderation{}) },
		"closing":  func(h *rig, id string, _ *person) error { return h.CloseRoom(id, wire.Moderation{}) },
		"withdrawal": func(h *rig, id string, p *person) error {
			return h.Apply(hall.Withdraw{RoomID: id, UserID: p.id})
		},
	} {
		t.Run(name, func(t *testing.T) {
			inHall(t, withTurns, func(h *rig) {
				a, b := h.guest(), h.guest()
				id := a.invite(day, b)
				gameID := a.last("room").Room.GameID
				h.putToSleep(1, a, b)
				backup := h.backup()
				h.must(end(h, id, b))
				for range 2 {
					h.pass(time.Minute)
					stored, err := h.Store().Game(gameID)
					if err != nil || stored.EndedAt == 0 || slices.ContainsFunc(a.mine().Games, func(g wire.MyGame) bool { return g.State == wire.Playing }) {
						t.Fatalf("the game is %+v, %v; its other player has %+v", stored, err, a.mine())
					}
					h.restore(backup) // in which the room still sleeps
				}
				h.pass(8 * day)
				if stats := h.Stats(); stats.Rooms != 0 {
					t.Fatalf("after a week: %+v", stats)
				}
			})
		})
	}
}

func TestARematchOfASleepingRoomWaitsForItsOtherPlayer(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		a.invite(day, b)
		a.answer("0")
		h.putToSleep(1, a, b)
		a = h.connect(a)
		h.must(a.Rematch())
		h.putToSleep(0, a)
		b = h.connect(b)
		h.must(b.Rematch())
		h.putToSleep(1, b)
		if mine := b.mine().Games; len(mine) != 1 || !mine[0].YourTurn {
			t.Fatalf("%+v", mine)
		}

		h.config.Dev = true // whose games must all follow their rules
		h.restart()
		h.putToSleep(0)
	})
}
