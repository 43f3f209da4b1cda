package shape

import (
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/wire"
)

// Outline is the first decision in an answer, for a bot that weighs its options. It holds
// only what the player is shown. It is empty for a shape whose answers cannot be weighed.
type Outline struct {
	// Count is the number of options, and Option gives one, counting from 0.
	Count  int
	Option func(n int) Option
	// Answer puts an option into wire form, with the answer to its Then if it has one.
	Answer func(n int, rest any) any
	// Pick makes the whole answer a list of so many options.
	Pick *wire.Range
	// Fields stands in for options: the answer is an object with a value for each.
	Fields Parts
	// Sheet is what the options' cells lie on. Its Piece is empty unless one is laid.
	Sheet wire.Place
}

// Option is one way to decide. Each field may be left out.
type Option struct {
	// Key names a part of a menu.
	Key   string
	Value view.Node
	Label string
	// Seat is set if the option is a player.
	Seat int
	// Cell is set if it is one, and Covers if it lays a piece.
	Cell   wire.Cell
	Covers []wire.Cell
	// Then is what is left to answer.
	Then Shape
}
