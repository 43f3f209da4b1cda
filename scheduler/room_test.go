package scheduler

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestErrorOrPanicEndsOnlyItsRoom(t *testing.T) {
	inBubble(t, func(f *fixture) {
		healthy := f.open(rulesOf(t, counting), 1, 0)
		raising := f.open(rulesOf(t, `local function explode() error("the seer is " .. "seat 3") end
			room:delay(1) explode()`), 1, 0)
		panicking := f.open(rulesOf(t, counting), 1, 0)
		panicking.Inspect(func(*game.Game, int64) { panic("a bug in Go") }, func(error) {})
		f.pass(time.Second)

		if raising.state() != game.Failed || panicking.state() != game.Failed {
			t.Errorf("the states are %s and %s", raising.state(), panicking.state())
		}
		for _, logged := range []string{"game.lua:2: the seer is seat 3", "explode", "a bug in Go", "room_test.go"} {
			if !f.log.has(logged) {
				t.Errorf("the log lacks %q", logged)
			}
		}
		for _, frame := range raising.seats[0].received() {
			if strings.Contains(string(frame), "seer") {
				t.Errorf("a player got %s", frame)
			}
		}
		healthy.seats[0].answer("2")
		healthy.seats[0].expect("sum", 2.0)
	})
}

func TestEndlessDelayStarvesNobodyAndCannotFillTheJournal(t *testing.T) {
	inBubble(t, func(f *fixture) {
		healthy := f.open(rulesOf(t, counting), 1, 0)
		id := healthy.seats[0].ask().ID
		spinning := f.open(rulesOf(t, `while true do room:delay(0) end`), 1, 0)
		if err := <-healthy.seats[0].post(id, "1"); err != nil {
			t.Fatal(err)
		}
		if steps := len(spinning.stored().Record.Entries); steps > 2*maxStepsAhead {
			t.Errorf("the answer waited for %d steps of the loop", steps)
		}
		f.pass(time.Second)
		stored := spinning.stored()
		if spinning.state() != game.Failed || len(stored.Record.Entries) > 1010 || !strings.Contains(stored.endings[0].Problem, "game.lua:2:") {
			t.Errorf("after %d steps: %+v", len(stored.Record.Entries), stored.endings)
		}
	})
}

func TestEightVotesAtOnceAllCount(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `
			local sum = 0
			for _, vote in pairs(room:ask_all(room.players, { name = "vote", choices = { 1, 2 } })) do sum = sum + vote end
			room.public.sum = sum`), 8, 0)
		if accepted := answerTogether(tb, "2"); len(accepted) != 8 {
			t.Errorf("only seats %v were heard", accepted)
		}
		tb.seats[0].expect("sum", 16.0)
	})
}

func TestInARaceOfEightOneWinsAndSevenAsksClose(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, `
			room.public.winner = room:race(room.players, { name = "grab", choices = { 1 } })[1]
			room:wait("never")`), 8, 0)
		accepted := answerTogether(tb, "1")
		if len(accepted) != 1 {
			t.Fatalf("seats %v won", accepted)
		}
		for _, player := range tb.seats {
			player.expect("winner", float64(accepted[0]))
			if len(player.look().Asks) != 0 {
				t.Error("an ask stayed open")
			}
		}
	})
}

// answerTogether answers from a goroutine for each seat, in one instant.
func answerTogether(tb *table, value string) (accepted []int) {
	start, replies := make(chan struct{}), make([]error, len(tb.seats))
	for i, player := range tb.seats {
		id := player.ask().ID
		go func() {
			<-start
			replies[i] = <-player.post(id, value)
		}()
	}
	close(start)
	synctest.Wait()
	for i, err := range replies {
		if err == nil {
			accepted = append(accepted, i+1)
		} else if !errors.Is(err, game.ErrStale) {
			tb.f.t.Error(err)
		}
	}
	return accepted
}

func TestStepIsEncodedOnceForAllWatchers(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		var watchers []*screen
		for range 500 {
			watchers = append(watchers, tb.sit(game.Watcher))
		}
		tb.seats[0].answer("4")
		for _, watcher := range watchers {
			watcher.expect("sum", 4.0)
			if &watcher.received()[1][0] != &watchers[0].received()[1][0] {
				t.Fatal("two watchers got copies of the frame")
			}
		}
	})
}

func TestAnotherSeatsAskIsStale(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 2, 0)
		for _, other := range []*screen{tb.seats[1], tb.sit(game.Watcher)} {
			if err := <-other.post(tb.seats[0].ask().ID, `"malformed too"`); !errors.Is(err, game.ErrStale) {
				t.Error(err)
			}
		}
	})
}

func TestUnansweredMessagesAreBounded(t *testing.T) {
	inBubble(t, func(f *fixture) {
		player := f.open(rulesOf(t, counting), 1, 0).seats[0]
		id := player.ask().ID
		f.journal.setFault(func() (bool, error) { time.Sleep(time.Second); return true, nil })
		for range maxInFlight {
			player.post(id, "1")
		}
		if err := <-player.post(id, "1"); !errors.Is(err, errTooManyInFlight) {
			t.Error(err)
		}
		f.pass(2 * time.Second)
		player.answer("1")
	})
}

const calling = `
	room.public.result, room.public.err = room:call("charge", { coins = 5 })
	room:wait("never")`

func TestHostCallGoesOutAfterItsCommitAndAgainAfterACrash(t *testing.T) {
	inBubble(t, func(f *fixture) {
		calls, results := make(chan game.Call, 8), make(chan string)
		f.config.Call = func(ctx context.Context, _ string, call game.Call) (json.RawMessage, error) {
			calls <- call
			select {
			case result := <-results:
				return json.RawMessage(result), nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		f.crash(0)
		f.journal.setFault(func() (bool, error) { time.Sleep(time.Second); return true, nil })
		tb := f.open(rulesOf(t, calling), 1, 0)
		f.pass(999 * time.Millisecond)
		if len(calls) != 0 {
			t.Fatal("the call went out before its step was committed")
		}
		first := <-calls

		f.crash(time.Minute)
		tb.adopt() // and nobody connects
		if again := <-calls; again.Key != first.Key || string(again.Args) != `{"coins":5}` {
			t.Errorf("%+v came again as %+v", first, again)
		}
		results <- `"paid"`
		tb.sit(1).expect("result", "paid")

		f.crash(0)
		tb.adopt()
		tb.sit(1).expect("result", "paid")
		if len(calls) != 0 {
			t.Error("replay made the call")
		}
	})
}

func TestHostCallThatHangsOrPanicsIsAnError(t *testing.T) {
	for want, call := range map[string]func(){
		"charge timed out after 10s": func() { time.Sleep(11 * time.Second) },
		"charge failed":              func() { panic("oops") },
	} {
		inBubble(t, func(f *fixture) {
			f.config.Call = func(context.Context, string, game.Call) (json.RawMessage, error) { call(); return nil, nil }
			f.crash(0)
			player := f.open(rulesOf(t, calling), 1, 0).seats[0]
			f.pass(12 * time.Second)
			player.expect("err", want)
		})
	}
}
