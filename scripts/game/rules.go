package game

import (
	"cmp"
	"encoding/json"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// MainFile is the file that defines a game.
const MainFile = bundle.MainFile

// Rules are one version of a game, compiled. They never change, and any number
// of games on any goroutines may share them.
type Rules struct {
	Bundle   *bundle.Bundle
	Info     Info
	Warnings []vm.Warning

	program *vm.Program
	// stored says that a journal was written with them, perhaps before some check existed.
	stored  bool
	options *fieldsShape
	boards  []layout.ItemSource
	standIn *bool // nil unless the rules say

	seatOptions *fieldsShape
	seatCheck   *seatCheck // nil without check_seats
	noteText    func(text string, at vm.Position)
}

// Info is what players may know of a game before they play it.
type Info = wire.GameOf[json.RawMessage]

// PlayerRange is how many seats a game may have.
type PlayerRange = wire.PlayerRange

// Load compiles a bundle and checks what its game.lua returns. A mistake in the
// rules is a *vm.Error.
func Load(b *bundle.Bundle, limits Limits) (*Rules, error) {
	return LoadProgram(b, vm.NewProgram(b.Read), limits)
}

// LoadProgram is Load with a program of the caller's, which reads the bundle.
func LoadProgram(b *bundle.Bundle, program *vm.Program, limits Limits) (*Rules, error) {
	return (&Rules{Bundle: b, program: program}).load(limits)
}

func (r *Rules) load(limits Limits) (_ *Rules, err error) {
	if r.Warnings, err = r.program.Check(MainFile, r.Bundle.Scripts()...); err != nil {
		return nil, err
	}
	if err := r.program.CheckEncoding(MainFile); err != nil && !r.stored {
		return nil, err
	}
	g := New(r, Header{}, Config{Limits: limits})
	defer g.Close()
	g.beginStep()
	g.sandbox.BeginStep()
	d, err := g.define()
	if err != nil {
		return nil, err
	}
	r.options, r.seatOptions, r.standIn = d.options, d.seatOptions, d.standIn
	r.Info = Info{
		ID: r.Bundle.ID, Title: cmp.Or(d.title, r.Bundle.ID), Description: d.description, Version: r.Bundle.Version(),
		Players: d.players, Daily: d.daily, Options: withoutRecipes(d.options.appendList(nil)),
	}
	if len(d.seatOptions.parts) > 0 {
		r.Info.SeatOptions = withoutRecipes(d.seatOptions.appendList(nil))
	}
	if d.checkSeats != nil {
		if r.seatCheck, err = newSeatCheck(r, limits); err != nil {
			return nil, err
		}
	}
	if d.layout != lua.LNil {
		r.Info.Layout, err = g.readLayout(d.layout, d.at)
		if err != nil {
			return nil, err
		}
		r.boards = layout.ItemSources(layout.Parse(r.Info.Layout))
	}
	return r, nil
}

// LoadStored is Load for rules that a journal was written with. They loaded
// once, so they get the room that a replay gets.
func LoadStored(b *bundle.Bundle, limits Limits) (*Rules, error) {
	return (&Rules{Bundle: b, program: vm.NewProgram(b.Read), stored: true}).load(limits.times(replayRoom))
}

// CaresForSeats says whether the rules have seat_options or check_seats.
func (r *Rules) CaresForSeats() bool { return len(r.seatOptions.parts) > 0 || r.seatCheck != nil }

// Program is the compiled Lua of the rules.
func (r *Rules) Program() *vm.Program { return r.program }

// definition is the table that game.lua returns.
type definition struct {
	at                 vm.Position
	title, description string
	players            PlayerRange
	daily              bool
	standIn            *bool
	options            *fieldsShape
	layout             lua.LValue
	play, checkSeats   lua.LValue
	seatOptions        *fieldsShape
}

var (
	gameKeys    = []string{"title", "players", "play", "options", "layout", "description", "daily", "stand_in", "seat_options", "check_seats"}
	playersKeys = []string{"min", "max"}
)

// define runs game.lua in this game's own globals.
func (g *Game) define() (definition, error) {
	chunk, err := g.sandbox.Load(MainFile)
	if err != nil {
		return definition{}, err
	}
	returned, _, err := g.callback("the top level of a file", chunk)
	if err != nil {
		return definition{}, cmp.Or(g.step.failure, err)
	}
	at := vm.Position{File: MainFile, Line: definitionLine(chunk)}
	f := g.openForm("what "+MainFile+" returns", returned, gameKeys, &err)
	d := definition{
		at: at, title: finishedText(f.words("title")), description: finishedText(f.words("description")), players: readPlayers(f),
		options: &fieldsShape{}, layout: f.get("layout"), play: f.function("play"), daily: f.flag("daily"),
	}
	if f.has("stand_in") {
		d.standIn = new(f.flag("stand_in"))
	}
	if d.play == nil {
		f.fail("needs play = function(room) ... end")
	}
	if f.has("options") {
		d.options = readFields(f, "options", at, 0)
	}
	if d.seatOptions, d.checkSeats = new(fieldsShape), f.function("check_seats"); f.has("seat_options") {
		d.seatOptions = readFields(f, "seat_options", at, 0)
	}
	needDefaults(f, "options", d.options, func(part) bool { return false }, "the option %q needs a default that its shape allows")
	needDefaults(f, "seat_options", d.seatOptions, func(p part) bool { return oneChoice(p.shape) != nil },
		"the seat option %q needs a default, unless it is one choice from choices")
	return d, g.locate(err, returned, at)
}

func needDefaults(f form, key string, options *fieldsShape, exempt func(part) bool, complaint string) {
	for _, option := range options.parts {
		if option.preset != nil || exempt(option) {
			continue
		}
		for _, item := range f.list(key) {
			if written, ok := item.(*lua.LTable); ok && written.RawGetString("key") == lua.LString(option.key) {
				f.table = written
			}
		}
		f.checkOwn(fmt.Errorf(complaint, option.key), "")
		return
	}
}

func readPlayers(f form) PlayerRange {
	var players PlayerRange
	switch f.get("players").(type) {
	case *lua.LTable:
		limits := f.open("players", playersKeys)
		players.Min = limits.count("min", 1, required)
		players.Max = limits.count("max", players.Min, required)
	case lua.LNumber:
		players.Min = f.count("players", 1, required)
		players.Max = players.Min
	default:
		f.fail("needs players = 2, or players = { min = 2, max = 6 }")
	}
	if players.Max > MaxSeats {
		f.fail("allows %d players, but the most is %d", players.Max, MaxSeats)
	}
	return players
}

// CheckOptions checks the options that a host chose and fills in the defaults.
func (r *Rules) CheckOptions(chosen json.RawMessage) (json.RawMessage, error) {
	given, err := parseSent(chosen)
	if err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	if given == nil {
		given = map[string]any{}
	}
	object, err := checkObject(given, `{"key": value}`, r.options.keys()...)
	if err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	for _, option := range r.options.parts {
		if object[option.key] == nil {
			object[option.key] = option.preset
		}
	}
	if _, err := r.options.decode(object); err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	return marshalAnswer(object), nil
}

// CarryOptions keeps what still fits of options chosen for another version.
func (r *Rules) CarryOptions(old json.RawMessage) json.RawMessage {
	given, _ := parseJSON(old)
	chosen, _ := given.(map[string]any)
	carried := map[string]any{}
	for _, option := range r.options.parts {
		carried[option.key] = chosen[option.key]
		if _, err := option.shape.decode(chosen[option.key]); err != nil {
			carried[option.key] = option.preset
		}
	}
	return marshalAnswer(carried)
}
