package main

import (
	"os"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

type envCommand struct {
	Game   string      `arg:"" help:"The game's folder."`
	Limits game.Limits `embed:"" group:"Limits of a room"`
}

func (c *envCommand) Run() error {
	rules, err := loadRules(c.Game, c.Limits)
	if err != nil {
		return err
	}
	env := playtest.NewEnv(rules, c.Limits, printToStderr)
	defer env.Close()
	return eachLine(os.Stdin, func(_ int, line []byte) error {
		_, err := os.Stdout.Write(env.Reply(line))
		return err
	})
}
