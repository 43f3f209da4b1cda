package playtest

import (
	"io/fs"
	"slices"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Findings are what is wrong with a game, and what may be.
type Findings struct {
	Mistakes []error
	Warnings []vm.Warning
}

// Check compiles every file of a game, loads it, and runs it as far as its first
// wait with each number of players.
func Check(id string, folder fs.FS, limits game.Limits) (found Findings) {
	note := func(err error) {
		if err != nil && !slices.ContainsFunc(found.Mistakes, func(known error) bool { return known.Error() == err.Error() }) {
			found.Mistakes = append(found.Mistakes, err)
		}
	}
	b, err := bundle.Load(id, folder)
	if note(err); err != nil {
		return found
	}
	tests, err := bundle.Tests(folder)
	note(err)
	// Loading would stop at the first file that does not compile.
	for _, files := range []*bundle.Bundle{b, {Files: tests}} {
		program := vm.NewProgram(files.Read)
		for _, path := range files.Scripts() {
			_, err := program.Check([]string{path})
			note(err)
		}
	}
	rules, err := game.Load(b, limits)
	if note(err); err != nil {
		return found
	}
	found.Warnings = rules.Warnings
	for players := rules.Info.Players.Min; players <= rules.Info.Players.Max; players++ {
		table, err := NewTable(rules, Scenario{Players: players, Manual: true}, limits, nil)
		if note(err); err != nil {
			continue
		}
		if failure := table.Game.Failure(); failure != nil {
			note(failure)
		}
		table.Close()
	}
	return found
}
