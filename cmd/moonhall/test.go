package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/suite"
	"github.com/moonhall/moonhall/scripts/vm"
)

type testCommand struct {
	Dir     string      `arg:"" optional:"" help:"A game, or a folder of games. If left out, the current folder, or else the built-in examples."`
	Only    string      `placeholder:"TEXT" help:"Run only the tests whose name or file holds this text."`
	Verbose bool        `short:"v" help:"List the tests that pass too, with what they print."`
	Limits  game.Limits `embed:"" group:"Limits of a room"`
}

func (c *testCommand) Run() error {
	source, ids, err := findGames(c.Dir)
	if err != nil {
		return err
	}
	ran, failed := 0, 0
	for _, id := range ids {
		var report suite.Report
		err := source.Use(id, func(folder fs.FS) (err error) {
			report, err = suite.Run(id, folder, c.Limits, c.Only)
			return err
		})
		if err != nil {
			failed++
			fmt.Print(printable(fmt.Sprintf("FAIL %s does not load\n%s", id, indented(game.Report(err)))))
			continue
		}
		ran, failed = ran+len(report.Cases), failed+len(report.Failed())
		fmt.Print(printable(c.describe(id, report)))
	}
	switch {
	case failed > 0:
		return fmt.Errorf("%d failed", failed)
	case ran == 0 && c.Only != "":
		return fmt.Errorf("no test has %q in its name or file", c.Only)
	case ran == 0:
		return errors.New("there are no tests: write them with test.case, in files named *_test.lua")
	}
	return nil
}

func (c *testCommand) describe(id string, report suite.Report) string {
	var text strings.Builder
	for _, warning := range report.Warnings {
		fmt.Fprintf(&text, "warning: %s/%s\n", id, warning)
	}
	for _, result := range report.Cases {
		if result.Failure == nil && !c.Verbose {
			continue
		}
		verdict, details := "ok  ", ""
		if result.Failure != nil {
			verdict, details = "FAIL", describeFailure(*result.Failure)
		}
		for _, line := range result.Printed {
			details += "\nprinted: " + line
		}
		fmt.Fprintln(&text, strings.TrimSuffix(fmt.Sprintf("%s %s/%s: %s", verdict, id, result.File, result.Name), ": "))
		text.WriteString(indented(details))
	}
	failed := len(report.Failed())
	fmt.Fprintf(&text, "%s: %d passed, %d failed", id, len(report.Cases)-failed, failed)
	if len(report.Cases) > 0 && c.Only == "" {
		return text.String() + describeCoverage(report.Coverage)
	}
	return text.String() + "\n"
}

// describeFailure puts the test's own line right below its position.
func describeFailure(failure vm.Error) string {
	headline, details, _ := strings.Cut(failure.Message, "\n")
	traceback := failure.Traceback
	failure.Message, failure.Traceback = headline, details
	if strings.Count(traceback, "\n") > 1 { // one frame would only repeat the position
		return failure.Report() + "\n" + traceback
	}
	return failure.Report()
}

func describeCoverage(files []vm.FileCoverage) string {
	reached, all, missed := 0, 0, ""
	for _, file := range files {
		reached, all = reached+len(file.Reached), all+len(file.Reached)+len(file.Missed)
		if len(file.Missed) > 0 {
			missed += fmt.Sprintf("  not reached in %s: %s\n", file.File, missedRanges(file))
		}
	}
	return fmt.Sprintf("; %d of %d lines reached\n%s", reached, all, missed)
}

// missedRanges joins the missed lines that no reached line lies between.
func missedRanges(file vm.FileCoverage) string {
	var ranges []string
	for rest := file.Missed; len(rest) > 0; {
		count := len(rest)
		if next, _ := slices.BinarySearch(file.Reached, rest[0]); next < len(file.Reached) {
			count, _ = slices.BinarySearch(rest, file.Reached[next])
		}
		text := strconv.Itoa(rest[0])
		if count > 1 {
			text += "-" + strconv.Itoa(rest[count-1])
		}
		ranges, rest = append(ranges, text), rest[count:]
	}
	return strings.Join(ranges, ", ")
}
