// Package shape says what may be answered to an ask, an action or an option. Each shape
// is one file that implements Shape, and one line in kinds. It knows nothing of who is asked.
package shape

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Shape is a set of answers. An answer has two forms: on the wire, as encoding/json
// reads it into an any, and as the Lua value that the rules get. On the wire a number
// is therefore a float64, never an int.
type Shape interface {
	// Decode checks an answer from the wire. Its error is for the player.
	Decode(answer any) (lua.LValue, error)
	// Encode puts a Lua value into wire form without checking it; Decode does.
	Encode(value lua.LValue) any
	// Reveals says whether an answer shows its player something new, and so cannot be undone.
	// The answer may be one that Decode refuses.
	Reveals(answer any) bool

	// Draw returns a random answer in wire form. Bots' games are replayed by it, so it is stored data.
	Draw(random *vm.Random) any
	// Each yields every answer in wire form, or a few if they are endless. It returns
	// false if yield stopped it.
	Each(yield func(answer any) bool) bool
	// Outline lists what there is to decide, for a learnt bot.
	Outline() Outline
	// Size says how many answers and choices the shape has.
	Size() Size

	// Write adds the shape's members to the JSON object that a client gets.
	Write(w *view.Writer)
	// Digest feeds d all that Write shows. It is stored data.
	Digest(d view.Digest) view.Digest
	// VisitValues shows the Lua values that the shape holds, which count as the room's memory.
	VisitValues(visit func(...lua.LValue))
}

// Size is how much a shape holds.
type Size struct {
	Answers Answers
	// Choices is how many the shape lists. They count against the limit stage-choices.
	Choices int
	// Staged says that the shape, or one inside it, has a next.
	Staged bool
	// Derived says that its value, or one inside it, holds more than the answer, as a place has its cells.
	Derived bool
}

// Answers says roughly how many answers a shape has.
type Answers uint8

const (
	// None is no answer at all.
	None Answers = iota
	// OnlyEmpty is the one answer of picking nothing from nothing.
	OnlyEmpty
	// Finite answers are all yielded by Each.
	Finite
	// Endless ones are not.
	Endless
)

// Answerable says whether a shape has any answer. A nil shape takes no value, and can always be answered.
func Answerable(s Shape) bool { return s == nil || s.Size().Answers != None }

// OffersSomething says whether there is anything to choose from.
func OffersSomething(s Shape) bool { return s == nil || s.Size().Answers > OnlyEmpty }

// plainDecoder is a shape that can read most of its answers with no JSON parser.
type plainDecoder interface {
	decodePlain(raw []byte) (value lua.LValue, plain bool, err error)
}

// DecodePlain is Decode straight from JSON, for an answer that is plain enough.
func DecodePlain(s Shape, raw []byte) (value lua.LValue, plain bool, err error) {
	if quick, ok := s.(plainDecoder); ok {
		return quick.decodePlain(raw)
	}
	return nil, false, nil
}

// scalarToWire returns the wire form of a Lua scalar, and nil for other values.
func scalarToWire(value lua.LValue) any {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v)
	case lua.LString:
		return string(v)
	case lua.LBool:
		return bool(v)
	}
	return nil
}

// CheckObject returns an answer that must be an object with none but these keys.
func CheckObject(answer any, example string, keys ...string) (map[string]any, error) {
	object, ok := answer.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("the answer must be an object such as %s", example)
	}
	unknown := ""
	for key := range object {
		// The least one is named, so that the message is repeatable.
		if !slices.Contains(keys, key) && (unknown == "" || key < unknown) {
			unknown = key + " "
		}
	}
	if unknown != "" {
		name := strings.TrimSuffix(unknown, " ")
		return nil, fmt.Errorf("unknown key %.40q; %s", name, spelling.SuggestKey(name, keys))
	}
	return object, nil
}
