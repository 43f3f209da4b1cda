package engine_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/moonhall/moonhall/wire"
)

func TestADisplayKeepsItsRoomOpen(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		tv, ann, bo, cy := h.guest(), h.guest(), h.guest(), h.guest()
		room := func() *wire.Room { return tv.last("room").Room }
		expect := func(state string, seats, host int) {
			t.Helper()
			if r := room(); r.State != state || len(r.Seats) != seats || r.Host != host || r.Display != tv.id || len(tv.last("room").You) > 0 {
				t.Fatalf("want %s with %d seats and host %d, not %+v", state, seats, host, r)
			}
		}
		join := func(p *person) error {
			_, err := p.Join(door{Code: room().Code})
			return err
		}
		_, err := tv.Create(newRoom{Game: "pick", SeatCount: 2, Display: true})
		h.must(err)
		if code := room().Code; !regexp.MustCompile(`^[^AEIOUY\d]{4}$`).MatchString(code) {
			t.Errorf("the code is %q", code)
		}
		h.must(join(cy))
		h.must(cy.Leave())
		h.must(join(tv))
		expect(wire.Waiting, 0, 0)

		h.must(join(ann))
		h.must(ann.AddBot())
		h.must(join(bo)) // in place of the bot
		h.refused("full", join(cy))
		h.refused("forbidden", bo.Start())
		h.must(ann.Start())
		tv.Disconnect()
		h.pass(6 * time.Minute)
		if shown := ann.last("room").Room.Display; shown != "" {
			t.Error("the phones still count on the display")
		}
		tv = h.connect(tv)
		ann.answer("1")
		h.must(bo.Rematch())
		expect(wire.Finished, 2, 1)
		h.must(bo.Leave())
		h.must(join(cy)) // between two games
		expect(wire.Finished, 2, 1)
		h.refused("full", join(bo))
		h.must(ann.Rematch())
		expect(wire.Waiting, 2, 1)

		h.must(tv.Start())
		ann.answer("1")
		h.pass(16 * time.Minute)
		expect(wire.Waiting, 2, 1)
		h.must(ann.Leave())
		h.must(cy.Leave())
		tv.Disconnect()
		h.pass(6 * time.Minute)
		h.refused("not_found", join(ann))
	})
}

func TestWhoComesTooLateForADisplaysGameIsInTheNext(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		tv, ann, bo, cy := h.guest(), h.guest(), h.guest(), h.guest()
		room := func() *wire.Room { return tv.last("room").Room }
		join := func(p *person) {
			t.Helper()
			_, err := p.Join(door{Code: room().Code})
			h.must(err)
		}
		_, err := tv.Create(newRoom{Game: "pick", SeatCount: 2, Display: true})
		h.must(err)
		join(ann)
		h.must(ann.AddBot())
		h.must(ann.Start())
		join(bo)
		h.must(bo.Leave())
		join(cy)
		join(cy)
		ann.answer("1")
		if r := room(); r.State != wire.Finished || len(r.Next) != 1 || r.Next[0].UserID != cy.id || len(cy.last("room").You) > 0 {
			t.Fatalf("Cy should watch the result, and be next: %+v", r)
		}
		h.must(tv.Rematch())
		if r := room(); r.State != wire.Waiting || len(r.Seats) != 2 || r.Next != nil || r.Watchers != 1 || len(cy.last("room").You) != 1 {
			t.Fatalf("Cy should have the bot's seat: %+v", r)
		}
	})
}

func TestCodesGrowWithTheNumberOfDisplays(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		for count := 1; count <= 17; count++ {
			tv := h.guest()
			_, err := tv.Create(newRoom{Game: "pick", Display: true})
			h.must(err)
			if code := tv.last("room").Room.Code; len(code) != 4+count/17 {
				t.Errorf("display %d has the code %q", count, code)
			}
		}
	})
}
