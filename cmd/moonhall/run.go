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
	lines := bufio.NewScanner(decodeText(c.Scenarios))
	lines.Buffer(nil, maxScenarioBytes)
	output := json.NewEncoder(os.Stdout)
	var unreadable error
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var outcome playtest.Outcome
		if scenario, err := playtest.ParseScenario(lines.Bytes()); err != nil {
			// It still gets its line, so that the rest stay in step with the file.
			err = fmt.Errorf("%s:%d: not a scenario: %w", c.Scenarios.Name(), number, err)
			outcome, unreadable = playtest.Failure(err), errors.Join(unreadable, err)
		} else {
			outcome = playtest.Run(rules, scenario, c.Limits, printToStderr)
		}
		if err := output.Encode(outcome); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s has a line of more than %d MiB", c.Scenarios.Name(), maxScenarioBytes>>20)
	}
	return errors.Join(unreadable, lines.Err())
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
