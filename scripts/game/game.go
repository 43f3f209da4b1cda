// Package game is the room API that rules are written against, driven as
// Step(input) → output. It does no I/O and reads no clock, so the server, the
// test runner, the simulator and replay all run the same code.
//
// A Game belongs to one goroutine at a time. Times are milliseconds of game
// time unless a name says otherwise.
package game

import (
	"encoding/json"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Runtime numbers the behaviour of the room API. A journal records it, so that
// a later release knows which behaviour to replay.
const Runtime = 1

// Watcher is the viewer who has no seat.
const Watcher = 0

// State says whether a game goes on, and if not, how it ended.
type State string

// The states of a game.
const (
	Playing  State = "playing"
	Finished State = "finished"
	Failed   State = "failed"
)

// Header is all that a game depends on besides its inputs.
type Header struct {
	ID      string          `json:"id"`
	Rules   string          `json:"rules"` // content hash
	Runtime int             `json:"runtime"`
	Seed    Seed            `json:"seed"`
	Options json.RawMessage `json:"options"`
	Seats   []Seat          `json:"seats"`
	// Timeline rises whenever history is rewritten, so that old ask ids die.
	Timeline int `json:"timeline"`
}

// Seat is a player as they were when the game began.
type Seat struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
}

// Config holds what may differ between two runs of one game.
type Config struct {
	Limits Limits
	// BotPauseMillis is about how long a bot seems to think.
	BotPauseMillis int64
	// Shuffles names the values that each room:shuffle in turn puts first.
	Shuffles [][]json.RawMessage
}

// Game is one room's rules in play.
type Game struct {
	rules   *Rules
	header  Header
	config  Config
	limits  Limits
	sandbox *vm.Sandbox
	// random is the deal's stream, except while a bot thinks.
	random, deal *vm.Random

	state   State
	now     int64
	result  *composite
	failure *vm.Error

	room     *lua.LTable
	seats    []*seat
	public   *composite
	log      logRing
	logCount int
	asks     []*ask
	timers   []*timer
	sleepers []*sleeper
	calls    []*hostCall
	actions  []*action
	channels []channel
	maps     mapMarks

	play     lua.LValue
	main     *branch
	running  *branch
	runnable []*branch
	// cannotWait names the kind of callback that is running, if any.
	cannotWait string
	lastWait   vm.Position

	// serial orders asks and timers by age. It never leaves the game, since it
	// counts every seat's asks.
	serial     int
	timerCount int
	callCount  int
	pace       pace
	step       stepState
}

// New prepares a game. No Lua runs until the Start input. Close it when done.
func New(rules *Rules, header Header, config Config) *Game {
	g := &Game{
		rules: rules, header: header, config: config, limits: config.Limits,
		state: Playing, public: nothing, random: vm.NewRandom(header.Seed),
	}
	g.deal = g.random
	g.sandbox = vm.New(vm.Config{
		Program: rules.program,
		Library: library,
		Modules: g.module,
		Limits:  config.Limits.Limits,
		Random:  g.random,
		Now:     g.seconds,
		Print:   g.print,
		Roots:   g.visitRoots,
	})
	g.sandbox.SetHost(g)
	g.makeRoom()
	return g
}

// Close frees the game's coroutines. Its views stay readable.
func (g *Game) Close() {
	if g.sandbox != nil {
		g.sandbox.Close()
		g.sandbox, g.room, g.play, g.main, g.runnable, g.step.handler = nil, nil, nil, nil, nil, nil
	}
}

// Header returns the header that the game was made with.
func (g *Game) Header() Header { return g.header }

// Rules returns the rules that the game runs on.
func (g *Game) Rules() *Rules { return g.rules }

// State says whether the game goes on.
func (g *Game) State() State { return g.state }

// Now is the game time of the last step.
func (g *Game) Now() int64 { return g.now }

// Failure is the error that ended a failed game. It is not for players' eyes.
func (g *Game) Failure() *vm.Error { return g.failure }

// Result is the JSON result of a finished game, or nil.
func (g *Game) Result() json.RawMessage {
	if g.result == nil {
		return nil
	}
	return appendNode(nil, g.result)
}

// Public is room.public as JSON, as it was at the end of the last step.
func (g *Game) Public() json.RawMessage { return appendNode(nil, g.public) }

// Waiting returns the call stack of each branch of the rules that now waits. It
// goes on through the code that began the branch.
func (g *Game) Waiting() [][]vm.Frame {
	var stacks [][]vm.Frame
	g.main.each(func(b *branch) {
		if len(b.children) > 0 {
			return
		}
		var stack []vm.Frame
		for ; b != nil; b = b.parent {
			stack = append(stack, b.task.Stack()...)
		}
		stacks = append(stacks, stack)
	})
	return stacks
}

func (g *Game) seconds() float64 { return float64(g.now) / 1000 }

func (g *Game) setLimits(limits Limits) {
	g.limits = limits
	if g.sandbox != nil {
		g.sandbox.SetLimits(limits.Limits)
	}
}

func host(L *lua.LState) *Game { return vm.Host(L).(*Game) }
