package wire

import (
	"math/rand/v2"
	"time"
)

// Ask is an open question for one of the viewer's seats.
type Ask struct {
	ID       string `json:"id"`
	Seat     int    `json:"seat"`
	Name     string `json:"name"`
	Prompt   string `json:"prompt"`
	Data     any    `json:"data"`
	Optional bool   `json:"optional"`
	Shape
	// RemainingMS is as the server sent it, and Deadline the same by this
	// machine's clock. Without a timeout they are nil and zero.
	RemainingMS *int64    `json:"remaining_ms"`
	Deadline    time.Time `json:"-"`
}

// Action is something that a player may do at any time.
type Action struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Shape
}

// Shape is a set of answers. At most one of Choices, Number, Text, Cell, Fields
// and OneOf is not nil; with none, no value is wanted.
type Shape struct {
	Choices []Choice `json:"choices"`
	// Pick makes the answer a list of so many keys of Choices.
	Pick   *Range `json:"pick"`
	Hidden bool   `json:"hidden"`

	Number *Number `json:"number"`
	Text   *Text   `json:"text"`
	Cell   *Grid   `json:"cell"`
	Fields []Part  `json:"fields"`
	OneOf  []Part  `json:"one_of"`

	// Staged makes the answer a list: that to this shape, and one to each StageAfter it.
	Staged bool `json:"staged"`
	// Confirm is a question to put to the player before the answer is sent.
	Confirm string `json:"confirm"`
}

// Choice is answered by its Key.
type Choice struct {
	Key   any    `json:"key"`
	Label string `json:"label"`
	Value any    `json:"value"`
	// Seat is not 0 if the choice is a player.
	Seat int `json:"seat"`
	// Image is a file in the game's assets.
	Image string `json:"image"`
	Next  *Stage `json:"next"`
}

// Range is whole numbers from Min to Max.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Number is Min, Min+Step and so on, up to Max.
type Number struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

// Text is a string of at most Max characters.
type Text struct {
	Max int `json:"max"`
}

// Grid is answered by a Cell: any, or if Only is not nil one of those.
type Grid struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Only   []Cell `json:"only"`
	// Next holds the stages that cells lead to.
	Next map[Cell]*Stage `json:"-"`
}

// Cell counts from 1.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Part is an item of Fields or OneOf, or an option of a game.
type Part struct {
	Key     string `json:"key"`
	Label   string `json:"label"`
	Default any    `json:"default"`
	Shape
}

// Chosen answers a OneOf.
type Chosen struct {
	Key   string `json:"key"`
	Value any    `json:"value,omitempty"`
}

// Empty says whether the shape wants no value.
func (s Shape) Empty() bool {
	return s.Choices == nil && s.Number == nil && s.Text == nil && s.Cell == nil && s.Fields == nil && s.OneOf == nil
}

// Random draws an answer that fits the shape. The rules' own validate may still
// refuse it.
func (s Shape) Random(random *rand.Rand) any {
	switch {
	case s.Staged:
		return s.randomStages(random)
	case s.Pick != nil:
		keys := make([]any, len(s.Choices))
		for i, index := range random.Perm(len(keys)) {
			keys[i] = s.Choices[index].Key
		}
		return keys[:min(len(keys), s.Pick.Min+random.IntN(s.Pick.Max-s.Pick.Min+1))]
	case len(s.Choices) > 0:
		return oneOf(random, s.Choices).Key
	case s.Number != nil:
		n := s.Number
		steps := int64((n.Max-n.Min)/n.Step + 1e-6) // 0.3/0.1 is just under 3
		return min(n.Max, n.Min+float64(random.Int64N(steps+1))*n.Step)
	case s.Text != nil:
		word := oneOf(random, []string{"yes", "no", "maybe", "hello", "good game"})
		return word[:min(len(word), s.Text.Max)]
	case s.Cell != nil && len(s.Cell.Only) > 0:
		return oneOf(random, s.Cell.Only)
	case s.Cell != nil:
		return Cell{1 + random.IntN(s.Cell.Width), 1 + random.IntN(s.Cell.Height)}
	case s.Fields != nil:
		values := Object{}
		for _, part := range s.Fields {
			values[part.Key] = part.Random(random)
		}
		return values
	case len(s.OneOf) > 0:
		part := oneOf(random, s.OneOf)
		return Chosen{part.Key, part.Random(random)}
	}
	return nil
}

func oneOf[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
