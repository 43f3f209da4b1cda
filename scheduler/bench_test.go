package scheduler

import (
	"encoding/json"
	"log/slog"
	"strconv"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

type discardJournal struct{ Journal }

func (discardJournal) Commit(int64, []Write) error { return nil }

type discardSink struct{}

func (discardSink) Send([]byte) {}

// BenchmarkMove gives the cost of a trivial move from the mailbox to its frame, with
// no socket or disk, in 100 rooms at once.
func BenchmarkMove(b *testing.B) {
	const rooms = 100
	timing := DefaultTiming()
	timing.CommitWindow = 0
	s := New(Config{Journal: discardJournal{}, Logger: slog.New(slog.DiscardHandler), Limits: game.DefaultLimits(), Timing: timing})
	defer s.Close()
	rules := rulesOf(b, `room.public.n = 0
		room:on("add", {}, function() room.public.n = room.public.n + 1 end)
		room:wait("never")`)
	var players []*Viewer
	for i := range rooms {
		header := game.Header{ID: strconv.Itoa(i), Runtime: game.Runtime, Options: []byte("{}"), Seats: []game.Seat{{Name: "seat"}}}
		r := s.Open(header, []string{header.ID}, &table{})
		players = append(players, r.Attach(1, discardSink{}))
		r.Begin(rules, header)
	}
	replies := make(chan error, rooms)
	for b.Loop() {
		for _, player := range players {
			player.Act("add", json.RawMessage(nil), func(err error) { replies <- err })
		}
		for range players {
			if err := <-replies; err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rooms), "ns/move")
}
