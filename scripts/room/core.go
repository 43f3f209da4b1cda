package room

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/branch"
	"github.com/moonhall/moonhall/scripts/chance"
	"github.com/moonhall/moonhall/scripts/definition"
	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// core is what the parts of a room share. Each part keeps its own state besides, and
// notes in step what it has changed.
type core struct {
	rules   *Rules
	header  journal.Header
	config  Config
	runtime *runtime

	world     world.World
	texts     text.Reader
	publisher view.Publisher
	forms     form.Reader
	branches  branch.Set
	chance    chance.Source

	seats   seats
	public  view.Root
	conduct conduct
	state   State
	now     int64
	// serial orders asks and timers by age. It never leaves the game, since it
	// counts every seat's asks.
	serial int
	step   stepState
}

// stepState is what the current step has done so far.
type stepState struct {
	out    Output
	digest view.Digest
	// whole says that every viewer gets the whole view; ended, that the game ended.
	whole, ended bool
	events, log  []notice
	// handler is the one that the step ran, until a branch runs after it.
	handler lua.LValue
	// failure is what moonhall.fail was given.
	failure error
	// botFailed says that a bot's error ends the step, which a replay could not repeat.
	botFailed bool
	// ownReply says that a person replies, or a bot in a seat of its own.
	ownReply bool
	// revealed says that the rules have shown something new.
	revealed bool
	// revised says that a reply has replaced another, and marksChanged that other seats are shown to have replied.
	revised, marksChanged bool
	// These hold the viewers for whom something has changed.
	asksChanged, actionsChanged, channelsChanged, released, undoWithdrawn world.Seats
	offersChanged                                                         bool
	// resent says for each viewer, after an undo, whether they get the whole view.
	resent []bool
}

// work is the Lua of a step whose input has been admitted.
type work func() error

// Never is the time of what is not going to happen.
const Never int64 = math.MaxInt64

func (c *core) after(millis int64) int64 {
	if millis == Never {
		return Never
	}
	return c.now + millis
}

func (c *core) seconds() float64 { return float64(c.now) / 1000 }

func (c *core) nextSerial() int {
	c.serial++
	return c.serial
}

// seatOf returns the seat of a player, and nil for any other value.
func (c *core) seatOf(value lua.LValue) *seat {
	if player := c.world.Player(value); player != nil {
		return c.seats.at(player.Seat)
	}
	return nil
}

// standsIn says whether a bot may play on behalf of a person.
func (c *core) standsIn() bool {
	switch {
	case c.header.TurnSeconds > 0:
		return false
	case c.rules.StandIn != nil:
		return *c.rules.StandIn
	}
	return !c.header.Rated || len(c.seats) != 2
}

// blame points at a function that has returned, for a mistake that shows only
// afterwards: at its return statement if it has just one, and else at its head.
func (c *core) blame(value lua.LValue) vm.Position {
	fn, ok := value.(*lua.LFunction)
	if !ok || fn.IsG || c.rules.Bundle.Files[fn.Proto.SourceName] == nil {
		return c.branches.LastWait
	}
	if lines := definition.ReturnLines(fn); len(lines) == 1 {
		return vm.Position{File: fn.Proto.SourceName, Line: lines[0]}
	}
	return vm.Position{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
}
