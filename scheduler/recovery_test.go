package scheduler

import (
	"errors"
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestOutagePassesNoGameTimeAndAsksGetTheirGrace(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, counting)
		nearlyOut := f.open(rules, 1, 0)
		f.pass(29 * time.Second)
		fresh := f.open(rules, 1, 0)
		ids := []string{nearlyOut.seats[0].ask().ID, fresh.seats[0].ask().ID}

		f.crash(time.Hour)
		nearlyOut.adopt()
		fresh.adopt()
		f.pass(5 * time.Second)
		for i, want := range []openAsk{{ids[0], "n", 15_000}, {ids[1], "n", 30_000}} {
			if got := []*table{nearlyOut, fresh}[i].sit(1).ask(); got != want {
				t.Errorf("the ask is %+v, not %+v", got, want)
			}
		}
		f.pass(15*time.Second - time.Millisecond)
		nearlyOut.sit(1).expect("timeout", 0.0)
		f.pass(time.Millisecond)
		nearlyOut.sit(1).expect("timeout", 1.0)
	})
}

func TestAskAfterAGraceGetsItsWholeTimeThoughTheRoomSlept(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		f.pass(29 * time.Second)
		f.Checkpoint()
		f.pass(0)
		f.crash(0)
		tb.adopt()
		f.pass(f.config.Timing.RecoveryGrace + time.Second)
		if got := tb.sit(1).ask().RemainingMS; got != 29_000 {
			t.Errorf("a second after the grace, the next ask has %d ms", got)
		}
	})
}

func TestBotStandsInForWhoeverStaysAwayAfterARestart(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `room.players[1]:ask({ name = "n", choices = { 1, 2 }, timeout = 600 })`), 1, 0)
		f.pass(0)
		f.crash(0)
		tb.adopt()
		f.pass(f.config.Timing.RecoveryGrace + f.config.Timing.StandInAfter - time.Millisecond)
		if tb.state() != game.Playing {
			t.Fatal("the bot came early")
		}
		f.pass(time.Millisecond)
		if tb.state() != game.Finished {
			t.Error("no bot has answered")
		}
	})
}

func TestRoomWithNobodyConnectedSleepsAndWakesForItsTimer(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `
			room.public.day = 1
			room:delay(86400)
			room.public.day = 2
			room:delay(86400)`), 1, 0)
		tb.seats[0].Detach()
		f.pass(time.Minute)
		if f.Stats().AwakeRooms != 0 {
			t.Fatal("the room is still in memory")
		}
		player := tb.sit(1)
		player.expect("day", 1.0)
		f.pass(time.Minute)
		if f.Stats().AwakeRooms != 1 {
			t.Fatal("the room slept under its player")
		}
		player.Detach()
		f.pass(48*time.Hour - 2*time.Minute - time.Millisecond)
		if tb.state() != game.Playing || tb.kinds() != "start away back away timer" {
			t.Fatalf("%s after: %s", tb.state(), tb.kinds())
		}
		f.pass(time.Millisecond)
		if tb.state() != game.Finished {
			t.Error("the timer did not wake the room")
		}
	})
}

func TestFailingJournalPausesPlayAndItResumes(t *testing.T) {
	for _, applied := range []bool{false, true} {
		inBubble(t, func(f *fixture) {
			rules := rulesOf(t, counting)
			player, bystander := f.open(rules, 1, 0).seats[0], f.open(rules, 1, 0).seats[0]
			player.answer("1")
			id := player.ask().ID

			f.journal.setFault(func() (bool, error) { return applied, errDisk })
			if err := <-player.post(id, "5"); !errors.Is(err, ErrUnavailable) {
				t.Fatal(err)
			}
			f.pass(time.Hour)
			player.expect("sum", 1.0)
			if err := <-bystander.post(bystander.ask().ID, "1"); !errors.Is(err, ErrUnavailable) || !f.log.has("play is paused") {
				t.Fatal(err)
			}

			f.journal.setFault(nil)
			f.pass(time.Second)
			sum := map[bool]float64{false: 1, true: 6}[applied]
			player.expect("sum", sum)
			if sameAsk := player.ask().ID == id; sameAsk == applied {
				t.Errorf("applied is %v, and so is sameAsk", applied)
			}
			player.answer("2")
			player.expect("sum", sum+2)
			player.expect("timeout", 0.0)
			bystander.expect("timeout", 0.0)
		})
	}
}

func TestJournalThatNoLongerReplaysSetsItsRoomAside(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, counting)
		damaged, healthy := f.open(rules, 1, 0), f.open(rules, 1, 0)
		for range 256 {
			damaged.seats[0].answer("1")
			healthy.seats[0].answer("1")
		}
		f.crash(0)
		f.journal.games[damaged.id].Record.Entries[200].Value = []byte("2")
		damaged.adopt()
		healthy.adopt()
		player := damaged.sit(1)
		healthy.sit(1).expect("sum", 256.0)

		stored := damaged.stored()
		if damaged.state() != game.Failed || len(stored.Record.Entries) != 257 || len(player.received()) != 0 || !f.log.has("step 200 (answer") {
			t.Errorf("%s with %d entries; %+v", damaged.state(), len(stored.Record.Entries), stored.endings)
		}
	})
}

func TestRoomThatKeepsCrashingRecoveryIsSetAside(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, counting)
		guilty, suspect, other := f.open(rules, 1, 0), f.open(rules, 1, 0), f.open(rules, 1, 0)
		f.pass(0)
		f.crash(0)
		for tb, attempts := range map[*table]int{guilty: MaxAttempts, suspect: MaxAttempts - 1, other: suspectAttempts} {
			f.journal.games[tb.id].attempts = attempts
		}
		for _, tb := range []*table{guilty, suspect, other} {
			tb.adopt()
			tb.sit(1)
		}
		if guilty.state() != game.Failed || suspect.state() != game.Playing || other.state() != game.Playing {
			t.Errorf("the states are %s, %s and %s", guilty.state(), suspect.state(), other.state())
		}
		if suspect.stored().attempts+other.stored().attempts != 0 {
			t.Error("a replay that ended still counts as an attempt")
		}
	})
}

func TestFailedRewriteChangesNothing(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		player := tb.seats[0]
		player.answer("1")
		id, reply := player.ask().ID, make(chan error, 1)
		tb.Rewrite(func(Stored, game.Config) (Rewritten, error) { return Rewritten{}, errDisk }, func(err error) { reply <- err })
		during := player.post(id, "2")
		if rewrite, answer := <-reply, <-during; !errors.Is(rewrite, errDisk) || answer != nil {
			t.Errorf("the rewrite got %v, and the answer %v", rewrite, answer)
		}
		player.expect("sum", 3.0)
	})
}
