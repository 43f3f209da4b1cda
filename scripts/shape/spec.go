package shape

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// kind is a shape, by the key that rules write.
type kind struct {
	key  string
	read func(Spec) Shape
	// settings are the keys of the table under key, or nil if that is a list.
	settings []string
}

var (
	kinds    []kind
	kindKeys []string
)

// Shapes hold shapes, so these refer to each other and cannot be set where they are declared.
func init() {
	kinds = []kind{
		{"choices", readChoices, nil},
		{"number", readNumber, numberKeys},
		{"text", readText, textKeys},
		{"cell", readCell, cellKeys},
		{"place", readPlace, placeKeys},
		{"sketch", readSketch, sketchKeys},
		{"fields", readFields, nil},
		{"one_of", readOneOf, nil},
	}
	for _, k := range kinds {
		kindKeys = append(kindKeys, k.key)
	}
	partKeys = Keys("key", "label", "default", "confirm")
	stageKeys = Keys("key", "prompt", "confirm", "default")
}

// Keys returns every key that may give or modify a shape, and a table's other keys.
func Keys(others ...string) []string {
	return slices.Concat(others, kindKeys, choicesKeys, []string{"next"})
}

// Spec is a table of the rules that may hold a shape.
type Spec struct {
	form.Form
	// At is the line that gave it.
	At vm.Position
	// Labels is set for a spec that is read again after each step.
	Labels *Labels
	depth  int
}

const maxDepth = 8

// Shape returns the one in the spec, or nil if there is none.
func (spec Spec) Shape() Shape { return spec.shapeAfter(nil) }

// shapeAfter is Shape for a stage. before holds the values of the stages before it.
func (spec Spec) shapeAfter(before []lua.LValue) Shape {
	s := spec.firstStage()
	if spec.Has("next") {
		return readStages(spec, s, before)
	}
	return s
}

func (spec Spec) firstStage() Shape {
	found := -1
	for key := range vm.Fields(spec.Table()) {
		name, _ := key.(lua.LString)
		index := slices.Index(kindKeys, string(name))
		switch {
		case index >= 0:
			if found >= 0 {
				spec.Fail("has both %s and %s; keep one, or combine them with fields or one_of", kindKeys[found], string(name))
			}
			found = index
		case slices.Contains(choicesKeys, string(name)) && !spec.Has("choices"):
			spec.Fail("has %s, which only goes with choices", string(name))
		}
	}
	if spec.depth > maxDepth {
		spec.Fail("nests shapes more than %d deep", maxDepth)
	}
	if spec.Failed() || found < 0 {
		return nil
	}
	return kinds[found].read(spec)
}

// beside opens the table of a part or a stage, whose mistakes count as this spec's.
func (spec Spec) beside(what form.Name, value lua.LValue, keys []string) Spec {
	spec.Form = spec.Beside(what, value, keys)
	return spec
}

// Need notes a mistake if the spec had no shape.
func (spec Spec) Need(s Shape) {
	if s == nil {
		spec.Fail("needs a shape, one of: %s", strings.Join(kindKeys, ", "))
	}
}

// Spend counts bytes against what the step may send.
func (spec Spec) Spend(bytes int) { spec.Check(spec.Publisher.Spend(bytes, spec.At)) }

// Default returns the spec's, or nil.
func (spec Spec) Default(s Shape) lua.LValue {
	value := spec.Get("default")
	if value == lua.LNil || spec.Failed() {
		return nil
	}
	decoded, err := s.Decode(s.Encode(value))
	if err == nil && s.Size().Derived {
		return decoded
	}
	if err != nil {
		if spec.Labels.rereading() { // it fitted once, and its choice has gone since
			return nil
		}
		spec.Fail("has a default, %s, that its shape does not allow: %v", spec.World.Describe(value), err)
	}
	return value
}

// preset is the default in wire form, or nil. Clients fill a form with it.
func (spec Spec) preset(s Shape) any {
	if value := spec.Default(s); value != nil {
		return s.Encode(value)
	}
	return nil
}

func writePreset(w *view.Writer, preset any) {
	if preset != nil {
		w.Key("default").Raw(string(world.Marshal(preset)))
	}
}
