package main

import (
	"fmt"
	"io/fs"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/train"
)

type checkCommand struct {
	Dir       string      `arg:"" optional:"" help:"A game, or a folder of games. If left out, the current folder, or else the built-in examples."`
	Strict    bool        `help:"Fail on warnings too."`
	WriteLang string      `placeholder:"CODE" help:"Write lang/CODE.json, or add to it, with each text that is still to translate."`
	Limits    game.Limits `embed:"" group:"Limits of a room"`
}

func (c *checkCommand) Run() error {
	source, ids, err := findGames(c.Dir)
	if err != nil {
		return err
	}
	failed := 0
	for _, id := range ids {
		if c.WriteLang != "" {
			if err := c.writeLanguage(source, id); err != nil {
				return err
			}
			continue
		}
		var found playtest.Findings
		if err := source.Use(id, func(folder fs.FS) error {
			found = playtest.Check(id, folder, c.Limits)
			return nil
		}); err != nil {
			found.Mistakes = []error{err}
		}
		if len(found.Mistakes) == 0 {
			found.Warnings = append(found.Warnings, train.Check(found.Rules, c.Limits)...)
		}
		verdict, details := "ok  ", ""
		if len(found.Mistakes) > 0 || c.Strict && len(found.Warnings) > 0 {
			verdict, failed = "FAIL", failed+1
		}
		for _, mistake := range found.Mistakes {
			details += indented(game.Report(mistake))
		}
		for _, warning := range found.Warnings {
			details += indented("warning: " + warning.String())
		}
		fmt.Print(printable(verdict + " " + id + "\n" + details))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d failed", failed, len(ids))
	}
	return nil
}
