package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/load"
)

// contender is one of the servers that are compared.
type contender struct {
	name    string
	dialect dialect
	command func(port, scratch string) []string
	// These are set for Moonhall.
	binary, examples string
}

func moonhallAt(name, binary, examples string) contender {
	return contender{name: name, dialect: moonhall{}, binary: binary, examples: examples, command: func(port, scratch string) []string {
		return append([]string{
			binary, "serve", "--addr", "127.0.0.1:" + port, "--data", filepath.Join(scratch, "bench.db"),
			"--no-rate-limits", "--log-level", "warn",
		}, flag.Args()...)
	}}
}

var (
	colyseusSynced = contender{name: "Colyseus, synced state", dialect: colyseus("synced"), command: colyseusCommand}
	colyseusPlain  = contender{name: "Colyseus, plain messages", dialect: colyseus("plain"), command: colyseusCommand}
	bareRelay      = contender{name: "bare gorilla relay", dialect: relay{}, command: func(port, _ string) []string { return []string{"bin/relay", port} }}
)

func colyseusCommand(port, _ string) []string {
	return []string{"node", "bench/colyseus/server.js", port}
}

// trial is a fresh server with rooms on it.
type trial struct {
	*process
	rooms    *load.Rooms
	tables   []*table
	emptyKiB float64
}

// withScratch lends a folder in bin/, since the system's may be in memory, where
// a sync costs nothing.
func withScratch(use func(folder string)) {
	folder := must(os.MkdirTemp("bin", "bench-"))
	defer os.RemoveAll(folder)
	use(folder)
}

// serving lends a fresh server.
func (c contender) serving(use func(*process, client.Server), arguments ...string) {
	withScratch(func(scratch string) {
		port := freePort()
		server := (&process{argv: append(c.command(port, scratch), arguments...), port: port}).start()
		defer server.kill()
		use(server, must(client.At("http://"+server.addr())))
	})
}

func (c contender) run(m match, rooms int, measure func(*trial)) {
	var arguments []string
	if m == cards && c.dialect == (moonhall{}) {
		arguments = []string{"bench/games"}
	}
	c.serving(func(server *process, _ client.Server) {
		t := &trial{process: server, tables: make([]*table, rooms)}
		time.Sleep(300 * time.Millisecond)
		t.emptyKiB = t.residentKiB()
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
		defer cancel()
		t.rooms = must(load.Open(ctx, rooms, func(ctx context.Context, index int, _ *load.Counts) (load.Table, error) {
			t.tables[index] = &table{dialect: c.dialect, match: m, addr: t.addr()}
			for range m.seats {
				t.tables[index].seats = append(t.tables[index].seats, &seat{})
			}
			return t.tables[index], c.dialect.seat(ctx, t.tables[index], index)
		}, nil))
		defer t.rooms.Close()
		httpClient.CloseIdleConnections()
		measure(t)
	}, arguments...)
}

// play returns the report, and the server's CPU time for a move in µs.
func (t *trial) play(plan load.Plan) (load.Report, float64) {
	before := t.cpu()
	report := t.rooms.Run(context.Background(), plan)
	if report.ErrorCount() > 0 {
		check(fmt.Errorf("%s: %v", t.argv[0], report.Errors))
	}
	return report, float64((t.cpu() - before).Microseconds()) / float64(report.Moves)
}

func (t *trial) closedLoop(moves int) (micros float64) {
	_, micros = t.play(load.Plan{Duration: 50 * time.Second, Moves: moves, Timeout: 30 * time.Second})
	return micros
}

// roomKiB is the resident memory that each room has added.
func (t *trial) roomKiB() float64 {
	time.Sleep(time.Second)
	return (t.residentKiB() - t.emptyKiB) / float64(len(t.tables))
}

func (m match) measureCPU(c contender, record recorder) {
	c.run(m, 2*m.rooms, func(t *trial) {
		t.closedLoop(m.moves) // warms a JIT
		record(fmt.Sprintf("%s: µs of CPU for a move, %d rooms", m.id, len(t.tables)), t.closedLoop(2*m.moves))
	})
}

func (m match) measureLatency(c contender, record recorder) {
	c.run(m, 10*m.rooms, func(t *trial) {
		t.closedLoop(10)
		report, micros := t.play(load.Plan{Duration: 8 * time.Second, Interval: time.Second})
		for i, value := range []float64{report.Latency.P99, report.Latency.P50, micros} {
			record(fmt.Sprintf("%s: %s, %d paced rooms", m.id, []string{"p99 ms", "p50 ms", "µs of CPU for a move"}[i], len(t.tables)), value)
		}
	})
}

func (m match) measureMemory(c contender, record recorder) {
	c.run(m, 20*m.rooms, func(t *trial) {
		t.closedLoop(m.moves / 2)
		record(fmt.Sprintf("%s: KiB for a room, %d rooms", m.id, len(t.tables)), t.roomKiB())
	})
}

// measureScale takes 500 and then 5,000 rooms to mid-game, and leaves the latter
// idle for one round of pings.
func measureScale(c contender, record recorder) {
	var micros, kib float64
	c.run(gomoku, 500, func(t *trial) { micros, kib = t.closedLoop(gameMoves/2), t.roomKiB() })
	c.run(gomoku, 5000, func(t *trial) {
		record("CPU for a move, 5,000 rooms against 500", t.closedLoop(gameMoves/2)/micros)
		record("memory for a room, 5,000 rooms against 500", t.roomKiB()/kib)
		const idle = 15 * time.Second
		before := t.cpu()
		time.Sleep(idle)
		record("% of a core, 5,000 idle rooms", 100*(t.cpu()-before).Seconds()/idle.Seconds())
	})
}

// measureRecovery times from a start until every player has their view again.
func measureRecovery(c contender, record recorder) {
	c.run(gomoku, 5000, func(t *trial) {
		t.closedLoop(gameMoves / 2)
		t.kill()
		t.rooms.Close()
		began := time.Now()
		t.start()
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		const atOnce = 200
		var returning sync.WaitGroup
		failures := make([]error, len(t.tables))
		for first := range atOnce {
			returning.Go(func() {
				for i := first; i < len(t.tables); i += atOnce {
					table := t.tables[i]
					failures[i] = errors.Join(moonhall{}.hello(ctx, t.addr(), table.seats[0]), moonhall{}.hello(ctx, t.addr(), table.seats[1]))
					if failures[i] == nil {
						_, failures[i] = table.awaitNews(ctx, nil)
					}
				}
			})
		}
		returning.Wait()
		check(cmp.Or(failures...))
		record("s from a start until 5,000 games have their players back", time.Since(began).Seconds())
		t.closedLoop(1) // they are playable
	})
}
