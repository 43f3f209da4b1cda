package wire

import (
	"math/rand/v2"
	"reflect"
	"time"
)

// Ask is an open question for one of the viewer's seats.
type Ask struct {
	ID       string `json:"id"`
	Seat     int    `json:"seat"`
	Name     string `json:"name"`
	Prompt   string `json:"prompt,omitzero"`
	Data     any    `json:"data,omitzero"`
	Optional bool   `json:"optional,omitzero"`
	// Pass is how the rules word the pass of an optional ask, if they do.
	Pass Pass `json:"pass,omitzero"`
	// Revise says that it stays open after its answer, which a later one replaces.
	Revise bool `json:"revise,omitzero"`
	// Answered says that such an ask has an answer or a pass, so that nobody waits for it.
	Answered bool `json:"answered,omitzero"`
	// Answer is that answer, unless the ask's shape has changed since.
	Answer any  `json:"answer,omitzero"`
	Passed bool `json:"passed,omitzero"`
	Shape
	// RemainingMS is the time that was left when it was sent, or null without a timeout.
	RemainingMS *int64 `json:"remaining_ms" jsonschema:"nullable"`
	// Deadline is the same by this machine's clock, or zero.
	Deadline time.Time `json:"-"`
}

// Pass words the passing of an ask.
type Pass struct {
	Label string `json:"label,omitzero"`
	// Confirm is a question to put to the player before the pass is sent.
	Confirm string `json:"confirm,omitzero"`
}

// Action is something that a player may do at any time.
type Action struct {
	Name  string `json:"name"`
	Label string `json:"label,omitzero"`
	Shape
}

// Shape is a set of answers. It has at most one of Choices, Number, Text, Cell, Place, Sketch,
// Fields and OneOf; with none, no value is wanted.
type Shape struct {
	Choices []Choice `json:"choices,omitzero"`
	// Pick makes the answer a list of so many keys of Choices.
	Pick   *Range `json:"pick,omitzero"`
	Hidden bool   `json:"hidden,omitzero"`

	Number *Number `json:"number,omitzero"`
	Text   *Text   `json:"text,omitzero"`
	Cell   *Grid   `json:"cell,omitzero"`
	Place  *Place  `json:"place,omitzero"`
	Sketch *Sketch `json:"sketch,omitzero"`
	Fields []Part  `json:"fields,omitzero"`
	OneOf  []Part  `json:"one_of,omitzero"`

	// Staged makes the answer a list: that to this shape, and one to each stage that follows.
	Staged bool `json:"staged,omitzero"`
	// Confirm is a question to put to the player before the answer is sent.
	Confirm string `json:"confirm,omitzero"`
}

// Choice is answered by its Key.
type Choice struct {
	Key   any    `json:"key" as:"ChoiceKey"`
	Label string `json:"label,omitzero"`
	Value any    `json:"value,omitzero"`
	// Seat is set if the choice is a player.
	Seat int `json:"seat,omitzero"`
	// Image is a file in the game's assets.
	Image string `json:"image,omitzero"`
	Next  *Stage `json:"next,omitzero"`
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
	// ConfirmFrom spares lesser numbers the Confirm of their shape.
	ConfirmFrom *float64 `json:"confirm_from,omitzero"`
}

// Text is a string of at most Max characters.
type Text struct {
	Max int `json:"max"`
}

// Grid is answered by a Cell: any, or one of Only if there is that list.
type Grid struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Only   []Cell `json:"only,omitzero" as:"[]Fork"`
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
	Label   string `json:"label,omitzero"`
	Default any    `json:"default,omitzero"`
	Shape
}

// Chosen answers a OneOf.
type Chosen struct {
	Key   string `json:"key"`
	Value any    `json:"value,omitempty"`
}

// Empty says whether the shape wants no value.
func (s Shape) Empty() bool {
	s.Confirm = "" // the one field that means something without a value
	return reflect.ValueOf(s).IsZero()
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
	case s.Place != nil:
		return NewPlacer(*s.Place).Draw(random.IntN)
	case s.Sketch != nil:
		return s.Sketch.Scribble(random.IntN)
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
