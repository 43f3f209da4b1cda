package game

import (
	"github.com/moonhall/moonhall/scripts/vm"
)

// MaxSeats is the most players that a game may have.
const MaxSeats = 64

// replayRoom is how much more a replayed step may use than a live one, since
// instruction counts change with any edit to the runtime.
const replayRoom = 10

// Limits bound what one room may use.
type Limits struct {
	vm.Limits       `embed:""`
	BotInstructions int `help:"Lua instructions that a bot function may run for one answer."`
	ViewBytes       int `help:"Size of room.public, and of each p.private."`
	BoardItems      int `help:"Items on one board of the layout."`
	ValueDepth      int `help:"Nesting of a table that is sent to players."`
	StepEvents      int `help:"Events and log lines in one step."`
	StepBytes       int `help:"Size of the events, log lines, asks and host calls of one step."`
	StageChoices    int `help:"Choices in all the stages of one ask."`
	GameSteps       int `help:"Steps that the rules of one game may wait for."`
	UnattendedSteps int `help:"Burst of delays, timeouts and host calls with no move between them; 20 more are allowed each second."`
	SeatInputBytes  int `help:"Journal space for one seat's actions and refused answers in a game."`
}

// DefaultLimits are well above what real games use.
func DefaultLimits() Limits {
	return Limits{
		Limits:          vm.DefaultLimits(),
		BotInstructions: 30_000_000,
		ViewBytes:       2 << 20,
		BoardItems:      20_000,
		ValueDepth:      32,
		StepEvents:      20_000,
		StepBytes:       2 << 20,
		StageChoices:    20_000,
		GameSteps:       200_000,
		UnattendedSteps: 1000,
		SeatInputBytes:  4 << 20,
	}
}

func (l Limits) times(n int) Limits {
	return Limits{
		Limits:          l.Times(n),
		BotInstructions: l.BotInstructions * n,
		ViewBytes:       l.ViewBytes * n,
		BoardItems:      l.BoardItems * n,
		ValueDepth:      l.ValueDepth * n,
		StepEvents:      l.StepEvents * n,
		StepBytes:       l.StepBytes * n,
		StageChoices:    l.StageChoices * n,
		GameSteps:       l.GameSteps * n,
		UnattendedSteps: l.UnattendedSteps * n,
		SeatInputBytes:  l.SeatInputBytes * n,
	}
}

func (g *Game) limitError(at vm.Position, limit string, value int, what string) *vm.Error {
	err := g.sandbox.ErrorAt(at, "%s (the limit %s is %d)", what, limit, value)
	err.Limit = limit
	return err
}

// pace counts the steps that the rules bring on themselves, so that no loop
// can fill the journal. What players send unasked is counted for each seat
// instead, so that no player can make a game fail.
type pace struct {
	steps int
	// debtMillis grows with each timer and drains as game time passes.
	debtMillis int64
}

const unattendedStepMillis = 1000 / 20

func (g *Game) checkPace(kind Kind, elapsed int64) *vm.Error {
	g.pace.debtMillis = max(0, g.pace.debtMillis-elapsed)
	switch kind {
	case Timer, Timeout, CallResult, CallError:
		g.pace.debtMillis += unattendedStepMillis
	case Away, Back:
		return nil
	default:
		g.pace.debtMillis = 0
	}
	if g.pace.debtMillis > int64(g.limits.UnattendedSteps)*unattendedStepMillis {
		return g.limitError(g.lastWait, "unattended-steps", g.limits.UnattendedSteps,
			"the rules keep waking themselves with no move in between; is this loop endless?")
	}
	if g.pace.steps > g.limits.GameSteps {
		return g.limitError(g.lastWait, "game-steps", g.limits.GameSteps, "the game has gone on for too many steps")
	}
	return nil
}
