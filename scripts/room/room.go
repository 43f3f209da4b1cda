// Package room is one run of a game's rules: the API that they are written against, driven
// as Step(input) → output. It keeps no journal and cannot go back; package game does that by
// running another. It does no I/O and reads no clock.
//
// A Room belongs to one goroutine at a time. Times are milliseconds of game time unless a name says otherwise.
package room

import (
	"encoding/json"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/chance"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/saved"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Config holds what may differ between two runs of one game.
type Config struct {
	Limits world.Limits
	// BotPauseMillis is about how long a bot seems to think.
	BotPauseMillis int64
	// Shuffles names the values that each room:shuffle in turn puts first.
	Shuffles [][]json.RawMessage
	// Rolls gives what each math.random of whole numbers in turn returns.
	Rolls []int
	// NoBotFunctions holds the seats whose bots leave the asks' bot functions aside.
	NoBotFunctions world.Seats
	// ForgiveBots lets a legal draw stand in for a bot that raises or overruns.
	// Without it the game fails with that error, as a designer would want.
	ForgiveBots bool
	// ForgiveText sends a string that is cut inside a character with U+FFFD. Without
	// it the game fails, which a player could bring about with the text that they send.
	ForgiveText bool
	// ForgiveInputs keeps a player from voiding a game with an input that makes the rules
	// raise or overrun. Without it the game fails.
	ForgiveInputs bool
	// ThinksInPlace lets bots think in the game itself for as long as they leave it as it was, which
	// saves running the rules twice. The game cannot step meanwhile, so it is not for a server.
	ThinksInPlace bool
	// Profile, if not nil, learns which lines of the rules run the most.
	Profile *vm.Profile
	// Yield is called every millisecond or two of long work, and may block. If it
	// returns false the work stops, and the game is of no further use.
	Yield func() bool
}

// Room puts the parts together, and takes each step through them.
type Room struct {
	core
	timers   timers
	asks     asks
	actions  actions
	calls    calls
	channels channels
	notices  notices
	bots     bots
	undos    undos
	ending   ending
	timeouts timeouts
	saves    *saved.Tables

	// play is nil until the start.
	play lua.LValue
	pace pace
	// work counts the instructions of all steps, and yieldedAt those before the last yield between two.
	work, yieldedAt int
	// broken is set if the last step failed.
	broken *Breakage
	// had sums up what each viewer had of the room that this one has taken over from.
	had []view.Digest
}

// New prepares a room. No Lua runs until the Start input. Close it when done.
func New(rules *Rules, header journal.Header, config Config) *Room {
	r := newBare(rules, header, config)
	r.chance = chance.New(&r.world, vm.NewRandom(header.Seed), config.Shuffles)
	r.chance.Deal().Rolls = config.Rolls
	r.openSandbox(vm.Config{
		Modules: r.module, Random: r.chance.Deal(), Now: r.seconds, Print: r.print, Roots: r.visitRoots, Yield: r.yield, Protected: cannotCopy,
		Profile: config.Profile,
	})
	r.seatPlayers()
	return r
}

func newBare(rules *Rules, header journal.Header, config Config) *Room {
	r := &Room{core: core{rules: rules, header: header, config: config, runtime: runtimeOf(header.Runtime), state: Playing}}
	c := &r.core
	c.world = world.World{Limits: config.Limits, Dialect: &c.runtime.dialect}
	c.texts = text.Reader{World: &c.world, Watcher: rules.TextWatcher}
	if config.ForgiveText {
		c.texts.Mode = text.Forgiving
	}
	if rules.TakesText {
		c.texts.ExpectTyped()
	}
	c.publisher = view.Publisher{World: &c.world, Texts: &c.texts}
	c.forms = form.Reader{World: &c.world, Texts: &c.texts, Publisher: &c.publisher}
	c.branches.World, c.public = &c.world, view.NewRoot("room.public", "/public")
	r.timers.core, r.actions.core, r.calls.core, r.channels.core, r.notices.core, r.ending.core = c, c, c, c, c, c
	r.asks = asks{core: c, timers: &r.timers}
	r.bots = bots{core: c, asks: &r.asks}
	r.undos = undos{core: c, asks: &r.asks}
	return r
}

func (r *Room) presence() presence { return presence{&r.core, &r.asks, &r.actions, &r.ending} }

func (r *Room) openSandbox(config vm.Config) {
	config.Program, config.Library, config.Limits, config.Runtime1 = r.rules.Program(), r.runtime.library, r.world.Limits.Limits, r.runtime.firstLua
	r.world.Sandbox = vm.New(config)
	r.world.Sandbox.SetHost(r)
}

func (r *Room) seatPlayers() {
	count := len(r.header.Seats)
	players := vm.NewTable(count, 0)
	r.world.Players, r.seats = make([]world.Player, count), make(seats, count)
	for i, taken := range r.header.Seats {
		r.world.Players[i] = newPlayer(i+1, taken, r.runtime)
		r.seats[i] = newSeat(&r.world.Players[i], taken.Bot)
		players.Append(r.seats[i].Table)
	}
	table := vm.NewTable(0, 3)
	vm.SetField(table, "players", players)
	vm.SetField(table, "public", vm.NewTable(0, 0))
	if r.header.TurnSeconds > 0 {
		vm.SetField(table, "turn_seconds", lua.LNumber(r.header.TurnSeconds))
	}
	table.Metatable, r.world.Room = r.runtime.room, table
	r.conduct.everyone = r.world.Everyone()
	r.channels.list = []channel{{name: ChannelAll, read: r.world.Everyone(), write: r.world.Everyone()}}
	for _, s := range r.seats {
		s.sent.channels = r.channels.digest(s.Seat)
	}
}

// Close frees the room's coroutines. Its views stay readable.
func (r *Room) Close() {
	if r.world.Sandbox != nil {
		r.world.Sandbox.Close()
		r.world.Sandbox, r.world.Room, r.play, r.step.handler = nil, nil, nil, nil
		r.branches.Clear()
	}
}

// SetYield replaces Config.Yield, for a room that passes to another goroutine.
func (r *Room) SetYield(yield func() bool) { r.config.Yield = yield }

func (r *Room) yield() bool { return r.config.Yield == nil || r.config.Yield() }

// module makes require("moonhall").
func (r *Room) module(name string) lua.LValue {
	if name != "moonhall" {
		return nil
	}
	return copyOf(r.runtime.module)
}

const maxPrintedLines, maxLineBytes = 200, 4096

func (r *Room) print(line string) {
	if len(r.step.out.Printed) < maxPrintedLines {
		r.step.out.Printed = append(r.step.out.Printed, line[:min(len(line), maxLineBytes)])
	}
}

// visitRoots shows the sandbox the Lua values that only Go holds, so that they
// count as the room's memory.
func (r *Room) visitRoots(show func(lua.LValue)) {
	visit := func(values ...lua.LValue) {
		for _, value := range values {
			if value != nil {
				show(value)
			}
		}
	}
	r.world.VisitValues(visit)
	r.actions.visitValues(visit)
	r.asks.visitValues(visit)
	r.branches.VisitValues(visit)
}
