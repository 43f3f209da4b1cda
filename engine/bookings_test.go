package engine_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func tableFor(key string, people ...*person) hall.Booking {
	b := hall.Booking{Key: key, Group: "cup", Game: "pick", Wait: 5 * time.Minute, PlayWithout: true}
	for _, p := range people {
		b.UserIDs = append(b.UserIDs, p.id)
	}
	return b
}

func (h *rig) book(b hall.Booking) string {
	h.t.Helper()
	booked, err := h.Book([]hall.Booking{b})
	h.must(err)
	h.must(booked[0].Err)
	return booked[0].RoomID
}

func (h *rig) booking(key string) store.Booking {
	h.t.Helper()
	h.pass(0)
	found, err := h.Store().Bookings([]string{key, "never made"})
	h.must(err)
	if len(found) != 1 {
		h.t.Fatalf("%s: found %v", key, found)
	}
	return found[key]
}

func (p *person) come(roomID string) {
	p.h.t.Helper()
	_, err := p.Join(door{RoomID: roomID})
	p.h.must(err)
}

func TestAKeyHasOneRoomThroughRestartsAndAfterItsGame(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b, stranger := h.guest(), h.guest(), h.guest()
		table := tableFor("final", b, a)
		rooms := make([]string, 4)
		var all sync.WaitGroup
		for i := range rooms {
			all.Go(func() { rooms[i] = h.book(table) })
		}
		all.Wait()
		roomID := rooms[0]
		_, err := stranger.Join(door{RoomID: roomID})
		h.refused(wire.CodeConflict, err)
		if listed, _ := h.Rooms(wire.RoomQuery{}); len(slices.Compact(rooms)) != 1 || h.Stats().Rooms != 1 || len(listed.Rooms) != 0 {
			t.Fatalf("made %v, and listed %v", rooms, listed)
		}
		a.come(roomID)
		h.refused(wire.CodeConflict, a.Start())

		// An outage past the deadline makes no no-shows.
		h.must(h.Close())
		time.Sleep(time.Hour)
		h.open()
		h.pass(50 * time.Second)
		a, b = h.connect(a), h.connect(b)
		if called := b.last("notice"); h.book(table) != roomID || called.Kind != wire.NoticeTable || called.RoomID != roomID || len(a.all("notice")) > 0 {
			t.Fatalf("b was told %+v, and a %+v", called, a.all("notice"))
		}
		b.come(roomID)
		if got := h.booking("final"); got.State != wire.Playing || got.Over() {
			t.Fatalf("%+v", got)
		}
		b.answer("2")
		h.refused(wire.CodeConflict, a.Rematch())
		h.pass(time.Hour)
		h.restart()
		got := h.booking("final")
		want := []store.BookedPlayer{{UserID: b.id, Seat: 1, Outcome: store.Loss}, {UserID: a.id, Seat: 2, Outcome: store.Win}}
		if h.book(table) != roomID || h.Stats().Rooms != 0 || got.State != wire.Finished || !slices.Equal(got.Players, want) {
			t.Fatalf("%+v", got)
		}
	})
}

func TestThoseWhoDoNotComeAreAbsent(t *testing.T) {
	var mutex sync.Mutex
	var alerted []string
	inHall(t, func(c *engine.Config) {
		c.Timing.Checkpoint = 4 * time.Second // alerts are polled twice as often
		c.OnTurn = func(turn engine.Turn) {
			mutex.Lock()
			defer mutex.Unlock()
			if turn.Kind == wire.NoticeTable && turn.Game == "pick" && turn.Remaining > 4*time.Minute && turn.Remaining <= 5*time.Minute {
				alerted = append(alerted, turn.UserID)
			}
		}
	}, func(h *rig) {
		free, done, offline, busy, banned, lonely, decliner := h.guest(), h.guest(), h.guest(), h.guest(), h.guest(), h.guest(), h.guest()
		h.play(newRoom{}, "1", done, h.guest())
		h.gather(newRoom{}, busy, h.guest())
		h.must(busy.Start())
		offline.Disconnect()
		h.must(h.Ban(banned.id, true, wire.Moderation{}))
		big := tableFor("big", offline, done, busy, free)
		big.Summon = true
		wrong := tableFor("wrong", free)
		booked, err := h.Book([]hall.Booking{big, wrong, tableFor("banned", banned, lonely), tableFor("declined", lonely, decliner)})
		h.must(err)
		h.refused("invalid", booked[1].Err)
		h.must(decliner.ask(wire.DeclineRequest{RoomID: booked[3].RoomID}))
		if free.where().RoomID != booked[0].RoomID || done.where().RoomID != booked[0].RoomID || busy.where().RoomID == booked[0].RoomID {
			t.Fatal("only those who are free must be taken to the table")
		}
		free.Disconnect() // they have come all the same
		h.pass(5*time.Minute - time.Second)
		if got := h.booking("big"); got.State != wire.Waiting {
			t.Fatalf("%+v", got)
		}
		h.pass(time.Second)
		for key, want := range map[string]string{
			"big":      fmt.Sprint(wire.Playing, []string{offline.id, busy.id}, []store.BookedPlayer{{UserID: done.id, Seat: 1}, {UserID: free.id, Seat: 2}}),
			"banned":   fmt.Sprint(store.CalledOff, []string{banned.id}, []store.BookedPlayer{}),
			"declined": fmt.Sprint(store.CalledOff, []string{decliner.id}, []store.BookedPlayer{}),
		} {
			if got := h.booking(key); fmt.Sprint(got.State, got.Absent, got.Players) != want {
				t.Errorf("%s is %+v, not %s", key, got, want)
			}
		}
		mutex.Lock()
		defer mutex.Unlock()
		slices.Sort(alerted)
		if !slices.Equal(alerted, []string{offline.id, busy.id}) {
			t.Errorf("alerted %v", alerted)
		}
		if told := h.connect(offline).all("notice"); len(told) != 1 || told[0].Kind != "expired" {
			t.Errorf("the no-show was told %+v", told)
		}
	})
}
