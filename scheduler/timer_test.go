package scheduler

import (
	"errors"
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestAskTimesOutAtItsDeadline(t *testing.T) {
	inBubble(t, func(f *fixture) {
		player := f.open(rulesOf(t, counting), 1, 0).seats[0]
		f.pass(30*time.Second - time.Millisecond)
		player.expect("timeout", 0.0)
		f.pass(time.Millisecond)
		player.expect("timeout", 1.0)
		if remaining := player.ask().RemainingMS; remaining != 30_000 {
			t.Errorf("the next ask has %d ms", remaining)
		}
	})
}

func TestDelayWaitAndWake(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `
			room:delay(1.5)
			room.public.at = room:now()
			room.public.data, room.public.how = room:wait("bell", 10)
			room.public.data, room.public.how = room:wait("bell", 10)
			room.public.at = room:now()`), 1, 0)
		player := tb.seats[0]
		wake := func() error {
			reply := make(chan error)
			tb.Wake("bell", []byte(`"ding"`), func(err error) { reply <- err })
			return <-reply
		}
		f.pass(1499 * time.Millisecond)
		player.expect("at", nil)
		if wake() == nil {
			t.Error("a wake with no waiter was taken")
		}
		f.pass(time.Second)
		player.expect("at", 1.5)
		if err := wake(); err != nil {
			t.Fatal(err)
		}
		player.expect("how", "woken")
		player.expect("data", "ding")
		f.pass(10 * time.Second)
		player.expect("how", "timeout")
		player.expect("at", 12.499)
	})
}

func TestReplySentTwiceNeverAnswersTheNextAsk(t *testing.T) {
	inBubble(t, func(f *fixture) {
		player := f.open(rulesOf(t, counting), 1, 0).seats[0]
		id := player.ask().ID
		first, second := player.post(id, "3"), player.post(id, "3")
		if first, second := <-first, <-second; first != nil || !errors.Is(second, game.ErrStale) {
			t.Errorf("the replies are %v and %v", first, second)
		}
		player.expect("sum", 3.0)
	})
}

func TestAnswerThatRacesItsDeadlineHasOneOutcome(t *testing.T) {
	inBubble(t, func(f *fixture) {
		player := f.open(rulesOf(t, counting), 1, 0).seats[0]
		answered, timedOut := 0.0, 0.0
		for round := range 1000 {
			ask := player.ask()
			// Just before, at the very instant of, and just after the deadline.
			early := time.Duration(1-round%3) * time.Microsecond
			time.Sleep(time.Duration(ask.RemainingMS)*time.Millisecond - early)
			switch err := <-player.post(ask.ID, "1"); {
			case err == nil && early > 0:
				answered++
			case errors.Is(err, game.ErrStale) && early <= 0:
				timedOut++
			default:
				t.Fatalf("round %d, %v early: %v", round, early, err)
			}
			player.expect("answered", answered)
			player.expect("timeout", timedOut)
			f.pass(early) // back to a whole millisecond
			if early < 0 {
				f.pass(time.Millisecond + early)
				player = player.room.listener.(*table).sit(1) // for the time that is left
			}
		}
	})
}

func TestIdleRoomsCostNothing(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1 }, timeout = false })`)
		for range 100 {
			f.open(rules, 1, 0)
		}
		f.pass(time.Second)
		before := f.Stats()
		f.pass(1000 * time.Hour) // a tick would take this test an age
		if after := f.Stats(); after != before || after.Steps != 100 || len(f.threads[0].timers) != 0 {
			t.Errorf("from %+v to %+v, with %d timers", before, after, len(f.threads[0].timers))
		}
	})
}

func TestBotsPauseLikePeople(t *testing.T) {
	inBubble(t, func(f *fixture) {
		watcher := f.open(rulesOf(t, counting), 0, 1).sit(game.Watcher)
		f.pass(399 * time.Millisecond)
		watcher.expect("answered", 0.0)
		f.pass(80 * time.Second)
		if moves := watcher.look().public("answered").(float64); moves < 80 || moves > 120 {
			t.Errorf("%v moves in 80 s, at about 0.8 s each", moves)
		}
	})
}

func TestBotStandsInUntilThePlayerReturns(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		watcher := tb.sit(game.Watcher)
		tb.seats[0].Detach()
		f.pass(89 * time.Second)
		watcher.expect("answered", 0.0)
		watcher.expect("timeout", 2.0)
		f.pass(10 * time.Second)
		moves := watcher.look().public("answered")
		if moves == 0.0 {
			t.Fatal("no bot stood in")
		}
		tb.sit(1)
		f.pass(20 * time.Second)
		watcher.expect("answered", moves)
	})
}

func TestUntimedAndDayLongAsksWaitForTheirPlayer(t *testing.T) {
	for _, timeout := range []string{"false", "86400"} {
		inBubble(t, func(f *fixture) {
			tb := f.open(rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1 }, timeout = `+timeout+` })`), 1, 0)
			id := tb.seats[0].ask().ID
			tb.seats[0].Detach()
			f.pass(23 * time.Hour)
			if back := tb.sit(1).ask().ID; back != id {
				t.Errorf("the ask %s is now %s", id, back)
			}
		})
	}
}

func TestRulesHearOfPresenceOnlyIfTheyListen(t *testing.T) {
	const wait = `room:wait("never")`
	inBubble(t, func(f *fixture) {
		deaf := f.open(rulesOf(t, wait), 1, 0)
		listening := f.open(rulesOf(t, `
			room.public.heard = ""
			for _, name in ipairs({ "offline", "online", "leave" }) do
				room:on(name, function(p) room.public.heard = room.public.heard .. name .. p.seat .. " " end)
			end
			`+wait), 2, 0)
		for _, tb := range []*table{deaf, listening} {
			newer := tb.sit(1) // replacing a connection is no absence
			tb.seats[0].Detach()
			newer.Detach()
			tb.sit(1)
		}
		listening.Leave(1, false)
		listening.seats[1].expect("heard", "offline1 online1 leave1 ")
		if steps := len(deaf.stored().Record.Entries); steps != 1 {
			t.Errorf("a flapping socket made %d steps", steps)
		}
	})
}
