package scheduler

import (
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	day       = 24 * time.Hour
	byTurns   = `for turn = 0, 9 do room.public.turn = room.players[turn % 2 + 1]; room.public.turn:ask({ name = "n", number = { min = 1, max = 9 }, timeout = 30, default = false }) end`
	allAtOnce = `for _ = 1, 9 do room:ask_all(room.players, { name = "n", public = true, number = { min = 1, max = 9 }, timeout = 30, default = false }) end`
)

// daily begins a game of a day a turn between ann and bo, and any bots.
func daily(f *fixture, play string, bots int) *table {
	f.config.Timing.Checkpoint = time.Hour
	f.crash(0)
	f.turnSeconds = int(day.Seconds())
	tb := f.openFor(rulesOf(f.t, play), append([]string{"ann", "bo"}, make([]string, bots)...)...)
	f.pass(0)
	return tb
}

// tell stores a vacation, and then tells the room, as the engine does.
func (tb *table) tell(v Vacation) Vacation {
	tb.f.journal.mutex.Lock()
	g := tb.f.journal.games[tb.id]
	g.Vacations = append(g.Vacations, v)
	tb.f.journal.mutex.Unlock()
	tb.NoteVacation(v)
	tb.f.pass(0)
	return v
}

func (tb *table) sendAway(user string, length time.Duration) Vacation {
	return tb.tell(Vacation{user, time.Now().UnixMilli(), time.Now().Add(length).UnixMilli()})
}

func (tb *table) bringBack(v Vacation) { tb.tell(Vacation{v.UserID, v.From, time.Now().UnixMilli()}) }

func (tb *table) empty() {
	for _, s := range tb.seats {
		s.Detach()
	}
}

func (s *screen) expectLeft(want time.Duration) {
	s.t.Helper()
	if got := time.Duration(s.ask().RemainingMS) * time.Millisecond; got != want {
		s.t.Fatalf("%v is left, not %v", got, want)
	}
}

func (tb *table) expectTimeoutIn(wait time.Duration) {
	tb.f.t.Helper()
	tb.f.pass(wait - time.Second)
	if kinds := tb.kinds(); strings.Contains(kinds, "timeout") || strings.Contains(kinds, "forfeit") {
		tb.f.t.Fatalf("time ran out early: %s", kinds)
	}
	tb.f.pass(2 * time.Second)
	if !strings.Contains(tb.kinds(), "timeout") {
		tb.f.t.Fatalf("time did not run out: %s", tb.kinds())
	}
}

func TestAVacationStopsOnlyItsUsersClock(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := daily(f, byTurns, 0)
		ann, bo := tb.seats[0], tb.seats[1]
		f.pass(4 * time.Hour)
		away := tb.sendAway("ann", 30*day)
		ann.expectLeft(30*day + 20*time.Hour)
		f.pass(3 * day)
		tb.bringBack(away)
		ann.expectLeft(20 * time.Hour)
		tb.sendAway("ann", 27*day)
		ann.answer("1")
		bo.expectLeft(day)
		tb.expectTimeoutIn(day)
		ann.expectLeft(27 * day)
	})
}

func TestAVacationEndsByItselfWhetherOrNotTheGameSleeps(t *testing.T) {
	for _, sleeps := range []bool{false, true} {
		inBubble(t, func(f *fixture) {
			tb := daily(f, byTurns, 0)
			if sleeps {
				tb.empty()
			}
			f.pass(4 * time.Hour)
			tb.sendAway("ann", 30*day) // longer than anyone may stay away
			tb.expectTimeoutIn(30*day + 20*time.Hour)
		})
	}
}

func TestAVacationWakesNoGameAsItBeginsOrEnds(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := daily(f, byTurns, 0)
		tb.empty()
		for range 3 {
			f.pass(time.Hour)
			away := tb.sendAway("ann", 30*day)
			awake := f.Stats().AwakeRooms
			f.pass(2 * day)
			tb.bringBack(away)
			if awake+f.Stats().AwakeRooms != 0 {
				t.Fatal("the game woke")
			}
		}
		tb.expectTimeoutIn(21 * time.Hour)
	})
}

func TestAVacationIsCountedOnceThroughCrashes(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := daily(f, byTurns, 0)
		f.pass(4 * time.Hour)
		away := tb.sendAway("ann", 30*day)
		for range 3 {
			f.pass(2 * day)
			f.Checkpoint()
			f.pass(0)
			f.crash(0)
			tb.adopt()
			f.pass(time.Minute)
			tb.sit(2)
		}
		tb.bringBack(away)
		tb.sit(1).expectLeft(20 * time.Hour)
	})
}

func TestAnAskOfSeveralStandsWhileOneWhoIsAwayHasYetToAnswer(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := daily(f, allAtOnce, 0)
		ann, bo := tb.seats[0], tb.seats[1]
		f.pass(4 * time.Hour)
		tb.sendAway("ann", 30*day)
		f.pass(day)
		tb.bringBack(tb.sendAway("bo", day))
		tb.sendAway("bo", day) // the two overlap, and count once
		f.pass(3 * day)
		ann.answer("1")
		bo.expectLeft(20 * time.Hour)
		tb.expectTimeoutIn(20 * time.Hour)
	})
}

func TestTheClockDoesNotTellWhetherSomeoneOnVacationHasASecretAsk(t *testing.T) {
	const spec = `{ name = "n", number = { min = 1, max = 9 }, timeout = 30, default = false }`
	for _, asked := range []string{"{ room.players[2] }", "room.players"} {
		for _, sleeps := range []bool{false, true} {
			inBubble(t, func(f *fixture) {
				tb := daily(f, "for _ = 1, 9 do room:ask_all("+asked+", "+spec+") end", 0)
				f.pass(4 * time.Hour)
				tb.sendAway("ann", 10*day)
				tb.seats[1].expectLeft(10*day + 20*time.Hour)
				if sleeps {
					tb.empty()
				}
				tb.expectTimeoutIn(10*day + 20*time.Hour)
			})
		}
	}
}

func TestWhatFollowsAMoveDoesNotWaitForAVacationsEnd(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := daily(f, "room.players[2]:ask({ name = 'n', number = { min = 1, max = 9 } })\n"+allAtOnce, 1)
		away := tb.sendAway("ann", 30*day)
		tb.seats[1].answer("1")
		f.pass(2 * day)
		if !strings.Contains(tb.kinds(), game.BotTurn.String()) {
			t.Fatalf("the bot has not answered: %s", tb.kinds())
		}
		tb.bringBack(away)
		if lost := int(day.Milliseconds()) - tb.seats[0].ask().RemainingMS; lost < 0 || lost > 2000 {
			t.Fatalf("she lost %d ms", lost)
		}
	})
}
