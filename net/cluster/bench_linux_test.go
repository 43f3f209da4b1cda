package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
)

// These have default settings and a store that syncs. Each measures once, so run
// them with -benchtime=1x, and with -count for more.
func startDurable(b *testing.B) *rig {
	r := newRig(b, "fsync=on")
	r.start(3)
	return r
}

// BenchmarkFailover times 300 games from a signal to the node that has the hall, a
// third of the games and a third of the players, until each has had another move.
func BenchmarkFailover(b *testing.B) {
	for _, fault := range []struct {
		name   string
		strike func(*halltest.Process)
	}{{"kill", (*halltest.Process).Kill}, {"drain", (*halltest.Process).Stop}} {
		b.Run(fault.name, func(b *testing.B) {
			const movesBefore = 20
			r, gate := startDurable(b), make(chan time.Time)
			c := r.startBots(300, object{"moves": 100000}, func(n int) <-chan time.Time {
				switch {
				case n < movesBefore:
					return time.After(0)
				case n == movesBefore:
					return gate
				}
				return nil
			})
			c.awaitMoves(make([]int64, 300), movesBefore, "the start")
			time.Sleep(6 * time.Second) // a node evicts none until it has been up for a lease
			node, had, began := r.nodes[r.holder()], c.progress(), time.Now()
			fault.strike(node)
			close(gate)
			c.awaitMoves(had, 1, fault.name)
			b.ReportMetric(time.Since(began).Seconds(), "s")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// usage is the CPU time of the three nodes, PostgreSQL and NATS, in µs.
func (r *rig) usage() (micros [5]float64) {
	parts := map[string]int{strconv.Itoa(r.postgres.PID()): 3, strconv.Itoa(r.nats.PID()): 4}
	for i, node := range r.nodes {
		parts[strconv.Itoa(node.PID())] = i
	}
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		stat, _ := os.ReadFile(process + "/stat")
		_, rest, found := strings.Cut(string(stat), ") ")
		if !found {
			continue
		}
		fields := strings.Fields(rest)
		part, counts := parts[filepath.Base(process)]
		if !counts {
			part, counts = parts[fields[1]] // by its parent
		}
		for _, field := range fields[11:15] { // its own ticks, and those of children that have ended
			if ticks, _ := strconv.ParseFloat(field, 64); counts {
				micros[part] += ticks * 10_000
			}
		}
	}
	return micros
}

// measure reports what some work costs for each of the units that it returns.
func (r *rig) measure(b *testing.B, unit string, work func() int64) {
	log, size := `SELECT pg_current_wal_lsn() - '0/0'`, `SELECT pg_database_size(current_database())`
	holder, logged, stored, before, began := r.holder(), scalar[float64](r, log), scalar[float64](r, size), r.usage(), time.Now()
	units := float64(work())
	b.ReportMetric(units/time.Since(began).Seconds(), unit+"s/s")
	used := r.usage()
	for i := range used {
		used[i] = (used[i] - before[i]) / units
	}
	for name, value := range map[string]float64{
		"nodes-µs": used[0] + used[1] + used[2], "holder-µs": used[holder], "postgres-µs": used[3], "nats-µs": used[4],
		"wal-B": (scalar[float64](r, log) - logged) / units, "stored-B": (scalar[float64](r, size) - stored) / units,
	} {
		b.ReportMetric(value, name+"/"+unit)
	}
	b.ReportMetric(0, "ns/op")
}

func residentKiB(node *halltest.Process) (kib float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", node.PID()))
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	_, _ = fmt.Sscan(rest, &kib) // 0 shows in the report
	return kib
}

// BenchmarkMoves has 2,000 games make a move a second each, for 15 seconds. Then
// it drains the holder, until the next has everyone.
func BenchmarkMoves(b *testing.B) {
	const tables = 2000
	r := startDurable(b)
	var empty [3]float64
	for i, node := range r.nodes {
		empty[i] = residentKiB(node)
	}
	var resting atomic.Bool
	gate := make(chan time.Time)
	c := r.startBots(tables, object{"moves": 100000}, func(n int) <-chan time.Time {
		if n == 0 {
			return gate
		} else if resting.Load() {
			return nil
		}
		return time.After(time.Second/2 + rand.N(time.Second))
	})
	close(gate)
	c.awaitMoves(make([]int64, tables), 3, "the start")
	total := func() (moves int64) {
		for _, table := range c.progress() {
			moves += table
		}
		return moves
	}
	r.measure(b, "move", func() int64 {
		before := total()
		time.Sleep(15 * time.Second)
		return total() - before
	})
	holder, other := r.holder(), (r.holder()+1)%3
	share := residentKiB(r.nodes[other]) - empty[other]
	b.ReportMetric(3*share/tables, "KiB/room")
	b.ReportMetric((residentKiB(r.nodes[holder])-empty[holder]-share)/tables, "hall-KiB/room")

	resting.Store(true)
	time.Sleep(2 * time.Second)
	before := r.usage()
	r.nodes[holder].Stop()
	halltest.Eventually(b, "the next holder has everyone", func() bool {
		time.Sleep(50 * time.Millisecond)
		online, _ := r.nodes[other].HTTP("GET", "/api/admin/stats", r.admin, nil).JSON["online"].(float64)
		return online == 2*tables
	})
	after, third := r.usage(), (holder+2)%3
	b.ReportMetric(max(after[other]-before[other], after[third]-before[third])/(2*tables), "next-holder-µs/player")
	b.ReportMetric((after[3]-before[3])/(2*tables), "handover-postgres-µs/player")
}

// BenchmarkHall has 200 players queue, get a match, play its four moves and queue
// again, as fast as they can. None is connected to the holder.
func BenchmarkHall(b *testing.B) {
	const players, gamesEach = 200, 30
	r := startDurable(b)
	holder := r.holder()
	var clients []*halltest.Client
	for i := range players {
		clients = append(clients, r.nodes[(holder+1+i%2)%3].Guest("Ann"))
	}
	r.measure(b, "game", func() int64 {
		var playing sync.WaitGroup
		for _, c := range clients {
			playing.Go(func() { queueAndPlay(c) })
		}
		games := func() int64 { return scalar[int64](r, `SELECT count(*) FROM games WHERE state = 'finished'`) }
		for deadline := time.Now().Add(halltest.Patience); games() < players*gamesEach/2 && time.Now().Before(deadline); {
			time.Sleep(time.Second)
		}
		for _, c := range clients {
			c.Close()
		}
		playing.Wait()
		return games()
	})
}

func queueAndPlay(c *halltest.Client) {
	_, err := c.Post("queue", object{"game": "tally"})
	for finished := ""; err == nil; c.Seen = nil {
		var m halltest.Message
		m, err = c.Read()
		switch {
		case m.Asks != nil && len(c.Asks) > 0:
			_, err = c.Post("answer", object{"ask": c.Asks[0].ID, "value": "word"})
		case m.Result != nil && c.Room.GameID != finished:
			finished = c.Room.GameID
			_, err = c.Post("queue", object{"game": "tally"})
		}
	}
}

// BenchmarkHallMove drains a node that has the hall and nothing else. The players sit in
// pairs in waiting rooms, on the other two.
func BenchmarkHallMove(b *testing.B) {
	for _, players := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			r := startDurable(b)
			holder := r.holder()
			one, other := (holder+1)%3, (holder+2)%3
			const atOnce = 50
			var seating sync.WaitGroup
			for range atOnce {
				seating.Go(func() {
					for range players / 2 / atOnce {
						host, guest := r.nodes[one].Guest("Host"), r.nodes[other].Guest("Guest")
						guest.OK("join", object{"room_id": host.OK("create", object{"game": "tally"})["room_id"]})
						for _, c := range []*halltest.Client{host, guest} {
							go func() { // which answers pings
								for err := c.Conn.SetReadDeadline(time.Time{}); err == nil; {
									_, _, err = c.Conn.NextReader()
								}
							}()
						}
					}
				})
			}
			seating.Wait()
			before, began := r.usage(), time.Now()
			r.nodes[holder].Stop()
			halltest.Eventually(b, "the next holder has everyone", func() bool {
				time.Sleep(20 * time.Millisecond)
				online, _ := r.nodes[other].HTTP("GET", "/api/admin/stats", r.admin, nil).JSON["online"].(float64)
				return int(online) == players
			})
			r.nodes[one].Guest("Newcomer").OK("create", object{"game": "tally"})
			b.ReportMetric(time.Since(began).Seconds(), "s")
			time.Sleep(time.Second) // for what is settled afterwards
			after := r.usage()
			b.ReportMetric(max(after[one]-before[one], after[other]-before[other])/float64(players), "next-holder-µs/player")
			b.ReportMetric((after[3]-before[3])/float64(players), "postgres-µs/player")
			b.ReportMetric(0, "ns/op")
		})
	}
}
