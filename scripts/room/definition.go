package room

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/options"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// definition is the table that game.lua returns.
type definition struct {
	at                   vm.Position
	title, description   string
	players              wire.PlayerRange
	comments             bool
	daily, lateJoin      bool
	standIn              *bool
	options, seatOptions options.Set
	layout               lua.LValue
	play, checkSeats     lua.LValue
}

var (
	gameKeys    = []string{"title", "players", "play", "options", "layout", "description", "daily", "stand_in", "seat_options", "check_seats", "late_join", "comments"}
	playersKeys = []string{"min", "max"}
)

// define runs game.lua in a room's own globals.
func define(c *core) (definition, error) {
	chunk, err := c.world.Sandbox.Load(bundle.MainFile)
	if err != nil {
		return definition{}, err
	}
	returned, _, err := c.world.Call("the top level of a file", chunk)
	if err != nil {
		return definition{}, cmp.Or(c.step.failure, err)
	}
	at := vm.Position{File: bundle.MainFile, Line: 1}
	if lines := returnLines(chunk); len(lines) > 0 {
		at.Line = lines[len(lines)-1]
	}
	f := shape.Spec{Form: c.forms.Open("what "+bundle.MainFile+" returns", returned, gameKeys, &err), At: at}
	d := definition{
		at: at, title: f.Text("title").String(), description: f.Text("description").String(), players: readPlayers(f.Form),
		layout: f.Get("layout"), play: f.Function("play"), daily: f.Flag("daily"), lateJoin: f.Flag("late_join"), comments: f.Flag("comments"),
	}
	if f.Has("stand_in") {
		d.standIn = new(f.Flag("stand_in"))
	}
	if d.play == nil {
		f.Fail("needs play = function(room) ... end")
	}
	d.options, d.checkSeats, d.seatOptions = options.Read(f, "options"), f.Function("check_seats"), options.Read(f, "seat_options")
	d.options.NeedDefaults(f.Form, "options", func(shape.Shape) bool { return false }, "the option %q needs a default that its shape allows")
	d.seatOptions.NeedDefaults(f.Form, "seat_options", func(s shape.Shape) bool { return shape.SingleChoices(s) != nil },
		"the seat option %q needs a default, unless it is one choice from choices")
	return d, c.forms.Locate(err, c.rules.program, returned, at)
}

func readPlayers(f form.Form) (players wire.PlayerRange) {
	switch f.Get("players").(type) {
	case *lua.LTable:
		limits := f.Inner("players", playersKeys)
		players.Min = limits.Count("min", 1, form.Required)
		players.Max = limits.Count("max", players.Min, form.Required)
	case lua.LNumber:
		players.Min = f.Count("players", 1, form.Required)
		players.Max = players.Min
	default:
		f.Fail("needs players = 2, or players = { min = 2, max = 6 }")
	}
	if players.Max > world.MaxSeats {
		f.Fail("allows %d players, but the most is %d", players.Max, world.MaxSeats)
	}
	return players
}

func (c *core) decodeOptions(set options.Set, chosen any) (*lua.LTable, error) {
	values, err := set.Decode(chosen)
	if err != nil {
		return nil, c.world.Sandbox.ErrorAt(c.branches.LastWait, "the options do not fit the game: %v", err)
	}
	c.texts.HearAnswer(chosen)
	return c.world.MarkMap(values), nil
}
