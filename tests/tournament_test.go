package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

// BenchmarkRoundOf2000 starts a Swiss of gomoku among 2,000 connected players. It gives the time until each has the
// first view of their game, or in a daily one has the game, and the 99th percentile of 20 other rooms' moves meanwhile.
func BenchmarkRoundOf2000(b *testing.B) {
	for _, pace := range []struct {
		name        string
		turnSeconds int
	}{{"live", 0}, {"daily", 86400}} {
		b.Run(pace.name, func(b *testing.B) {
			var slowest time.Duration
			var alone, beside []time.Duration
			for b.Loop() {
				games := halltest.Games(b, neighbourGames)
				if err := os.CopyFS(filepath.Join(games, "gomoku"), os.DirFS(filepath.Join(halltest.Root(), "examples", "gomoku"))); err != nil {
					b.Fatal(err)
				}
				server := halltest.Start(b, "serve", games, "--no-rate-limits", "--silence-timeout", "1h")
				organiser := server.SignUp("/api/register", object{"name": "Olga", "password": "a long password"})
				path := server.Organise(organiser, object{"game": "gomoku", "name": "Open", "format": "swiss", "turn_seconds": pace.turnSeconds})
				var seated sync.WaitGroup
				var unseated atomic.Int32
				players := make([]*halltest.Client, 2000)
				for i := range players {
					players[i] = server.Guest(fmt.Sprint("Player ", i))
					server.Direct(players[i].User, path+"/join", nil)
					players[i].Seen = nil
				}
				var quick []*halltest.Client
				for range 20 {
					quick = append(quick, playAlone(server, "quick", 0))
				}
				runtime.GC() // or this process would collect its sign-ups while it times the server
				alone = append(alone, timeMovesDuring(quick, func() { time.Sleep(time.Second) })...)
				for _, c := range players {
					seated.Go(func() {
						if !awaitSeat(c, pace.turnSeconds > 0) {
							unseated.Add(1)
						}
					})
				}
				beside = append(beside, timeMovesDuring(quick, func() {
					began := time.Now()
					server.Direct(organiser, path+"/start", nil)
					seated.Wait()
					slowest = max(slowest, time.Since(began))
				})...)
				if last := server.Tournament(organiser, path+"?offset=999"); unseated.Load() > 0 || last.State != wire.Running || len(last.Tables) != 1 || last.Tables[0].RoomID == "" {
					b.Fatalf("%d have no seat, and the last tables are %+v", unseated.Load(), last.Tables)
				}
				server.Kill()
				for _, c := range players {
					c.Close()
				}
			}
			b.ReportMetric(slowest.Seconds(), "s/slowest-round")
			b.ReportMetric(p99Millis(alone), "p99-ms-alone")
			b.ReportMetric(p99Millis(beside), "p99-ms-beside")
			b.ReportMetric(float64(len(beside)), "moves-beside")
		})
	}
}

func awaitSeat(c *halltest.Client, daily bool) bool {
	for {
		m, err := c.Read()
		if err != nil || c.View != nil || daily && m.Type == "my_games" {
			return err == nil
		}
	}
}

// timeMovesDuring has each client move 20 times a second.
func timeMovesDuring(clients []*halltest.Client, work func()) []time.Duration {
	var done atomic.Bool
	var moving sync.WaitGroup
	times := make([][]time.Duration, len(clients))
	const pause = 50 * time.Millisecond
	for i, c := range clients {
		moving.Go(func() {
			for time.Sleep(pause * time.Duration(i) / time.Duration(len(clients))); !done.Load(); time.Sleep(pause) {
				c.Ask()
				began := time.Now()
				c.Answer(1)
				times[i] = append(times[i], time.Since(began))
			}
		})
	}
	work()
	done.Store(true)
	moving.Wait()
	return slices.Concat(times...)
}

func p99Millis(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)*99/100].Seconds() * 1000
}
