// Package suite runs the *_test.lua files of a game.
package suite

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// testRoom is how much more a test's own Lua may use than one step of a room.
const testRoom = 10

// Report is how a game's tests came out.
type Report struct {
	Cases    []Case
	Warnings []vm.Warning
	// Coverage has each file of the rules.
	Coverage []vm.FileCoverage
}

// Case is one test, or with no name a test file that failed to load.
type Case struct {
	File, Name string
	// Failure is nil if it passed.
	Failure *vm.Error
	// Printed is what the test and its games printed.
	Printed []string
}

// Failed lists the cases that did not pass.
func (r Report) Failed() []Case {
	return slices.DeleteFunc(slices.Clone(r.Cases), func(c Case) bool { return c.Failure == nil })
}

// Run runs the tests in a game's folder whose name or file holds the text only.
// The error is that of rules that do not load.
func Run(id string, folder fs.FS, limits game.Limits, only string) (Report, error) {
	b, err := bundle.Load(id, folder)
	if err != nil {
		return Report{}, err
	}
	tests, err := bundle.Tests(folder)
	if err != nil {
		return Report{}, err
	}
	// Tests and games share one program, so that a module counts as reached
	// whichever of them runs it.
	program := vm.NewProgram(func(path string) ([]byte, error) {
		if text, ok := tests[path]; ok {
			return text, nil
		}
		return b.Read(path)
	})
	program.RecordCoverage()
	rules, err := game.LoadProgram(b, program, limits)
	if err != nil {
		return Report{}, err
	}
	report := Report{Warnings: rules.Warnings}
	for _, path := range slices.Sorted(maps.Keys(tests)) {
		file := &testFile{path: path, rules: rules, limits: limits}
		report.Cases = append(report.Cases, file.run(only)...)
		warnings, _ := program.Check(path) // a syntax error has failed the file
		report.Warnings = append(report.Warnings, warnings...)
	}
	report.Coverage = slices.DeleteFunc(program.Coverage(), func(c vm.FileCoverage) bool {
		return strings.HasSuffix(c.File, bundle.TestSuffix)
	})
	return report, nil
}

// testFile is one file's Lua, in which its cases run in turn.
type testFile struct {
	path    string
	rules   *game.Rules
	limits  game.Limits
	sandbox *vm.Sandbox

	cases   []testCase
	loaded  bool
	games   []*testGame
	printed []string
	// refusal is the last one that failed a move.
	refusal *game.Refusal
}

type testCase struct {
	name string
	body lua.LValue
}

const maxPrintedLines = 1000

func (f *testFile) print(line string) {
	if len(f.printed) < maxPrintedLines {
		f.printed = append(f.printed, line)
	}
}

func (f *testFile) run(only string) (results []Case) {
	f.sandbox = game.NewSandbox(f.rules, f.limits.Limits.Times(testRoom), f.module, f.print)
	defer f.sandbox.Close()
	defer f.closeGames(0)
	chunk, err := f.sandbox.Load(f.path)
	if err == nil {
		_, err = f.sandbox.Call(chunk)
	}
	f.loaded = true
	if err != nil {
		return []Case{f.result("", err)}
	}
	shared := len(f.games)
	for _, c := range f.cases {
		if strings.Contains(c.name, only) || strings.Contains(f.path, only) {
			f.sandbox.BeginStep()
			_, err := f.sandbox.Call(c.body)
			results = append(results, f.result(c.name, err))
			f.closeGames(shared)
		}
	}
	return results
}

func (f *testFile) result(name string, err error) Case {
	result := Case{File: f.path, Name: name, Printed: f.printed}
	f.printed = nil
	if err != nil && !errors.As(err, &result.Failure) {
		result.Failure = &vm.Error{Message: err.Error()}
	}
	return result
}

func (f *testFile) closeGames(from int) {
	for _, g := range f.games[from:] {
		g.close()
	}
	f.games = f.games[:from]
}
