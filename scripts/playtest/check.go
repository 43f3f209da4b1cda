package playtest

import (
	"context"
	"io/fs"
	"slices"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
	"github.com/moonhall/moonhall/scripts/playtest/texts"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Findings are what is wrong with a game, and what may be.
type Findings struct {
	Mistakes []error
	Warnings []vm.Warning
	// Rules and Texts are nil unless the rules load.
	Rules *game.Rules
	Texts *texts.Texts
}

// Check compiles every file of a game, loads it, runs it as far as its first
// wait with each number of players, and probes it.
func Check(id string, folder fs.FS, limits game.Limits) (found Findings) {
	b, err := bundle.Load(id, folder)
	found.note(err)
	if err != nil {
		return found
	}
	tests, err := bundle.Tests(folder)
	found.note(err)
	found.compile(&bundle.Bundle{Files: tests})
	rules, err := game.Load(b, limits)
	found.note(err)
	if err != nil {
		found.compile(b) // loading stops at the first file that does not
		return found
	}
	found.Rules, found.Warnings, found.Texts = rules, slices.Clone(rules.Warnings), texts.Gather(rules)
	for players := rules.Info.Players.Min; players <= rules.Info.Players.Max; players++ {
		table, err := NewTable(rules, Scenario{Players: players, Manual: true}, limits, nil)
		found.note(err)
		if err != nil {
			continue
		}
		if failure := table.Game.Failure(); failure != nil {
			found.note(failure)
		}
		table.Close()
	}
	warnings, failures := Probe(context.Background(), rules, limits)
	for _, failure := range failures {
		found.note(failure)
	}
	for _, warning := range survey.Missing(warnings, folder) {
		if warning.Asset != "" {
			found.note(&vm.Error{Position: warning.Position, Message: warning.Message})
		} else {
			found.Warnings = append(found.Warnings, warning.Warning)
		}
	}
	words := bundle.LoadWords(folder, nil)
	for _, mistake := range words.Mistakes {
		found.note(&vm.Error{Position: vm.Position{File: mistake.File, Line: mistake.Line}, Message: mistake.Message})
	}
	found.Warnings = append(found.Warnings, found.Texts.Compare(words)...)
	return found
}

func (f *Findings) note(err error) {
	if err != nil && !slices.ContainsFunc(f.Mistakes, func(known error) bool { return known.Error() == err.Error() }) {
		f.Mistakes = append(f.Mistakes, err)
	}
}

func (f *Findings) compile(files *bundle.Bundle) {
	program := vm.NewProgram(files.Read)
	for _, path := range files.Scripts() {
		_, err := program.Check(path)
		f.note(err)
	}
}
