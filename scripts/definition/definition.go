// Package definition reads what a game's game.lua returns, and holds one version of the
// rules with all that follows from that: their options, seats and layout. It plays no game.
package definition

import (
	"cmp"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/options"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/vm/compile"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// Lua is a sandbox that has the API of the rules.
type Lua interface {
	Forms() *form.Reader
	// BeginStep gives it the whole of its limits again.
	BeginStep()
	// Failure is what moonhall.fail was given in this step, or nil.
	Failure() error
	Close()
}

// Definition is the table that game.lua returns.
type Definition struct {
	At                   vm.Position
	Options, SeatOptions options.Set
	Layout, Play         lua.LValue

	lua                Lua
	title, description string
	credits            wire.Credits
	players            wire.PlayerRange
	comments, saves    bool
	daily, lateJoin    bool
	standIn            *bool
	checkSeats         lua.LValue
}

var (
	gameKeys    = []string{"title", "players", "play", "options", "layout", "description", "author", "version", "license", "daily", "stand_in", "seat_options", "check_seats", "late_join", "comments", "saves"}
	playersKeys = []string{"min", "max"}
)

// Read runs game.lua in a sandbox's own globals.
func Read(rules *Rules, in Lua) (Definition, error) {
	forms := in.Forms()
	chunk, err := forms.World.Sandbox.Load(bundle.MainFile)
	if err != nil {
		return Definition{}, err
	}
	returned, _, err := forms.World.Call("the top level of a file", chunk)
	if err != nil {
		return Definition{}, cmp.Or(in.Failure(), err)
	}
	at := vm.Position{File: bundle.MainFile, Line: 1}
	if lines := ReturnLines(chunk); len(lines) > 0 {
		at.Line = lines[len(lines)-1]
	}
	f := shape.Spec{Form: forms.Open("what "+bundle.MainFile+" returns", returned, gameKeys, &err), At: at}
	d := Definition{
		lua: in, At: at, title: f.Text("title").String(), description: f.Text("description").String(), players: readPlayers(f.Form),
		Layout: f.Get("layout"), Play: f.Function("play"), daily: f.Flag("daily"), lateJoin: f.Flag("late_join"), comments: f.Flag("comments"),
	}
	d.saves = f.Flag("saves")
	d.credits = wire.Credits{Author: readCredit(f.Form, "author"), Release: readCredit(f.Form, "version"), License: readCredit(f.Form, "license")}
	if f.Has("stand_in") {
		d.standIn = new(f.Flag("stand_in"))
	}
	if d.Play == nil {
		f.Fail("needs play = function(room) ... end")
	}
	d.Options, d.checkSeats, d.SeatOptions = options.Read(f, "options"), f.Function("check_seats"), options.Read(f, "seat_options")
	d.Options.NeedDefaults(f.Form, "options", func(shape.Shape) bool { return false }, "the option %q needs a default that its shape allows")
	d.SeatOptions.NeedDefaults(f.Form, "seat_options", func(s shape.Shape) bool { return shape.SingleChoices(s) != nil },
		"the seat option %q needs a default, unless it is one choice from choices")
	return d, forms.Locate(err, rules.program, returned, at)
}

// maxCreditLength is in characters. A licence is named, and not quoted.
const maxCreditLength = 100

func readCredit(f form.Form, key string) string {
	credit := f.Text(key).String()
	if length := utf8.RuneCountInString(credit); length > maxCreditLength {
		f.Fail("has %d characters in %s, but the most is %d", length, key, maxCreditLength)
	}
	return credit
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

// Decode makes the table of what was chosen of its options, or of its seat options.
func (d *Definition) Decode(set options.Set, chosen any) (*lua.LTable, error) {
	forms := d.lua.Forms()
	values, err := set.Decode(chosen)
	if err != nil {
		return nil, forms.World.Sandbox.ErrorAt(vm.Position{File: bundle.MainFile, Line: 1}, "the options do not fit the game: %v", err)
	}
	forms.Texts.HearAnswer(chosen)
	return forms.World.MarkMap(values), nil
}

// ReturnLines lists the lines of a Lua function's return statements.
func ReturnLines(fn *lua.LFunction) (lines []int) {
	// The last instruction is the return that ends every function.
	code := compile.Program(fn.Proto)
	for pc, instruction := range code[:len(code)-1] {
		if int(instruction>>26) == lua.OP_RETURN {
			lines = append(lines, fn.Proto.DbgSourcePositions[pc])
		}
	}
	return lines
}
