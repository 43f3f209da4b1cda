// Command moonhall serves, runs and inspects turn-based games written in Lua.
package main

import "github.com/alecthomas/kong"

type commands struct {
	Lua luaCommand `cmd:"" help:"Run a Lua file in the rooms' runtime."`
}

func main() {
	command := kong.Parse(&commands{},
		kong.Name("moonhall"),
		kong.Description("A server for turn-based multiplayer games whose rules are straight-line Lua."))
	command.FatalIfErrorf(command.Run())
}
