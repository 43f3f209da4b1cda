// Command moonhall serves, runs and inspects turn-based games written in Lua.
package main

import (
	"github.com/alecthomas/kong"

	"github.com/moonhall/moonhall/scripts/game"
)

type commands struct {
	Run runCommand `cmd:"" help:"Play scenarios with no network or waiting, and print how each came out."`
	Lua luaCommand `cmd:"" help:"Run a Lua file in the rooms' runtime."`
}

// defaults holds each flag's value for when it is not given.
func defaults() *commands {
	return &commands{
		Run: runCommand{Limits: game.DefaultLimits()},
	}
}

func main() {
	command := kong.Parse(defaults(),
		kong.Name("moonhall"),
		kong.Description("A server for turn-based multiplayer games whose rules are straight-line Lua."),
		kong.PostBuild(keepDefaults))
	command.FatalIfErrorf(command.Run())
}
