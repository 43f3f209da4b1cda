package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

func TestOnlyTheHostStartsAndOnlyWhenAllAreReady(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		host, other := h.guest(), h.guest()
		id := h.gather(newRoom{SeatCount: 3}, host)
		h.refused("conflict", host.Start()) // too few
		_, err := other.Join(door{RoomID: id})
		h.must(err)
		h.refused("conflict", host.Start()) // not ready
		h.must(other.Ready(true))
		for _, err := range []error{other.Start(), other.AddBot(), other.Kick(1), other.HandOver(1)} {
			h.refused("forbidden", err)
		}
		h.must(host.AddBot())
		h.refused("full", host.AddBot())
		h.must(host.HandOver(2))
		h.must(host.Ready(true))
		h.must(other.Start())
		h.refused("conflict", other.Start())
		if room := host.last("room").Room; room.State != wire.Playing || room.Host != 2 || !room.Seats[2].Bot || room.Rated {
			t.Errorf("%+v", room)
		}
	})
}

func TestSeatsCloseUpAndTheHostPassesOn(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b, c, d := h.guest(), h.guest(), h.guest(), h.guest()
		id := h.gather(newRoom{}, a, b, c, d)
		h.must(a.Kick(2))
		if b.last("left").Reason != "kicked" {
			t.Error("the kicked player was not told")
		}
		_, err := b.Join(door{RoomID: id})
		h.refused("forbidden", err)

		c.Disconnect()
		h.must(a.Leave())
		if room := d.last("room").Room; len(room.Seats) != 2 || room.Seats[room.Host-1].UserID != d.id || d.where().Seat != 2 {
			t.Errorf("the host should be the one online: %+v", room)
		}
		h.pass(time.Minute)
		_, err = b.Join(door{RoomID: id})
		h.must(err)
	})
}

func TestRefusedMoveLeavesAUserWhereTheyWere(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b, c := h.guest(), h.guest(), h.guest()
		full, own := h.gather(newRoom{SeatCount: 2}, a, b), h.gather(newRoom{}, c)
		_, err := c.Join(door{RoomID: full})
		h.refused("full", err)
		_, err = c.Create(newRoom{Game: "pick", Options: []byte(`{"speed":1}`)})
		h.refused("invalid", err)
		if c.where().RoomID != own {
			t.Error("a refusal moved the user")
		}
		h.must(a.Start())
		_, err = c.Watch(door{RoomID: full})
		h.must(err)
		if where := c.where(); where.RoomID != full || where.Seat != 0 || where.Seats != 1 {
			t.Errorf("%+v, among %d rooms", where, h.Stats().Rooms)
		}
	})
}

func TestNewestConnectionWinsAndTheOldCloseUnseatsNobody(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		old, other := h.guest(), h.guest()
		h.gather(newRoom{}, old, other)
		h.must(old.Start())
		ask := old.last("step").Asks[0].ID
		newer := h.connect(old)
		if newer.last("step").Asks[0].ID != ask || old.closed == nil || *old.closed != online.Replaced {
			t.Fatal("the new connection did not take over")
		}
		h.refused("conflict", old.Leave())
		old.Disconnect()
		if !newer.where().Online || !other.last("room").Room.Seats[0].Online {
			t.Error("the old connection's close took the user offline")
		}
		newer.answer("1")
		if len(old.all("step")) != 1 {
			t.Error("the old connection still gets steps")
		}
	})
}

func TestPrivateRooms(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		coded, locked, visitor := h.guest(), h.guest(), h.guest()
		h.gather(newRoom{Private: true}, coded)
		id := h.gather(newRoom{Password: "芝麻开门"}, locked)
		page, err := h.Rooms(wire.RoomQuery{})
		h.must(err)
		if len(page.Rooms) != 1 || page.Rooms[0].ID != id || !page.Rooms[0].Locked {
			t.Errorf("the list is %+v", page)
		}
		for _, enter := range []func(door) (string, error){visitor.Join, visitor.Watch} {
			_, err = enter(door{RoomID: id, Password: "guess"})
			h.refused("wrong_password", err)
		}
		_, err = visitor.Join(door{RoomID: id, Password: "芝麻开门"})
		h.must(err)
		_, err = visitor.Join(door{Code: strings.ToLower(coded.last("room").Room.Code)})
		h.must(err)
		if visitor.where().RoomID != coded.where().RoomID {
			t.Error("the code led elsewhere")
		}
	})
}

func TestRoomListIsPagedAndLive(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		var ids, listed []string
		for range 5 {
			ids = slices.Insert(ids, 0, h.gather(newRoom{}, h.guest()))
		}
		follower := h.guest()
		for query := (wire.RoomQuery{Game: "pick", Limit: 2}); ; {
			reply, err := follower.Request(wire.RoomsRequest{Game: query.Game, Limit: query.Limit, After: query.After, Live: true})
			h.must(err)
			page := reply.(wire.RoomPage)
			for _, room := range page.Rooms {
				listed = append(listed, room.ID)
			}
			query.After = page.Next
			if page.Next == "" {
				break
			}
		}
		if !slices.Equal(listed, ids) {
			t.Errorf("listed %v, not %v", listed, ids)
		}

		added := h.gather(newRoom{}, h.guest(), h.guest())
		h.gather(newRoom{Private: true}, h.guest())
		h.must(h.CloseRoom(ids[0], wire.Moderation{}))
		h.pass(time.Second)
		news := follower.all("rooms")
		if len(news) != 1 || len(news[0].Changed) != 1 || news[0].Changed[0].ID != added || !slices.Equal(news[0].Removed, ids[:1]) {
			t.Errorf("the news is %+v", news)
		}
	})
}

func TestRematchBeginsWhenAllAgree(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.play(newRoom{}, "1", a, b)
		first := a.last("room").Room
		h.must(a.Rematch())
		if room := b.last("room").Room; room.State != wire.Finished || !room.Seats[0].Ready {
			t.Fatalf("%+v", room)
		}
		h.must(b.Rematch())
		if room := b.last("room").Room; room.State != wire.Playing || room.ID != first.ID || room.GameID == first.GameID || b.where().Seat != 1 {
			t.Fatalf("%+v", room)
		}
		b.answer("0")
		h.must(b.Rematch())
		h.must(a.Leave())
		page, err := h.Rooms(wire.RoomQuery{})
		h.must(err)
		if room := b.last("room").Room; room.State != wire.Finished || room.Seats[0].Ready || !room.Seats[1].Left || len(page.Rooms) != 0 {
			t.Errorf("alone, the room should stay as it ended, and unlisted: %+v", room)
		}
		if notice := b.last("notice"); notice.Kind != "partner_left" {
			t.Errorf("the one who asked was told %+v", notice)
		}
		h.refused("conflict", b.Rematch())
	})
}

func TestRematchWaitsForWhoeverIsOffline(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.play(newRoom{}, "1", a, b)
		h.must(b.Rematch())
		b.Disconnect()
		h.must(a.Rematch())
		if state := a.last("room").Room.State; state != "finished" {
			t.Fatalf("with one player away, the room is %s", state)
		}
		h.connect(b).answer("1") // they now have seat 1
	})
}

func TestHallClearsUp(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		talker, silent, offline := h.guest(), h.guest(), h.guest()
		h.gather(newRoom{}, talker, silent, offline)
		winner, loser := h.guest(), h.guest()
		h.play(newRoom{}, "1", winner, loser)
		thinker, absent, watcher := h.guest(), h.guest(), h.guest()
		_, err := watcher.Watch(door{RoomID: h.gather(newRoom{}, thinker, absent)})
		h.must(err)
		h.must(thinker.Start())
		for _, p := range []*person{offline, loser, thinker, absent, watcher} {
			p.Disconnect()
		}
		inRooms := func(want ...*person) {
			t.Helper()
			for i, p := range []*person{talker, silent, offline, winner, loser, thinker, absent, watcher} {
				if in := p.where().RoomID != ""; in != slices.Contains(want, p) {
					t.Fatalf("person %d in a room: %v", i, in)
				}
			}
		}
		h.pass(5 * time.Minute)
		inRooms(talker, silent, winner, loser, thinker, absent)
		h.pass(10 * time.Minute)
		h.must(talker.say("", "anyone?"))
		inRooms(talker, silent, thinker, absent)
		h.pass(15 * time.Minute)
		inRooms(talker, thinker, absent)
		h.pass(13 * 24 * time.Hour)
		inRooms(thinker, absent) // an untimed game waits
		h.connect(thinker).answer("1")
	})
}

func TestGameWithNoPersonLeftIsAbandoned(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.gather(newRoom{Private: true}, a, b)
		h.must(a.Start())
		h.must(b.Leave())
		if seat := a.last("room").Room.Seats[1]; !seat.Bot {
			t.Errorf("no bot took over: %+v", seat)
		}
		h.must(a.Leave())
		h.pass(time.Second)
		games, err := h.RecordedGames("", store.Page{})
		h.must(err)
		if games[0].State != scheduler.Abandoned || h.Stats().Rooms+int(h.Stats().AwakeGames) != 0 {
			t.Errorf("%+v; %+v", games, h.Stats())
		}
		if first := b.standing(); first.Losses != 1 {
			t.Errorf("the first to leave has %+v", first)
		}
	})
}

func TestCapsSayFull(t *testing.T) {
	caps := func(c *engine.Config) { c.Hall.MaxRooms, c.Hall.MaxRoomsPerUser, c.Hall.MaxWatchers = 3, 2, 1 }
	inHall(t, caps, func(h *rig) {
		busy := h.guest()
		for range 3 {
			h.gather(newRoom{}, busy) // each closes the one before
		}
		h.gather(newRoom{}, busy, h.guest())
		id := h.gather(newRoom{}, busy, h.guest())
		_, err := busy.Create(newRoom{Game: "pick"})
		h.refused("full", err)
		h.gather(newRoom{}, h.guest())
		_, err = h.guest().Create(newRoom{Game: "pick"})
		h.refused("full", err)
		_, err = h.guest().Watch(door{RoomID: id})
		h.must(err)
		_, err = h.guest().Watch(door{RoomID: id})
		h.refused("full", err)
	})
}

func TestChatStaysWhereItIsSaid(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		idler, a, b, watcher := h.guest(), h.guest(), h.guest(), h.guest()
		_, err := watcher.Watch(door{RoomID: h.gather(newRoom{}, a, b)})
		h.must(err)
		round := func() {
			for p, text := range map[*person]string{idler: "hall", a: "你好", watcher: "psst"} {
				h.must(p.say("", text))
			}
			forbidden, unknown := watcher.say("all", "play there!"), watcher.say("nowhere", "x")
			h.refused("forbidden", forbidden)
			if forbidden.Error() != unknown.Error() {
				t.Errorf("%v, but %v", forbidden, unknown)
			}
		}
		round()
		h.must(a.Start())
		round()
		for p, want := range map[*person]string{idler: "hall hall", b: "你好 你好", watcher: "psst psst 你好 你好"} {
			var heard []string
			for _, m := range p.all("chat") {
				heard = append(heard, m.Text)
			}
			slices.Sort(heard)
			if strings.Join(heard, " ") != want {
				t.Errorf("heard %v, not %s", heard, want)
			}
		}
		h.refused("invalid", a.say("", strings.Repeat("字", hall.MaxChatLength+1)))
	})
}
