package scheduler

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// openShared begins a game whose first seats share a device, and whose others have their own.
func (f *fixture) openShared(play string, sharing, others int) *table {
	rules := rulesOf(f.t, play)
	header := game.Header{ID: "shared", Runtime: game.Runtime, Options: []byte("{}")}
	users := make([]string, sharing+others)
	for i := range users {
		seat := game.Seat{Name: "seat"}
		if i > 0 && i < sharing {
			seat.Shares = 1
		} else {
			users[i] = "user"
		}
		header.Seats = append(header.Seats, seat)
	}
	f.journal.games[header.ID] = &storedGame{Stored: Stored{Record: game.Record{Header: header}, Rules: rules}}
	tb := &table{f: f, id: header.ID, status: Status{Ending: Ending{State: game.Playing}}}
	tb.Room = f.Open(header, users, tb)
	for i, user := range users {
		if user != "" {
			tb.seats = append(tb.seats, tb.sit(i+1))
		}
	}
	tb.Begin(rules, header)
	return tb
}

func (s *screen) device() (device wire.Device) {
	synctest.Wait()
	for _, frame := range s.received() {
		if bytes.HasPrefix(frame, []byte(`{"type":"device"`)) {
			device = wire.Device{}
			if err := json.Unmarshal(frame, &device); err != nil {
				s.t.Fatal(err)
			}
		}
	}
	return device
}

func (s *screen) passTo(seat int) error {
	reply := make(chan error, 1)
	s.PassTo(seat, func(err error) { reply <- err })
	return <-reply
}

func (s *screen) mustPassTo(seat int) {
	s.t.Helper()
	if next := s.device().PassTo; next != seat {
		s.t.Fatalf("the device is to go to %d, not %d", next, seat)
	}
	if err := s.passTo(seat); err != nil {
		s.t.Fatal(err)
	}
}

func (s *screen) wasSent(text string) bool {
	synctest.Wait()
	return slices.ContainsFunc(s.received(), func(frame []byte) bool { return strings.Contains(string(frame), text) })
}

const (
	dealt      = `for i, p in ipairs(room.players) do p.private.card = "secret" .. i end `
	inTurn     = `for _, p in ipairs(room.players) do p:ask({ name = "n", choices = { 1 }, timeout = 30 }) end `
	atOnce     = `room:ask_all(room.players, { name = "n", choices = { 1 }, timeout = 30 }) `
	neverEnded = `room:wait("never")`
)

func TestADeviceIsSentNoSecretUntilItsSeatIsAskedFor(t *testing.T) {
	for name, deal := range map[string]string{
		"in a view":     dealt,
		"in a log":      `for i, p in ipairs(room.players) do p:log("secret" .. i) end `,
		"dealt later":   `room:delay(1) ` + dealt,
		"to one of all": `room.players[1].private.card = "secret1" room.players[2]:log("secret2") `,
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(f *fixture) {
				tb := f.openShared(deal+inTurn, 2, 0)
				device := tb.seats[0]
				f.pass(2 * time.Second)
				for seat, secret := range []string{"secret1", "secret2"} {
					if device.wasSent(secret) {
						t.Fatalf("%s came before its player had the device", secret)
					}
					device.mustPassTo(seat + 1)
					if !device.wasSent(secret) {
						t.Fatalf("%s never came", secret)
					}
					if again := tb.sit(1); again.wasSent("secret1") || again.wasSent("secret2") {
						t.Fatal("a new connection got a secret")
					} else {
						again.Detach()
					}
					device.answer("1")
				}
				if tb.state() != game.Finished {
					t.Errorf("the game is %s", tb.state())
				}
			})
		})
	}
}

func TestADeviceWithNoSecretsTurnsByItself(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.openShared(inTurn, 3, 0)
		device := tb.seats[0]
		device.answer("1")
		if got := device.device(); !slices.Equal(got.You, []int{2}) || got.Secret || got.Held {
			t.Fatalf("after a move, the device is %+v", got)
		}
		f.pass(31 * time.Second)
		if kinds := tb.kinds(); !strings.HasSuffix(kinds, "timeout") {
			t.Errorf("the clock of whoever has the device must run, but the journal is %s", kinds)
		}
	})
}

func TestNobodyRunsOutOfTimeWhileADeviceIsPassed(t *testing.T) {
	for name, asks := range map[string]string{"in turn": inTurn, "at once": atOnce} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(f *fixture) {
				tb := f.openShared(dealt+asks+neverEnded, 3, 0)
				device := tb.seats[0]
				for seat := 1; seat <= 3; seat++ {
					f.pass(10 * time.Minute)
					if seat == 2 { // the phone locks
						device.Detach()
						f.pass(10 * time.Minute)
						device = tb.sit(1)
					}
					if seat == 3 {
						f.crash(time.Minute)
						tb.adopt()
						device = tb.sit(1)
					}
					device.mustPassTo(seat)
					if left := device.ask().RemainingMS; left < 30_000 || !device.device().Held && left > 30_000 {
						t.Errorf("seat %d has %d ms", seat, left)
					}
					f.pass(29 * time.Second)
					device.answer("1")
				}
				if kinds := tb.kinds(); strings.Count(kinds, "answer") != 3 || strings.Contains(kinds, "timeout") {
					t.Errorf("the journal is %s", kinds)
				}
			})
		})
	}
}

func TestPassingToAndFroCannotStallPlayersElsewhere(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.openShared(dealt+atOnce, 2, 1)
		device, other := tb.seats[0], tb.seats[1]
		other.answer("1")
		for i := range 14 {
			if err := device.passTo(i%2 + 1); err != nil {
				t.Fatal(err)
			}
			f.pass(10 * time.Second)
		}
		if tb.state() != game.Playing {
			t.Fatal("the device had no time to be passed")
		}
		f.pass(11 * time.Second)
		if tb.state() != game.Finished {
			t.Error("the hold outlasted its two minutes")
		}
		if other.wasSent(`"device"`) || device.wasSent("secret3") {
			t.Error("something went to the wrong connection")
		}
		if !errors.Is(device.passTo(3), errNotOnDevice) || !errors.Is(other.passTo(1), errNotOnDevice) {
			t.Error("a connection was shown a seat that is not its own")
		}
	})
}
