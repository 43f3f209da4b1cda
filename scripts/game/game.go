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
	"github.com/moonhall/moonhall/wire"
)

// Runtime numbers the behaviour of the room API. A journal records it, so that
// a later release knows which behaviour to replay.
const Runtime = 2

// Watcher is the viewer who has no seat.
const Watcher = 0

// State says whether a game goes on, and if not, how it ended.
type State = wire.GameState

// The states of a game.
const (
	Playing  State = "playing"
	Finished State = "finished"
	Failed   State = "failed"
	// Abandoned is the state of a game that was deserted, or stopped from outside.
	Abandoned State = "abandoned"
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
	// TurnSeconds is the length of a turn in a daily game, and 0 in a live one.
	TurnSeconds int `json:"turn_seconds,omitempty"`
	// Rated says that the game is played for ratings.
	Rated bool `json:"rated,omitempty"`
}

// The levels of a bot.
const (
	DefaultLevel = 2
	MaxLevel     = 3
)

// Seat is a player as they were when the game began.
type Seat = wire.Player

// Config holds what may differ between two runs of one game.
type Config struct {
	Limits Limits
	// BotPauseMillis is about how long a bot seems to think.
	BotPauseMillis int64
	// Shuffles names the values that each room:shuffle in turn puts first.
	Shuffles [][]json.RawMessage
	// Rolls gives what each math.random of whole numbers in turn returns.
	Rolls []int
	// ForgiveBots lets a legal draw stand in for a bot that raises or overruns.
	// Without it the game fails with that error, as a designer would want.
	ForgiveBots bool
	// ForgiveText sends a string that is cut inside a character with U+FFFD. Without
	// it the game fails, which a player could bring about with the text that they send.
	ForgiveText bool
	// ForgiveInputs goes back by replay when an input makes the rules raise or overrun,
	// and refuses it or lets another stand in. Without it the game fails.
	ForgiveInputs bool
	// Yield is called every millisecond or two of long work, and may block. If it
	// returns false the work stops, and the game is of no further use.
	Yield func() bool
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
	shuffles     [][]json.RawMessage
	// journal holds the stored form of every entry so far, for the twin to follow.
	journal   []byte
	twin      *twin
	keepsTwin bool
	// thought is the one that is out, if any.
	thought *Thought
	// work counts the instructions of all steps, and yieldedAt those before the last yield between two.
	work, yieldedAt int

	state    State
	now      int64
	result   *composite
	failure  *vm.Error
	conduct  conduct
	undo     undoStack
	shuffled shuffledLists
	// reported holds the lines of the errors that the game has survived.
	reported []vm.Position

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
	// heard holds what players have typed, by its address.
	heard map[*byte]string

	play     lua.LValue
	main     *branch
	running  *branch
	runnable []*branch
	detached []*branch
	// texts is set while an action is read.
	texts *choiceTexts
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
	g := &Game{rules: rules, header: header, config: config}
	g.reset()
	return g
}

// reset leaves the game as it is before its first step.
func (g *Game) reset() {
	rules, header, config := g.rules, g.header, g.config
	*g = Game{
		rules: rules, header: header, config: config, limits: config.Limits,
		state: Playing, public: nothing, random: vm.NewRandom(header.Seed), shuffles: config.Shuffles,
	}
	g.deal, g.random.Rolls = g.random, config.Rolls
	g.sandbox = vm.New(vm.Config{
		Program: rules.program,
		Library: g.library(),
		Modules: g.module,
		Limits:  config.Limits.Limits,
		Random:  g.random,
		Now:     g.seconds,
		Print:   g.print,
		Roots:   g.visitRoots,
		Yield:   g.yield,

		Protected: cannotCopy,
		Runtime1:  g.legacy(),
	})
	g.sandbox.SetHost(g)
	g.makeRoom()
}

// Close frees the game's coroutines. Its views stay readable.
func (g *Game) Close() {
	if g.twin != nil {
		g.twin.close()
		g.twin = nil
	}
	g.closeSandbox()
}

func (g *Game) closeSandbox() {
	if g.sandbox != nil {
		g.sandbox.Close()
		g.sandbox, g.room, g.play, g.main, g.runnable, g.detached, g.step.handler = nil, nil, nil, nil, nil, nil, nil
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
	return nodeJSON(g.result)
}

// Private is a seat's p.private as JSON, as it was at the end of the last step.
func (g *Game) Private(seat int) json.RawMessage { return appendNode(nil, g.seats[seat-1].private) }

// Public is room.public as JSON, as it was at the end of the last step.
func (g *Game) Public() json.RawMessage { return nodeJSON(g.public) }

// SetYield replaces Config.Yield, for a game that passes to another goroutine.
func (g *Game) SetYield(yield func() bool) { g.config.Yield = yield }

func (g *Game) yield() bool { return g.config.Yield == nil || g.config.Yield() }

// Work is about how many instructions a replay of the game would take.
func (g *Game) Work() int { return g.work }

// legacy says that the game was begun under runtime 1: its bots run inside it,
// and it knows nothing of absence or forfeits.
func (g *Game) legacy() bool { return g.header.Runtime == 1 }

func (g *Game) seconds() float64 { return float64(g.now) / 1000 }

func (g *Game) setLimits(limits Limits) {
	g.limits = limits
	if g.sandbox != nil {
		g.sandbox.SetLimits(limits.Limits)
	}
}

func host(L *lua.LState) *Game { return vm.Host(L).(*Game) }
