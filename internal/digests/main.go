// Command digests plays seeded bot games of every example, and prints a sum of each journal,
// which holds each step's digest. A test compares what it prints natively and as WebAssembly.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func main() {
	source := bundle.FS(examples.Games)
	ids, err := source.List()
	for _, id := range ids {
		err = errors.Join(err, play(source, id))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func play(source bundle.Source, id string) error {
	b, err := bundle.From(source, id)
	if err != nil {
		return err
	}
	rules, err := game.Load(b, game.DefaultLimits())
	if err != nil {
		return err
	}
	for seed, players := range []int{rules.Info.Players.Min, rules.Info.Players.Max} {
		scenario := playtest.Scenario{Players: players, Seed: int64(seed + 1)}
		for seat := 1; seat <= players; seat++ {
			scenario.Bots, scenario.Levels = append(scenario.Bots, seat), append(scenario.Levels, 1)
		}
		table, err := playtest.NewTable(rules, scenario, game.DefaultLimits(), nil)
		if err != nil {
			return err
		}
		table.PlayOut()
		var journal []byte
		for _, entry := range table.Record.Entries {
			journal = entry.Append(journal)
		}
		fmt.Printf("%s %s after %d steps: %x\n", id, table.Game.State(), len(table.Record.Entries), sha256.Sum256(journal))
		table.Close()
	}
	return nil
}
