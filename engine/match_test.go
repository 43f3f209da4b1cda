package engine_test

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func (p *person) standing() store.Standing {
	profile, err := p.h.Profile(p.id)
	p.h.must(err)
	if len(profile.Standings) == 0 {
		return store.Standing{}
	}
	return profile.Standings[0]
}

func TestMatchingPrefersCloseRatingsAndWidensWithTheWait(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		strong, weak := h.guest(), h.guest()
		h.pass(24 * time.Hour) // so that their ratings do not stay provisional
		for range 20 {
			h.play(newRoom{}, "1", strong, weak)
		}
		gap := strong.standing().Rating - weak.standing().Rating
		h.must(strong.Queue("pick", 0))
		h.must(weak.Queue("pick", 0))
		a, b := h.guest(), h.guest()
		h.must(a.Queue("pick", 0))
		h.must(b.Queue("pick", 0))
		if room := a.last("room").Room; room.State != wire.Playing || !room.Rated || b.where().RoomID != room.ID {
			t.Errorf("the equals were not matched at once: %+v", room)
		}

		wait := time.Duration((gap - 100) / 20 * float64(time.Second))
		h.pass(wait - time.Millisecond)
		if wait < 5*time.Second || strong.where().Queue != "pick" {
			t.Fatalf("%.0f points apart, and matched before %v", gap, wait)
		}
		h.pass(2 * time.Millisecond)
		if strong.where().RoomID == "" || strong.where().RoomID != weak.where().RoomID {
			t.Error("the wait did not widen the match")
		}
	})
}

func TestNobodyWhoCancelledOrWentOfflineIsMatched(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		cancels, drops, stays, wantsTwo := h.guest(), h.guest(), h.guest(), h.guest()
		h.must(wantsTwo.Queue("pick", 2))
		h.must(cancels.Queue("pick", 3))
		h.must(drops.Queue("pick", 3))
		h.must(cancels.Unqueue())
		drops.Disconnect()
		h.must(stays.Queue("pick", 3))
		stays = h.connect(stays)
		h.must(stays.Queue("pick", 3)) // not matched with themselves
		h.must(h.guest().Queue("pick", 3))
		h.pass(time.Hour)
		if h.Stats().Rooms != 0 || h.Stats().Queued != 3 {
			t.Fatalf("%+v", h.Stats())
		}
		h.must(h.guest().Queue("pick", 3))
		if seats := stays.last("room").Room.Seats; len(seats) != 3 || wantsTwo.where().Queue == "" {
			t.Errorf("%+v", seats)
		}
		h.refused("conflict", stays.Unqueue())
		h.refused("invalid", cancels.Queue("pick", 5))
	})
}

func TestOnlyPublicGamesBetweenPeopleAreRated(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.play(newRoom{Private: true}, "1", a, b)
		h.play(newRoom{Password: "x"}, "0", a, b)
		h.gather(newRoom{}, a, b)
		h.must(a.AddBot())
		h.must(a.Start())
		a.answer("3")
		if s := a.standing(); s.Rating != 1500 || s.RatedGames != 0 || s.Wins != 1 || s.Draws != 1 || s.Losses != 1 {
			t.Errorf("%+v", s)
		}

		h.play(newRoom{}, "2", a, b)
		h.restart()
		board, err := h.Leaderboard("pick", 0)
		h.must(err)
		if len(board) != 2 || board[0].User.ID != b.id || board[0].Rating != 1516 || board[1].Rating != 1484 {
			t.Errorf("%+v", board)
		}
		for reader, want := range map[*person]int{a: 4, b: 2} { // b does not see a's private games
			history, err := h.History(engine.Caller{User: store.User{Identity: store.Identity{ID: reader.id}}}, a.id, store.Page{})
			h.must(err)
			if len(history) != want || history[0].Outcome != store.Loss || history[0].RatingChange != -16 {
				t.Errorf("%+v", history)
			}
		}
	})
}
