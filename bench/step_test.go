package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"runtime"
	"syscall"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

var (
	gamesFolder = flag.String("games", "../examples", "the folder of the games that are stepped")
	movingRooms = flag.Int("rooms", 30, "how many take turns in BenchmarkMove; with more, the caches are colder")
)

// recording is a game of people who answer at random, as those of moonhall load do.
type recording struct {
	rules  *game.Rules
	header game.Header
	// moves holds the inputs of each: an answer that is taken, and all since the one before.
	moves [][]game.Input
}

const recordedMoves, maxRefusals = 100, 200

func loadRules(folder, id string) *game.Rules {
	return must(game.Load(must(bundle.From(bundle.Dir(folder), id)), game.DefaultLimits()))
}

func record(rules *game.Rules, seed int64) *recording {
	r := &recording{rules: rules, header: game.Header{Runtime: game.Runtime, Seed: game.SeedFrom(seed), Options: must(rules.CheckOptions(nil))}}
	for seat := range max(rules.Info.Players.Min, min(rules.Info.Players.Max, exampleSeats(rules.Info.ID))) {
		r.header.Seats = append(r.header.Seats, game.Seat{Name: fmt.Sprint("Player ", seat+1)})
	}
	r.header.Seats, _ = rules.FillSeats(r.header.Seats, r.header.Options, 0)
	g, random := r.open(), vm.NewRandom(r.header.Seed)
	defer g.Close()
	var move []game.Input
	for in := (game.Input{Kind: game.Start}); len(r.moves) < recordedMoves && in.At != game.Never; in = nextInput(g, random, len(move)) {
		out := g.Step(in)
		move = append(move, in)
		if out.Refusal == nil && (in.Kind == game.Answer || in.Kind == game.Pass) {
			r.moves, move = append(r.moves, move), nil
		}
	}
	return r
}

func nextInput(g *game.Game, random *vm.Random, steps int) game.Input {
	asks := g.Asks()
	if len(asks) == 0 || steps > maxRefusals {
		return g.Next()
	}
	in := game.Input{Kind: game.Answer, At: g.Now() + 1, Seat: asks[0].Seat, ID: asks[0].ID}
	if ask, _ := g.Question(in); ask.Optional && random.IntN(4) == 0 {
		in.Kind = game.Pass
	} else {
		in.Value = world.Marshal(ask.Shape.Draw(random))
	}
	return in
}

func (r *recording) open() *game.Game {
	return game.New(r.rules, r.header, game.Config{Limits: game.DefaultLimits(), BotPauseMillis: 800, ForgiveBots: true, ForgiveText: true, ForgiveInputs: true})
}

// play is a room thread's part of a move. It gives sent each entry and frame.
func (r *recording) play(g *game.Game, move int, sent func([]byte)) {
	for _, in := range r.moves[move] {
		sent(g.Step(in).Stored)
		frames := g.Frames(0)
		for seat := range r.header.Seats {
			sent(frames.For(seat + 1))
		}
	}
}

func discard([]byte) {}

func eachGame(b *testing.B, run func(b *testing.B, recordings []*recording)) {
	for _, id := range must(bundle.Dir(*gamesFolder).List()) {
		b.Run(id, func(b *testing.B) {
			rules := loadRules(*gamesFolder, id)
			run(b, []*recording{record(rules, 1), record(rules, 2), record(rules, 3)})
		})
	}
}

func processorNanos() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkMove plays whole games, with their starts, in rooms that take turns.
func BenchmarkMove(b *testing.B) {
	eachGame(b, func(b *testing.B, recordings []*recording) {
		rooms := *movingRooms
		games := make([]*game.Game, rooms)
		moves, began := 0, 0.0
		b.ReportAllocs()
		for b.Loop() {
			if moves == 0 {
				began = processorNanos()
			}
			room := moves % rooms
			r := recordings[room%len(recordings)]
			move := moves / rooms % len(r.moves)
			if move == 0 {
				games[room] = r.open()
			}
			r.play(games[room], move, discard)
			if move == len(r.moves)-1 {
				games[room].Close()
			}
			moves++
		}
		b.ReportMetric((processorNanos()-began)/float64(moves), "cpu-ns/op")
		for _, g := range games[:min(moves, rooms)] {
			g.Close()
		}
	})
}

// BenchmarkRoom weighs a room that waits, halfway through its game.
func BenchmarkRoom(b *testing.B) {
	eachGame(b, func(b *testing.B, recordings []*recording) {
		heap, stack := recordings[0].weigh(50)
		for b.Loop() { // once is enough
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(heap, "heap-B/room")
		b.ReportMetric(stack, "stack-B/room")
	})
}

func (r *recording) weigh(rooms int) (heap, stack float64) {
	inUse := func() (stats runtime.MemStats) {
		runtime.GC()
		runtime.GC() // pools take two to empty
		runtime.ReadMemStats(&stats)
		return stats
	}
	before := inUse()
	for range rooms {
		g := r.open()
		defer g.Close()
		for move := range (len(r.moves) + 1) / 2 {
			r.play(g, move, discard)
		}
	}
	after := inUse()
	return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(rooms), (float64(after.StackInuse) - float64(before.StackInuse)) / float64(rooms)
}

// BenchmarkSums prints a sum of each game's entries and frames, which tuning must not change.
func BenchmarkSums(b *testing.B) {
	eachGame(b, func(b *testing.B, recordings []*recording) {
		sum := sha256.New()
		for _, r := range recordings {
			g := r.open()
			for move := range r.moves {
				r.play(g, move, func(sent []byte) { sum.Write(sent) })
				sum.Write(g.Snapshot(1, 0))
			}
			g.Close()
		}
		for b.Loop() { // once is enough
		}
		b.ReportMetric(0, "ns/op")
		b.Logf("sum of %s: %x", b.Name(), sum.Sum(nil)[:8])
	})
}
