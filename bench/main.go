// Command bench measures Moonhall beside its peers, on loopback, on Linux. Run it
// with make bench. Arguments after its flags go to moonhall serve.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

var (
	binary = flag.String("moonhall", "bin/moonhall", "the binary to measure")
	rounds = flag.Int("rounds", 5, "how many times each figure is measured")
	only   = flag.String("only", "", "the measurements to make, such as cpu,memory; all if empty")
	alone  = flag.Bool("alone", false, "leave the peers out")
	// Its games are those in the folder examples beside it.
	baseline = flag.String("baseline", "", "another release's binary, to measure in turn with it")
	short    = flag.Bool("short", false, "measure the examples and the tools at one size only")
)

type recorder func(figure string, value float64)

var measurements = []struct {
	name      string
	withPeers bool
	measure   func(contender, recorder)
}{
	{"cpu", true, gomoku.measureCPU}, {"latency", true, gomoku.measureLatency}, {"memory", true, gomoku.measureMemory},
	{"cards-cpu", true, cards.measureCPU}, {"cards-latency", true, cards.measureLatency}, {"cards-memory", true, cards.measureMemory},
	{"scale", false, measureScale}, {"view", false, measureView},
	{"recovery", false, measureRecovery}, {"sleep", false, measureSleep}, {"daily", false, measureDaily},
	{"examples", false, measureExamples}, {"queue", false, measureQueue}, {"journal", false, measureJournal}, {"tools", false, measureTools},
	{"features", false, measureFeatures}, {"tournaments", false, measureTournaments},
}

func chosenContenders() []contender {
	contenders := []contender{moonhallAt("Moonhall", *binary, "examples")}
	if *baseline != "" {
		contenders = append(contenders, moonhallAt("the baseline", *baseline, filepath.Join(filepath.Dir(*baseline), "examples")))
	}
	if *alone {
		return contenders
	}
	return append(contenders, colyseusSynced, colyseusPlain, bareRelay)
}

func main() {
	flag.Parse()
	debug.SetGCPercent(800) // the driver shares its cores with the servers
	contenders := chosenContenders()
	var figures []string
	samples := map[string]map[string][]float64{}
	// The servers take turns within each round, so that the machine's moods fall on all.
	for round := 1; round <= *rounds; round++ {
		for _, m := range measurements {
			if *only != "" && !slices.Contains(strings.Split(*only, ","), m.name) {
				continue
			}
			for _, c := range contenders {
				if c.binary == "" && !m.withPeers {
					break
				}
				m.measure(c, func(figure string, value float64) {
					if samples[figure] == nil {
						figures, samples[figure] = append(figures, figure), map[string][]float64{}
					}
					samples[figure][c.name] = append(samples[figure][c.name], value)
					fmt.Fprintf(os.Stderr, "round %d: %s: %s: %.3g\n", round, c.name, figure, value)
				})
			}
		}
	}

	fmt.Printf("\nMedians of %d, their range, and Moonhall's as a share of each other's.\n", *rounds)
	for _, figure := range figures {
		fmt.Printf("\n%s\n", figure)
		for i, c := range contenders {
			values := samples[figure][c.name]
			if values == nil {
				continue
			}
			fmt.Printf("  %-26s %8.2f  (%.2f to %.2f)", c.name, median(values), slices.Min(values), slices.Max(values))
			if i > 0 {
				fmt.Printf("  %.2f×", median(samples[figure][contenders[0].name])/median(values))
			}
			fmt.Println()
		}
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// check panics, so that the deferred kills run.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
