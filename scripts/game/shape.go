package game

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/vm"
)

// shape is the set of answers that an ask, an action or an option takes. An
// answer has two forms: on the wire, as encoding/json reads it into an any,
// and as the Lua value that the rules get.
type shape interface {
	// decode checks an answer from the wire. Its error is for the player.
	decode(answer any) (lua.LValue, error)
	// encode puts a Lua value into wire form without checking it; decode does.
	encode(value lua.LValue) any
	// draw returns a random answer.
	draw(random *vm.Random) any
	// each yields every answer until yield says to stop, and then returns
	// false. Of an endless shape it yields a few.
	each(yield func(answer any) bool) bool
	// appendTo adds the shape's members to a JSON object.
	appendTo(b []byte) []byte
	digestTo(d digest) digest
}

var (
	shapeKinds  = []string{"choices", "number", "text", "cell", "fields", "one_of"}
	choicesKeys = []string{"labels", "images", "pick", "hidden"}
)

// withShapeKeys returns the keys of a table that holds a shape among others.
func withShapeKeys(keys ...string) []string {
	return slices.Concat(keys, shapeKinds, choicesKeys, []string{"next"})
}

const maxShapeDepth = 8

// readShape returns the one shape in f, or nil if there is none.
func readShape(f form, at vm.Position, depth int) shape {
	s := readKind(f, at, depth)
	if f.has("next") {
		return readStages(f, s, at, depth, nil)
	}
	return s
}

// readKind is readShape without the stages that follow.
func readKind(f form, at vm.Position, depth int) shape {
	kind := ""
	for key := range vm.Fields(f.table) {
		name, _ := key.(lua.LString)
		switch {
		case slices.Contains(shapeKinds, string(name)):
			if kind != "" {
				f.fail("has both %s and %s; keep one, or combine them with fields or one_of", kind, string(name))
			}
			kind = string(name)
		case slices.Contains(choicesKeys, string(name)) && !f.has("choices"):
			f.fail("has %s, which only goes with choices", string(name))
		}
	}
	if depth > maxShapeDepth {
		f.fail("nests shapes more than %d deep", maxShapeDepth)
	}
	if *f.err != nil {
		return nil
	}
	switch kind {
	case "choices":
		return readChoices(f, at)
	case "number":
		return readNumber(f)
	case "text":
		return readText(f)
	case "cell":
		return readCell(f)
	case "fields":
		return readFields(f, "fields", at, depth)
	case "one_of":
		return readOneOf(f, at, depth)
	}
	return nil
}

func needShape(f form, s shape) {
	if s == nil {
		f.fail("needs a shape, one of: %s", strings.Join(shapeKinds, ", "))
	}
}

// readDefault returns the default in f, or nil.
func readDefault(f form, s shape) lua.LValue {
	value := f.get("default")
	if value == lua.LNil || *f.err != nil {
		return nil
	}
	if _, err := s.decode(s.encode(value)); err != nil {
		if f.g.texts.rereading() { // it fitted once, and its choice has gone since
			return nil
		}
		f.fail("has a default, %s, that its shape does not allow: %v", f.g.describe(value), err)
	}
	return value
}

// answerable says whether a shape has any answer at all.
func answerable(s shape) bool {
	switch s := s.(type) {
	case *choicesShape:
		return len(s.choices) >= s.least
	case *cellShape:
		return s.only == nil || len(s.only) > 0
	case *fieldsShape:
		return !slices.ContainsFunc(s.parts, func(p part) bool { return !answerable(p.shape) })
	case *oneOfShape:
		return len(s.parts) > 0
	case *stagedShape:
		return len(s.stages) > 0
	}
	return true
}

// offersSomething is false when there is nothing to choose from, even if
// picking nothing would be an answer.
func offersSomething(s shape) bool {
	choices, ok := s.(*choicesShape)
	return answerable(s) && (!ok || len(choices.choices) > 0)
}

// visitChoices shows the Lua values that a shape holds.
func visitChoices(s shape, visit func(...lua.LValue)) {
	switch s := s.(type) {
	case *choicesShape:
		for _, c := range s.choices {
			visit(c.value)
		}
	case *stagedShape:
		visitChoices(s.first, visit)
		for _, after := range s.stages {
			if after != nil {
				visitChoices(after.shape, visit)
			}
		}
	}
	for _, p := range partsOf(s) {
		visitChoices(p.shape, visit)
	}
}

// appendText adds a member to a JSON object, unless its text is empty.
func appendText(b []byte, key, text string) []byte {
	if text == "" {
		return b
	}
	return appendString(appendKey(b, key), text)
}

// digestText leaves a digest as it is for an empty text, so that a key that
// runtime 1 lacked changes nothing for the games that were stored under it.
func digestText(d digest, key, text string) digest {
	if text == "" {
		return d
	}
	return d.text(key).text(text)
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

// checkObject returns an answer that must be an object with none but these keys.
func checkObject(answer any, example string, keys ...string) (map[string]any, error) {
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
