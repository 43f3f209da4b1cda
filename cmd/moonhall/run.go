package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

const maxScenarioBytes = 64 << 20

type runCommand struct {
	Game      string      `arg:"" help:"The game's folder."`
	Scenarios *os.File    `required:"" placeholder:"FILE" help:"One JSON scenario on each line; - for standard input."`
	Limits    game.Limits `embed:"" group:"Limits of a room"`
}

func (c *runCommand) Run() error {
	rules, err := loadRules(c.Game, c.Limits)
	if err != nil {
		return err
	}
	output := json.NewEncoder(os.Stdout)
	var skipped error
	err = eachScenario(c.Scenarios, func(_ int, scenario playtest.Scenario, unreadable error) error {
		if unreadable != nil {
			// It still gets its line, so that the rest stay in step with the file.
			skipped = errors.Join(skipped, unreadable)
			return output.Encode(playtest.Failure(unreadable))
		}
		return output.Encode(playtest.Run(rules, scenario, c.Limits, printToStderr))
	})
	return errors.Join(skipped, err)
}

func eachScenario(file *os.File, visit func(line int, scenario playtest.Scenario, unreadable error) error) error {
	return eachLine(file, func(number int, line []byte) error {
		scenario, err := playtest.ParseScenario(line)
		if err != nil {
			err = fmt.Errorf("%s:%d: not a scenario: %w", file.Name(), number, err)
		}
		return visit(number, scenario, err)
	})
}

// eachLine visits each line of a file that is not blank, until a visit fails.
func eachLine(file *os.File, visit func(number int, line []byte) error) error {
	lines := bufio.NewScanner(decodeText(file))
	lines.Buffer(nil, maxScenarioBytes)
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if err := visit(number, lines.Bytes()); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s has a line of more than %d MiB", file.Name(), maxScenarioBytes>>20)
	}
	return lines.Err()
}

// decodeText reads a file as the UTF-8 or UTF-16 that its byte order mark names.
func decodeText(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

func printToStderr(_ *game.Game, out game.Output) {
	for _, line := range out.Printed {
		fmt.Fprintln(os.Stderr, printable(line))
	}
}
