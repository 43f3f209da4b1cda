package scheduler

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

func withHeartbeat(t *testing.T, test func(f *fixture)) {
	inBubble(t, func(f *fixture) {
		f.Close()
		f.config.Timing.Heartbeat = DefaultTiming().Heartbeat
		f.Scheduler = New(f.config)
		test(f)
	})
}

func (f *fixture) freeze(length time.Duration) {
	f.pass(0)
	f.SimulateFreeze(length)
}

func TestAFreezeIsNotChargedToAnyClock(t *testing.T) {
	withHeartbeat(t, func(f *fixture) {
		rules := rulesOf(t, clocked)
		stays, returns, losesSocket, staysAway := f.open(rules, 1, 0), f.open(rules, 1, 0), f.open(rules, 1, 0), f.open(rules, 1, 0)
		f.pass(19750 * time.Millisecond)
		returns.seats[0].Detach()
		staysAway.seats[0].Detach()
		f.freeze(10 * time.Second)
		f.pass(time.Second)
		if shown := stays.seats[0].ask().RemainingMS; shown != 15_000 {
			t.Errorf("the player who stayed was shown %d ms", shown)
		}
		losesSocket.seats[0].Detach()
		f.pass(10 * time.Second)
		for _, player := range []*screen{stays.seats[0], returns.sit(1), losesSocket.sit(1)} {
			player.answer("1")
			player.expect("left", 0.25)
		}
		f.pass(5 * time.Second)
		if staysAway.state() != game.Finished || !f.log.has("did not run") {
			t.Errorf("after the grace it is %s, and the log has %s", staysAway.state(), f.log.text.String())
		}
	})
}

func TestAFreezeIsNotChargedToAGameThatSleeps(t *testing.T) {
	withHeartbeat(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1 }, timeout = 86400 })`), 1, 0)
		tb.seats[0].Detach()
		f.pass(time.Minute)
		if f.Stats().AwakeRooms != 0 {
			t.Fatal("it is awake")
		}
		f.freeze(48 * time.Hour)
		f.pass(time.Minute)
		if used := 86_400_000 - tb.sit(1).ask().RemainingMS; used < 120_000 || used > 120_500 {
			t.Errorf("two minutes cost it %d ms", used)
		}
	})
}

func TestAFreezeBringsNoStandInNearer(t *testing.T) {
	withHeartbeat(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1 }, timeout = 100 })`), 1, 0)
		tb.seats[0].Detach()
		tb.sit(game.Watcher)
		f.pass(80 * time.Second)
		f.freeze(time.Minute)
		f.pass(9 * time.Second)
		if tb.state() != game.Playing {
			t.Fatal("the journal is:", tb.kinds())
		}
		f.pass(2 * time.Second)
		if tb.state() == game.Playing {
			t.Error("nobody stood in after 90 s")
		}
	})
}

func TestAShortStallStopsTheClockAndGivesNoGrace(t *testing.T) {
	withHeartbeat(t, func(f *fixture) {
		tb := f.open(rulesOf(t, clocked), 1, 0)
		f.pass(19 * time.Second)
		f.freeze(1500 * time.Millisecond)
		if shown := tb.sit(1).ask().RemainingMS; shown < 500 || shown > 1000 {
			t.Errorf("1 s was left, and now %d ms", shown)
		}
	})
}
