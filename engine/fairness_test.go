package engine_test

import (
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func TestGuestsWhoPlayOneAnotherStayProvisionalAndUnder1600(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		farmer := h.guest()
		for range 4 {
			a, b := h.guest(), h.guest()
			for range 5 {
				h.play(newRoom{}, "1", a, b)
			}
			for range 4 {
				h.play(newRoom{}, "1", farmer, a)
			}
		}
		if s := farmer.standing(); s.Rating != 1600 || !s.Provisional {
			t.Errorf("%+v", s)
		}
		h.pass(24 * time.Hour)
		if s := farmer.standing(); s.Provisional {
			t.Errorf("a day later: %+v", s)
		}
	})
}

func TestAnOperatorsCloseKeepsTheLossOfWhoeverHadLeft(t *testing.T) {
	const releasesTheThird = `return { players = 4, play = function(room)
		room.players[3]:release()
		room.players[1]:ask({ name = "never", choices = { 1 }, timeout = false })
	end }`
	for _, restarts := range []bool{false, true} {
		inHall(t, withRules(releasesTheThird, func(*engine.Config) {}), func(h *rig) {
			people := []*person{h.guest(), h.guest(), h.guest(), h.guest()}
			roomID := h.gather(newRoom{}, people...)
			h.must(people[0].Start())
			h.must(people[2].Leave())
			h.must(people[1].Leave())
			if restarts {
				h.restart()
			}
			h.must(h.CloseRoom(roomID, wire.Moderation{}))
			h.pass(time.Second)
			var outcomes []string
			for _, p := range people {
				history, err := h.History(h.caller(p.token), p.id, store.Page{})
				h.must(err)
				outcomes = append(outcomes, history[0].Outcome)
			}
			if got := fmt.Sprintf("%q", outcomes); got != `["" "loss" "" ""]` {
				t.Errorf("with a restart %v, the outcomes are %s", restarts, got)
			}
		})
	}
}

func TestGuestsWhoComeTalkAndGoLeaveAHundredLines(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		roomID := h.gather(newRoom{}, h.guest())
		for range 12 {
			guest := h.guest()
			_, err := guest.Join(door{RoomID: roomID})
			h.must(err)
			for range 10 {
				h.must(guest.say("", "hello"))
			}
			h.must(guest.Leave())
		}
		db, err := sql.Open("sqlite", h.config.Data)
		h.must(err)
		defer db.Close()
		var rows int
		h.must(db.QueryRow(`SELECT count(*) FROM chat`).Scan(&rows))
		if rows != 100 {
			t.Errorf("%d lines are stored", rows)
		}
	})
}
