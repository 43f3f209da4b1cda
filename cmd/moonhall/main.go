// Command moonhall serves, runs and inspects turn-based games written in Lua.
package main

import (
	"github.com/alecthomas/kong"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
)

type commands struct {
	Config  configFlag       `default:"" env:"MOONHALL_CONFIG" placeholder:"FILE" help:"A TOML file of the settings of serve. Flags come first, then the environment, then this."`
	Version kong.VersionFlag `help:"Print the release and its format versions."`

	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Dev     devCommand     `cmd:"" help:"Open the workbench, and a hall: running games follow the rules as they are saved."`
	Replay  replayCommand  `cmd:"" help:"List, show, export and check recorded games."`
	Backup  backupCommand  `cmd:"" help:"Copy a store, even while a server has it open."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the place of a store, and keep the old one."`
	Migrate migrateCommand `cmd:"" help:"Copy a SQLite store into PostgreSQL, running games included."`
	Admin   adminCommand   `cmd:"" help:"Grant the admin role, reset a password, or revive a game."`
	New     newCommand     `cmd:"" help:"Write a small working game, with a test, a README and editor stubs."`
	Docs    docsCommand    `cmd:"" help:"Print a page of the manual, or list them."`
	Check   checkCommand   `cmd:"" help:"Load games and report their mistakes, without serving."`
	Test    testCommand    `cmd:"" help:"Run the *_test.lua files of games, and show the lines that no test reached."`
	Sim     simCommand     `cmd:"" help:"Play bot games on all cores, and report faults, win rates and lengths."`
	Stats   statsCommand   `cmd:"" help:"Report on the games that people played: wins, choices, thinking time and comments."`
	Train   trainCommand   `cmd:"" help:"Learn a bot by self-play, and write it to bot.model."`
	Shot    shotCommand    `cmd:"" help:"Save pictures of each kind of ask on three screens, and report what does not fit."`
	Pack    packCommand    `cmd:"" help:"Write a static site that plays a game with no server."`
	Run     runCommand     `cmd:"" help:"Play scenarios with no network or waiting, and print how each came out."`
	Env     envCommand     `cmd:"" help:"Let another program play, in lines of JSON on standard input and output."`
	Lua     luaCommand     `cmd:"" help:"Run a Lua file in the rooms' runtime."`
	Play    playCommand    `cmd:"" help:"Play in the terminal."`
	Load    loadCommand    `cmd:"" help:"Keep a server busy with bot players, and measure how long a move takes."`
}

// defaults holds each flag's value for when it is not given.
func defaults() *commands {
	return &commands{
		Serve:  serveCommand{defaultServerFlags()},
		Dev:    devCommand{serverFlags: defaultServerFlags()},
		Lua:    luaCommand{Limits: game.DefaultLimits().Limits},
		Admin:  adminCommand{Revive: reviveCommand{Limits: game.DefaultLimits()}},
		Replay: replayCommand{Limits: game.DefaultLimits()},
		Check:  checkCommand{Limits: game.DefaultLimits()},
		Test:   testCommand{Limits: game.DefaultLimits()},
		Sim:    simCommand{Limits: sim.DefaultLimits()},
		Stats:  statsCommand{Limits: game.DefaultLimits()},
		Env:    envCommand{Limits: game.DefaultLimits()},
		Train:  trainCommand{Limits: sim.DefaultLimits()},
		Shot:   shotCommand{Limits: sim.DefaultLimits()},
		Run:    runCommand{Limits: game.DefaultLimits()},
	}
}

func main() {
	holdGC()
	command := kong.Parse(defaults(),
		kong.Name("moonhall"), kong.Vars{"version": version()},
		kong.Description("A server for turn-based multiplayer games whose rules are straight-line Lua."),
		kong.PostBuild(keepDefaults), kong.PostBuild(takeEnvironment))
	paceGC(command.Selected().Name == "serve")
	command.FatalIfErrorf(command.Run())
}
