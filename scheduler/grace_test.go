package scheduler

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// clocked gives seat 1 a chess clock of 20 s.
const clocked = `
	local clock = require("moonhall.clocks").new(room, 20)
	room.public.left = 20
	repeat
		local _, how = clock:ask(room.players[1], { name = "n", choices = { 1 } })
		room.public.left = clock.left[room.players[1]]
	until how == "timeout"`

func TestAClockIsNotChargedTheGrace(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, clocked), 1, 0)
		f.pass(17 * time.Second)
		f.Close()
		f.config.ClockMillis = f.journal.clock
		f.Scheduler = New(f.config)
		tb.adopt()
		f.pass(14 * time.Second) // long past the 3 s that were left
		player := tb.sit(1)
		if shown := player.ask().RemainingMS; shown != 15_000 {
			t.Errorf("the ask shows %d ms", shown)
		}
		if frame := string(player.received()[0]); !strings.Contains(frame, `"held_ms":12000`) {
			t.Errorf("a layout's countdown cannot agree with that by %s", frame)
		}
		f.pass(3500 * time.Millisecond)
		player.answer("1")
		player.expect("left", 3.0)
		f.pass(2999 * time.Millisecond)
		if tb.state() != game.Playing {
			t.Fatal("the next ask lost time")
		}
		f.pass(time.Millisecond)
		if tb.state() != game.Finished {
			t.Error("the next ask got the rest of the grace")
		}
	})
}

func TestACrashOfAQuietServerGivesBackLittle(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1 }, timeout = 600 })`), 1, 0)
		f.pass(303 * time.Second)
		f.crash(time.Hour)
		tb.adopt()
		if left := tb.sit(1).ask().RemainingMS; left < 297_000 || left > 302_000 {
			t.Errorf("297 s were left, and now %d ms", left)
		}
	})
}

func TestACommitThatHangsIsNotCharged(t *testing.T) {
	inBubble(t, func(f *fixture) {
		player := f.open(rulesOf(t, clocked), 1, 0).seats[0]
		id := player.ask().ID
		f.journal.setFault(func() (bool, error) {
			f.journal.setFault(nil)
			time.Sleep(time.Minute)
			return true, nil
		})
		if err := <-player.post(id, "1"); err != nil {
			t.Fatal(err)
		}
		player.answer("1")
		player.expect("left", 20-lateMillis/1000.0)
	})
}

// distant is a screen on another node, which answers a ping when it is told to.
type distant struct {
	screen
	pings chan func(reached bool)
}

func (d *distant) Confirm(done func(reached bool)) { d.pings <- done }

func (tb *table) sitFarAway(seat int) *distant {
	d := &distant{screen: screen{t: tb.f.t}, pings: make(chan func(bool), 1)}
	d.Viewer = tb.Attach(seat, d)
	tb.seats[seat-1].Detach()
	return d
}

func TestATimeoutWaitsUntilThePlayersNodeIsKnownToBeAlive(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, clocked)
		alive, dead := f.open(rules, 1, 0), f.open(rules, 1, 0)
		onAlive, onDead := alive.sitFarAway(1), dead.sitFarAway(1)
		f.pass(20 * time.Second)
		(<-onAlive.pings)(true)
		if alive.state() != game.Finished {
			t.Error("a player who could answer has not timed out")
		}

		f.pass(3 * time.Second) // the node died with 2 s left, and is now given up on
		(<-onDead.pings)(false)
		onDead.Cut(5 * time.Second)
		f.pass(10 * time.Second)
		back := dead.sit(1)
		back.answer("1")
		back.expect("left", 2.0)
	})
}

func TestWhoeverCannotReachTheHallIsNotCharged(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, clocked)
		returns, staysAway := f.open(rules, 1, 0), f.open(rules, 1, 0)
		f.pass(10 * time.Second)
		returns.seats[0].Detach()
		staysAway.seats[0].Detach()
		f.pass(5 * time.Second)
		for seconds := range time.Duration(30) {
			f.pass(time.Second)
			f.Unreachable((seconds + 1) * time.Second)
		}
		back := returns.sit(1)
		back.answer("1")
		back.expect("left", 5.0)
		f.pass(f.config.Timing.RecoveryGrace - time.Millisecond)
		if staysAway.state() != game.Playing {
			t.Error("the grace was cut short")
		}
		f.pass(time.Millisecond)
		if staysAway.state() != game.Finished {
			t.Error("the grace has no end")
		}
	})
}

func TestAnAnswerIsJudgedByWhenItArrived(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, clocked)
		player, other := f.open(rules, 1, 0).seats[0], f.open(rules, 1, 0)
		id, reply := player.ask().ID, make(chan error, 1)
		other.Inspect(func(*game.Game, int64) { time.Sleep(time.Minute) }, func(error) {}) // holds the only thread
		time.Sleep(500 * time.Millisecond)
		player.Answer(id, []byte("1"), false, func(err error) { reply <- err })
		if err := <-reply; err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		player.expect("left", 19.5)
		player.answer("1") // nor is the wait charged to the next ask
		player.expect("left", 19.5)
	})
}

func TestOnlyACrashCountsAgainstAReplay(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		f.pass(0)
		for range 2 * MaxAttempts {
			f.Close()
			f.Scheduler = New(f.config)
			release := f.holdWorkers()
			tb.adopt()
			tb.sit(1)
			f.pass(time.Second)
			if tb.stored().attempts != 1 {
				t.Fatalf("%d attempts are counted during a replay", tb.stored().attempts)
			}
			f.stop()
			release()
		}
	})
}

func TestAGameThatWasSetAsideStaysSo(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		id := tb.seats[0].ask().ID
		f.crash(0)
		tb.Room = f.Adopt(Recovered{ID: tb.id, Seats: 1, Over: true}, tb)
		player := tb.sit(1)
		if err := <-player.post(id, "1"); !errors.Is(err, game.ErrStale) || len(player.received()) > 0 {
			t.Errorf("an answer got %v, after %q", err, player.received())
		}
		f.pass(time.Hour)
		if tb.kinds() != "start" {
			t.Errorf("its journal is now: %s", tb.kinds())
		}
	})
}

func TestAGameOfANewerRuntimeWaitsUntouched(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		id := tb.seats[0].ask().ID
		f.crash(0)
		tb.Room = f.Adopt(Recovered{ID: tb.id, Seats: 1, Runtime: game.Runtime + 1}, tb)
		if err := <-tb.sit(1).post(id, "1"); !errors.Is(err, ErrNewerRuntime) {
			t.Error(err)
		}
		f.pass(time.Hour)
		if f.Stats().Commits != 0 || tb.state() != game.Playing {
			t.Errorf("it is %s after %d commits", tb.state(), f.Stats().Commits)
		}
	})
}
