package engine_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// inTurns runs a game in which two seats are asked in turn, twice each. expect checks
// the alerts of the time that it lets pass.
func inTurns(t *testing.T, turnSeconds int, test func(h *rig, roomID string, a, b *person, expect func(time.Duration, ...string))) {
	var turns chan engine.Turn
	inHall(t, func(c *engine.Config) {
		c.Games = bundle.FS(fstest.MapFS{"pick/game.lua": {Data: []byte(`return { players = 2, daily = true, play = function(room)
			for turn = 1, 4 do room.players[2 - turn % 2]:ask({ name = "n", choices = { 1, 2 }, timeout = 600 }) end
		end }`)}})
		turns = make(chan engine.Turn, 100)
		c.Timing.Checkpoint = 4 * time.Second
		c.OnTurn = func(turn engine.Turn) { turns <- turn }
	}, func(h *rig) {
		a, b := h.guest(), h.guest()
		roomID, err := a.Create(newRoom{Game: "pick", TurnSeconds: turnSeconds})
		h.must(err)
		_, err = b.Join(door{RoomID: roomID})
		h.must(err)
		if turnSeconds == 0 {
			h.must(b.Ready(true))
			h.must(a.Start())
		}
		test(h, roomID, a, b, func(wait time.Duration, want ...string) {
			h.t.Helper()
			h.pass(wait)
			var heard []string
			for len(turns) > 0 {
				turn := <-turns
				who := map[string]string{a.id: "a", b.id: "b"}[turn.UserID]
				heard = append(heard, fmt.Sprint(who, " ", turn.Kind, " ", turn.Remaining.Round(time.Minute)))
				if turn.RoomID != roomID {
					h.t.Errorf("%+v", turn)
				}
			}
			if !slices.Equal(heard, want) {
				h.t.Fatalf("heard %q, not %q", heard, want)
			}
		})
	})
}

func TestADailyTurnHasOneAlertAndOneReminderForThoseWhoDoNotLook(t *testing.T) {
	inTurns(t, 3600, func(h *rig, roomID string, a, b *person, expect func(time.Duration, ...string)) {
		b.Disconnect()
		expect(5 * time.Minute) // a is looking
		a.answer("1")
		expect(time.Minute, "b turn 1h0m0s")

		// An outage stops the game's time, and so puts the reminder off.
		h.must(h.Close())
		time.Sleep(30 * time.Minute)
		h.open()
		expect(43 * time.Minute)
		expect(2*time.Minute, "b reminder 15m0s")
		expect(10 * time.Minute)

		a, b = h.connect(a), h.connect(b)
		b.answer("1")
		expect(100 * time.Second)
		h.must(a.ask(wire.AwayRequest{}))   // with the turn unplayed
		expect(time.Minute, "a turn 58m0s") // at the next half minute
		_, err := a.Join(door{RoomID: roomID})
		h.must(err)
		expect(50 * time.Minute) // a looks when the reminder is due
		a.answer("1")
		a.Disconnect()
		b.answer("1")
		expect(time.Minute, "a end 0s")
		h.restart()
		expect(time.Minute)
	})
}

func TestALiveTurnHasOneAlertHoweverOftenItsPlayerComesAndGoes(t *testing.T) {
	inTurns(t, 0, func(h *rig, _ string, a, b *person, expect func(time.Duration, ...string)) {
		expect(time.Minute)
		a.Disconnect()
		expect(5*time.Second, "a turn 9m0s")
		for range 2 {
			a = h.connect(a)
			expect(5 * time.Second)
			a.Disconnect()
			expect(40 * time.Second)
		}
		h.connect(a).answer("1")
		b.answer("1")
		expect(time.Minute)
	})
}

func TestOffersAndRematchesAreListedAndAlertedOnce(t *testing.T) {
	const rules = `return { players = 3, daily = true, play = function(room)
		local a, b = room.players[1], room.players[2]
		local function offerTo(p) room:on("accept", { offer = "Draw offered", players = { p } }, function() room:finish({}) end) end
		room:on("offer", function() offerTo(nil) offerTo(b) end)
		room:on("withdraw", function() offerTo(nil) end)
		a:ask({ name = "n", choices = { 1 }, timeout = false })
		b:ask({ name = "n", choices = { 1 }, timeout = false })
	end }`
	turns := make(chan engine.Turn, 100)
	inHall(t, func(c *engine.Config) {
		c.Games = bundle.FS(fstest.MapFS{"turns/game.lua": {Data: []byte(rules)}})
		c.Timing.Checkpoint = 4 * time.Second
		c.OnTurn = func(turn engine.Turn) { turns <- turn }
	}, func(h *rig) {
		a, b, c := h.guest(), h.guest(), h.guest()
		id := a.invite(day, b, c)
		b.Away()
		act := func(p *person, name string) {
			reply := make(chan error, 1)
			p.Act(name, nil, func(err error) { reply <- err })
			h.must(<-reply)
		}
		expect := func(want string) {
			t.Helper()
			h.pass(time.Minute)
			var heard []string
			for len(turns) > 0 {
				turn := <-turns
				heard = append(heard, fmt.Sprint(turn.Seat, turn.Kind))
			}
			slices.Sort(heard)
			mine := b.mine().Games[0]
			if got := fmt.Sprintf("%v %q turn:%t rematch:%t", heard, mine.Offer, mine.YourTurn, mine.RematchOffered); got != want {
				t.Fatalf("got %s, not %s", got, want)
			}
		}
		expect(`[] "" turn:false rematch:false`)
		before := len(b.all("my_games"))
		act(a, "offer")
		expect(`[2offer] "Draw offered" turn:false rematch:false`)
		if len(b.all("my_games")) == before || c.mine().Games[0].Offer != "" {
			t.Error("the offer is no news to its receiver, or another has it")
		}
		act(a, "offer")
		a.answer("1")
		h.pass(time.Minute)
		h.restart()
		expect(`[2turn] "Draw offered" turn:true rematch:false`)
		a, c = h.connect(a), h.connect(c)
		act(a, "withdraw")
		expect(`[] "" turn:true rematch:false`)
		act(a, "offer")
		expect(`[2offer] "Draw offered" turn:true rematch:false`)

		b = h.connect(b).enters(id)
		act(b, "accept")
		expect(`[] "" turn:false rematch:false`)
		b.Away()
		h.must(a.Rematch())
		h.restart()
		a, c = h.connect(a), h.connect(c)
		expect(`[2rematch] "" turn:false rematch:true`)
		h.must(c.Rematch())
		expect(`[] "" turn:false rematch:true`)

		h.must(a.Leave())
		h.must(c.Leave())
		expect(`[] "" turn:false rematch:false`)
	})
}

func TestARematchThatWasWithdrawnIsNotAlerted(t *testing.T) {
	inTurns(t, 3600, func(h *rig, _ string, a, b *person, expect func(time.Duration, ...string)) {
		for _, p := range []*person{a, b, a, b} {
			p.answer("1")
		}
		expect(time.Minute)
		b.Away()
		h.must(a.Rematch())
		h.must(a.Leave())
		expect(time.Minute)
	})
}
