package engine_test

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scheduler"
)

// alter runs a statement on the store, behind the engine's back.
func (h *rig) alter(statement string) {
	h.t.Helper()
	h.pass(0) // so that the engine has no write under way
	db, err := sql.Open("sqlite", h.config.Data)
	h.must(err)
	_, err = db.Exec(statement)
	h.must(errors.Join(err, db.Close()))
}

func TestHelloIsAnsweredWhileTheHallCannotBeStored(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		host, late := h.guest(), h.guest()
		late.Disconnect()
		h.alter(`CREATE TRIGGER full BEFORE INSERT ON rooms BEGIN SELECT RAISE(FAIL, 'full'); END`)
		created, connected := make(chan error, 1), make(chan error, 1)
		go func() { _, err := host.Create(newRoom{Game: "pick"}); created <- err }()
		h.pass(time.Second)
		go func() { _, err := h.Connect(late.token, late); connected <- err }()
		h.pass(time.Second)
		if len(connected) == 0 {
			t.Fatal("the hello has no answer")
		}
		h.refused("unavailable", <-connected)

		h.alter(`DROP TRIGGER full`)
		h.must(<-created)
		h.connect(late)
	})
}

func TestNoReaderReplaysAGameThatKeptCrashingTheServer(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.gather(newRoom{}, a, b)
		h.must(a.Start())
		gameID := a.last("room").Room.GameID
		h.must(h.Close())
		h.alter(`UPDATE games SET attempts = 5`)
		h.open()
		if state := h.connect(a).last("room").Room.State; state != "failed" {
			t.Fatalf("the game is %s", state)
		}
		_, err := h.Replay(context.Background(), h.caller(b.token), gameID)
		h.refused("conflict", err)
	})
}

func TestResultsThatAreStoredWhileClosingAreReported(t *testing.T) {
	const games = 40
	var reported atomic.Int64
	inHall(t, func(c *engine.Config) {
		c.OnResult = func(engine.Result) { reported.Add(1) }
		c.Timing.CommitWindow = time.Second
	}, func(h *rig) {
		var hosts []*person
		for range games {
			host := h.guest()
			h.gather(newRoom{}, host, h.guest())
			h.must(host.Start())
			hosts = append(hosts, host)
		}
		h.pass(time.Minute)
		// Moves that trickle in from many games make commits wait, and the last are held for the next one.
		for _, p := range hosts {
			h.pass(time.Millisecond)
			p.Answer(p.last("step").Asks[0].ID, []byte("1"), false, func(error) {})
		}
		h.must(h.Close())
		if reported.Load() != games {
			t.Errorf("%d of %d results were reported", reported.Load(), games)
		}
	})
}

func TestAWriteThatCanNeverSucceedIsRefusedAndTheHallGoesOn(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b, unlucky, other := h.guest(), h.guest(), h.guest(), h.guest()
		h.gather(newRoom{}, a, b)
		h.must(a.Start())
		h.alter(`CREATE TRIGGER never BEFORE INSERT ON rooms WHEN NEW.document LIKE '%poison%' BEGIN SELECT RAISE(FAIL, 'never'); END`)
		created := make(chan error, 1)
		go func() { _, err := unlucky.Create(newRoom{Game: "pick", Name: "poison"}); created <- err }()
		h.pass(10 * time.Second)
		if len(created) == 0 {
			t.Fatal("the write is still tried")
		}
		h.refused("internal", <-created)
		if unlucky.where().RoomID != "" || len(unlucky.all("room")) > 0 || h.Stats().Rooms != 1 {
			t.Errorf("the room that was refused is there: %+v", unlucky.where())
		}
		h.gather(newRoom{}, unlucky, other)
		a.answer("1")
		if room := b.last("room").Room; room.State != "finished" || !room.Seats[0].Online {
			t.Errorf("%+v", room)
		}
	})
}

func TestAWriteThatFailsTakesNoEarlierOneOfItsBatchWithIt(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		people := []*person{h.guest(), h.guest(), h.guest()}
		h.alter(`CREATE TRIGGER never BEFORE INSERT ON rooms WHEN NEW.document LIKE '%poison%' BEGIN SELECT RAISE(FAIL, 'never'); END`)
		// The hall waits inside this, so the three requests that follow share a batch.
		gate := make(chan struct{})
		go h.GameChanged("none", scheduler.Status{}, func() { <-gate })
		h.pass(0)
		var replies []chan error
		for i, name := range []string{"before", "poison", "after"} {
			reply := make(chan error, 1)
			replies = append(replies, reply)
			go func() { _, err := people[i].Create(newRoom{Game: "pick", Name: name}); reply <- err }()
			h.pass(0)
		}
		close(gate)
		h.must(<-replies[0])
		h.refused("internal", <-replies[1])
		h.refused("unavailable", <-replies[2])
		h.pass(0)
		if people[0].where().RoomID == "" || h.Stats().Rooms != 1 {
			t.Errorf("there are %d rooms", h.Stats().Rooms)
		}
		h.gather(newRoom{}, people[2])
	})
}
