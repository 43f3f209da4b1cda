package world

import (
	"github.com/moonhall/moonhall/scripts/vm"
)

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
	PlaceCells      int `help:"Cells of the sheet that a piece is laid on."`
	GameSteps       int `help:"Steps that the rules of one game may wait for."`
	UnattendedSteps int `help:"Burst of delays, timeouts and host calls with no move between them; 20 more are allowed each second."`
	SeatInputBytes  int `help:"Journal space for one seat's actions and refused answers in a game."`
	SavedBytes      int `help:"Size of each p.saved, as JSON."`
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
		PlaceCells:      10_000,
		GameSteps:       200_000,
		UnattendedSteps: 1000,
		SeatInputBytes:  4 << 20,
		SavedBytes:      64 << 10,
	}
}

// Times returns limits that are n times as wide.
func (l Limits) Times(n int) Limits {
	return Limits{
		Limits:          l.Limits.Times(n),
		BotInstructions: l.BotInstructions * n,
		ViewBytes:       l.ViewBytes * n,
		BoardItems:      l.BoardItems * n,
		ValueDepth:      l.ValueDepth * n,
		StepEvents:      l.StepEvents * n,
		StepBytes:       l.StepBytes * n,
		StageChoices:    l.StageChoices * n,
		PlaceCells:      l.PlaceCells * n,
		GameSteps:       l.GameSteps * n,
		UnattendedSteps: l.UnattendedSteps * n,
		SeatInputBytes:  l.SeatInputBytes * n,
		SavedBytes:      l.SavedBytes * n,
	}
}
