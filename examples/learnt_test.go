//go:build unix

package examples_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
	"github.com/moonhall/moonhall/scripts/playtest/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkLearntBots gives the table in docs/bots.md: the wins of one seat after a minute of the processor's time.
func BenchmarkLearntBots(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, c := range []struct {
		id         string
		games, own int
	}{{"gomoku", 400, 10}, {"duel", 400, 1000}, {"guilds", 200, 200}, {"tiles", 200, 0}, {"isles", 60, 0}, {"patches", 100, 0}, {"holdem", 40, 0}} {
		b.Run(c.id, func(b *testing.B) {
			limits := sim.DefaultLimits()
			rules := must(game.Load(must(bundle.From(bundle.FS(examples.Games), c.id)), limits))
			ctx, stop := context.WithCancel(b.Context())
			defer stop()
			end := cpuTime() + time.Minute
			model, progress, err := train.Run(ctx, rules, train.Config{Seed: 1, Limits: limits, Progress: func(train.Progress) {
				if cpuTime() > end {
					stop()
				}
			}})
			model = must(policy.Decode(must(model, err).Encode()))
			b.ReportMetric(float64(progress.Games), "games")
			for _, players := range slices.Compact([]int{rules.Info.Players.Min, rules.Info.Players.Max}) {
				model.Players = players
				b.ReportMetric(100*must(train.Try(rules, model, limits, c.games, nil)).Model.Rate(), fmt.Sprintf("%%wins-of-%d", players))
			}
			if c.own > 0 {
				model.Players = rules.Info.Players.Min
				b.ReportMetric(100*must(train.Versus(rules, model, limits, c.own)).Rate(), "%wins-against-own-bot")
			}
		})
	}
}
