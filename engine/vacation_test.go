package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

func (p *person) vacation(active bool) { p.h.must(p.h.SetVacation(p.id, active)) }

// expectTurn checks the time that their list gives for their first game, to the minute.
func (p *person) expectTurn(want time.Duration) {
	p.h.t.Helper()
	left := p.mine().Games[0].RemainingMS
	if left == nil {
		p.h.t.Fatal("it is not their turn")
	}
	if got := (time.Duration(*left) * time.Millisecond).Round(time.Minute); got != want {
		p.h.t.Fatalf("they have %v, not %v", got, want)
	}
}

func (p *person) seesAway(seat int) bool { return p.mine().Games[0].Seats[seat-1].VacationUntil != 0 }

func TestAVacationStopsDailyGamesThroughARestartAndARestore(t *testing.T) {
	inHall(t, func(c *engine.Config) {
		withTurns(c)
		c.Timing.Checkpoint = 10 * time.Second // lists go by the stored clock
	}, func(h *rig) {
		a, b := h.guest(), h.guest()
		a.invite(time.Hour, b)
		a.Disconnect()
		b.Away()
		h.pass(20 * time.Minute)
		backup, news := h.backup(), len(b.all("my_games"))
		a.vacation(true)
		if !b.seesAway(1) || b.seesAway(2) || len(b.all("my_games")) == news || h.Stats().AwakeGames != 0 {
			t.Fatalf("the opponent has %+v, and %d games are awake", b.mine(), h.Stats().AwakeGames)
		}
		h.restore(backup)
		h.pass(90 * time.Minute)
		h.restart()
		h.pass(30 * time.Minute)
		if !b.seesAway(1) {
			t.Fatal("the new hall does not know of it")
		}
		a.vacation(false)
		state, err := h.Vacation(a.id)
		h.must(err)
		if left := (time.Duration(state.LeftMS) * time.Millisecond).Round(time.Minute); state.Active || left != 30*day-2*time.Hour || b.seesAway(1) {
			t.Fatalf("%+v", state)
		}
		a.expectTurn(40 * time.Minute)
		h.pass(41 * time.Minute)
		b.expectTurn(59 * time.Minute)

		h.must(h.DeleteUser(a.id))
		if kept, err := store.VacationsIn(h.Store()).Of(a.id); len(kept) != 0 || err != nil {
			t.Fatalf("a deleted user has %v, %v", kept, err)
		}
	})
}

func TestAVacationHoldsInANewGameAndEndsWhenItIsUsedUp(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		h.must(h.Close())
		time.Sleep(30 * day) // into the year
		h.open()
		a, b := h.guest(), h.guest()
		h.must(store.VacationsIn(h.Store()).Change(a.id, usedUpBut(a.id, 2*time.Hour)))
		a.vacation(true)
		a.invite(time.Hour, b)
		a.expectTurn(3 * time.Hour)
		h.pass(2*time.Hour + time.Minute)
		if b.last("room").Room.Seats[0].VacationUntil != 0 {
			t.Fatal("the table has not heard of its end")
		}
		a.expectTurn(59 * time.Minute)
		h.refused(wire.CodeConflict, h.SetVacation(a.id, true))
	})
}

func TestAListOfGamesDoesNotTellWhetherSomeoneOnVacationHasASecretAsk(t *testing.T) {
	hidden := strings.Replace(turns, "room.public.turn = p", "", 1)
	for rules, left := range map[string]time.Duration{turns: 30 * time.Minute, hidden: 50 * time.Minute} {
		inHall(t, func(c *engine.Config) {
			c.Games = bundle.FS(fstest.MapFS{"turns/game.lua": {Data: []byte(rules)}})
			c.Timing.Checkpoint = 10 * time.Second
		}, func(h *rig) {
			a, b := h.guest(), h.guest()
			a.invite(time.Hour, b)
			a.Away()
			b.Away()
			h.pass(10 * time.Minute)
			b.vacation(true)
			h.pass(20 * time.Minute)
			b.vacation(false)
			a.expectTurn(left)
		})
	}
}

func TestAVacationLeavesALiveGameAlone(t *testing.T) {
	inTurns(t, 0, func(h *rig, _ string, a, b *person, _ func(time.Duration, ...string)) {
		a.vacation(true)
		h.pass(11 * time.Minute)
		b.expectTurn(9 * time.Minute)
		if b.seesAway(1) {
			t.Error("a live room shows it")
		}
	})
}

func TestAReminderWaitsForAVacationsEnd(t *testing.T) {
	inTurns(t, 3600, func(_ *rig, _ string, a, b *person, expect func(time.Duration, ...string)) {
		b.Disconnect()
		a.answer("1")
		expect(43*time.Minute, "b turn 1h0m0s")
		b.vacation(true)
		expect(5 * time.Minute)
		b.vacation(false)
		expect(time.Minute)
		expect(2*time.Minute, "b reminder 15m0s")
	})
}

func usedUpBut(userID string, left time.Duration) func([]scheduler.Vacation) (*scheduler.Vacation, error) {
	return func([]scheduler.Vacation) (*scheduler.Vacation, error) {
		return &scheduler.Vacation{UserID: userID, From: time.Now().Add(left - 30*day).UnixMilli(), Until: time.Now().UnixMilli()}, nil
	}
}
