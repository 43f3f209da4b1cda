package definition

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/data"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/options"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// Rules are one version of a game, compiled. They never change, and any number
// of games on any goroutines may share them.
type Rules struct {
	Bundle   *bundle.Bundle
	Info     Info
	Warnings []vm.Warning
	// Model holds the learnt bot, or nil. It alone may change, since a journal has the answers of bots and not their reasons.
	Model *atomic.Pointer[policy.Model]
	// Boards, TurnPaths and MarkedAsks are from the layout. For those asks, everyone is shown who has answered.
	Boards                []layout.ItemSource
	TurnPaths, MarkedAsks []string
	// StandIn is nil unless the rules say.
	StandIn *bool
	// Saves says that players have a p.saved.
	Saves       bool
	TakesText   bool
	TextWatcher text.Watcher
	Files       data.Files

	open    Open
	program *vm.Program
	limits  world.Limits
	// stored says that a journal was written with them, perhaps before some check existed.
	stored               bool
	options, seatOptions options.Set
	checksSeats          bool
	readsLevel           bool
}

// Info is what players may know of a game before they play it.
type Info = wire.GameOf[json.RawMessage]

// Open makes the Lua of a room with no seats.
type Open func(rules *Rules, limits world.Limits, forgiveText bool) Lua

// ReplayAllowance is how many times more a replayed step may use than a live one, since
// instruction counts change with any edit to the runtime.
const ReplayAllowance = 10

// Load compiles a bundle and checks what its game.lua returns. The program reads
// the bundle. A mistake in the rules is a *vm.Error.
func Load(b *bundle.Bundle, program *vm.Program, limits world.Limits, open Open) (*Rules, error) {
	return (&Rules{Bundle: b, open: open, program: program, limits: limits}).load()
}

// LoadStored is Load for rules that a journal was written with. They loaded
// once, so they get the allowance that a replay gets.
func LoadStored(b *bundle.Bundle, limits world.Limits, open Open) (*Rules, error) {
	return (&Rules{Bundle: b, open: open, program: vm.NewProgram(b.Read), limits: limits.Times(ReplayAllowance), stored: true}).load()
}

// textShape finds one as rules usually write it. To know before play that a game takes typed text
// keeps viewers from telling, by which strings are translated, that someone has been asked for some.
var textShape = regexp.MustCompile(`\btext\s*=\s*\{`)

func (rules *Rules) load() (_ *Rules, err error) {
	rules.Files.Bundle = rules.Bundle
	scripts := rules.Bundle.Scripts()
	rules.Warnings, err = rules.program.Check(bundle.MainFile, scripts...)
	if err != nil {
		return nil, err
	}
	if err := rules.program.CheckEncoding(bundle.MainFile); err != nil && !rules.stored {
		return nil, err
	}
	model, warnings := policy.Load(rules.Bundle.Model)
	rules.Model = new(atomic.Pointer[policy.Model])
	rules.Model.Store(model)
	rules.Warnings = append(rules.Warnings, warnings...)
	d, err := rules.readApart()
	if err != nil {
		return nil, err
	}
	defer d.lua.Close()
	rules.Saves = d.saves // what is saved may have been typed
	rules.TakesText = d.saves || slices.ContainsFunc(scripts, func(name string) bool { return textShape.Match(rules.Bundle.Files[name]) })
	rules.readsLevel = slices.ContainsFunc(scripts, func(name string) bool { return bytes.Contains(rules.Bundle.Files[name], []byte("bot_level")) })
	rules.options, rules.seatOptions, rules.StandIn, rules.checksSeats = d.Options, d.SeatOptions, d.standIn, d.checkSeats != nil
	rules.Info = Info{
		ID: rules.Bundle.ID, Title: cmp.Or(d.title, rules.Bundle.ID), Description: d.description, Version: rules.Bundle.Version(),
		Credits: d.credits, Players: d.players, Daily: d.daily, LateJoin: d.lateJoin, Comments: d.comments, Options: d.Options.JSON(),
	}
	if len(d.SeatOptions) > 0 {
		rules.Info.SeatOptions = d.SeatOptions.JSON()
	}
	if d.Layout != lua.LNil {
		rules.Info.Layout, err = d.readLayout(rules)
		if err != nil {
			return nil, err
		}
		parsed := layout.Parse(rules.Info.Layout)
		rules.Boards, rules.TurnPaths, rules.MarkedAsks = layout.ItemSources(parsed), layout.TurnPaths(parsed), layout.MarkedAsks(parsed)
	}
	return rules, nil
}

// readApart runs game.lua in a room with no seats. The caller closes the definition's Lua.
func (rules *Rules) readApart() (Definition, error) {
	in := rules.open(rules, rules.limits, rules.stored)
	in.BeginStep()
	d, err := Read(rules, in)
	if err != nil {
		in.Close()
	}
	return d, err
}

// CurrentInfo is Info with what depends on the model.
func (rules *Rules) CurrentInfo() Info {
	info, model := rules.Info, rules.Model.Load()
	info.BotLevels = rules.readsLevel || model != nil && (!model.Spare || model.Rules != rules.Bundle.Hash)
	return info
}

// Program is the compiled Lua of the rules.
func (rules *Rules) Program() *vm.Program { return rules.program }

// WatchTexts is for rules that no game uses yet. The watcher may be called on any goroutine.
func (rules *Rules) WatchTexts(watcher text.Watcher) { rules.TextWatcher = watcher }

// CheckOptions checks the options that a host chose and fills in the defaults.
func (rules *Rules) CheckOptions(chosen json.RawMessage) (json.RawMessage, error) {
	return rules.options.Complete(chosen)
}

// CarryOptions keeps what still fits of options chosen for another version.
func (rules *Rules) CarryOptions(old json.RawMessage) json.RawMessage {
	return rules.options.Carry(old)
}

// ChooseSeatOptions checks what a player chooses, and adds it to what they had
// chosen. A null leaves an option open again.
func (rules *Rules) ChooseSeatOptions(old, chosen json.RawMessage) (json.RawMessage, error) {
	return rules.seatOptions.Choose(old, chosen)
}

// ChosenSeatOptions lists the keys of what still fits of a seat's choices.
func (rules *Rules) ChosenSeatOptions(chosen json.RawMessage) []string {
	return rules.seatOptions.Chosen(chosen)
}

// OptionParts returns the host's options, and those of each seat.
func (rules *Rules) OptionParts() (host, seat shape.Parts) {
	return shape.Parts(rules.options), shape.Parts(rules.seatOptions)
}
