package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// loadRules loads the game in a folder, and prints its warnings.
func loadRules(folder string, limits game.Limits) (*game.Rules, error) {
	if err := refuseFile(folder); err != nil {
		return nil, err
	}
	b, err := bundle.FromFolder(folder)
	if err != nil {
		return nil, err
	}
	rules, err := game.Load(b, limits)
	if err != nil {
		return nil, errors.New(printable(game.Report(err)))
	}
	for _, warning := range rules.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", printable(warning.String()))
	}
	return rules, nil
}

// printable spells out the control characters that would drive a terminal.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
