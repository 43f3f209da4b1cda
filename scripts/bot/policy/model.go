// Package policy is the bot that moonhall train learns. It gives each possible answer a score
// from what its seat is shown, and so cannot cheat. It does no I/O.
//
// All that it sees becomes features, each of which is hashed to a row of weights. A model
// therefore has no vocabulary, and still loads after the rules are edited.
package policy

import (
	"github.com/moonhall/moonhall/scripts/view"
)

// A row's first weight is linear. The others are a network with one hidden layer: the features
// of the view set its units, and those of an option say how much it gains by each unit.
const width = 8

type row [width]float32

// The rows: those of options, those of the view, and one that reads the seat's prospects off the units.
const (
	optionRows, viewRows = 1 << 17, 1 << 15
	prospectsRow         = optionRows + viewRows
	allRows              = prospectsRow + 1
)

// Model is what has been learnt. It is safe for concurrent use, unless it is a Learner's.
type Model struct {
	Origin
	rows []row
}

// Origin is what a model was learnt from.
type Origin struct {
	// Rules is their hash.
	Rules string `json:"rules"`
	// Players is 0 for every number that the rules allow.
	Players int    `json:"players,omitempty"`
	Options string `json:"options,omitempty"`
	// Spare says that each ask that came up has a bot function, which answers before the model.
	Spare bool `json:"spare,omitempty"`
}

// name is a feature's, or the start of some. Models are stored by it, so a change to
// how any is made needs a new format.
type name = view.Digest

func named(word string) name { return view.NewDigest().String(word) }

type feature struct {
	row   uint32
	value float32
}

func optionFeature(n name, value float32) feature { return feature{uint32(n>>32) % optionRows, value} }

func viewFeature(n name, value float32) feature {
	return feature{optionRows + uint32(n>>32)%viewRows, value}
}

func (r *row) add(other *row, times float32) {
	for i := range r {
		r[i] += times * other[i]
	}
}

func (r *row) dot(other *row) (sum float32) {
	for i := range r {
		sum += r[i] * other[i]
	}
	return sum
}

func abs(x float32) float32 { return max(x, -x) }

// squash maps any number to between -1 and 1. It is half-way at scale.
func squash(x, scale float32) float32 { return x / (abs(x) + scale) }
