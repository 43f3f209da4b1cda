package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// part is one item of fields or one_of.
type part struct {
	key, label, confirm string
	shape               shape // nil in a one_of item that takes no value
	// preset is the default in wire form, or nil. Clients fill a form with it.
	preset any
}

type parts []part

var partKeys = withShapeKeys("key", "label", "default", "confirm")

func readParts(outer form, kind string, at vm.Position, depth int) parts {
	var list parts
	for i, item := range outer.list(kind) {
		if item == lua.LFalse && !outer.g.legacy() {
			continue
		}
		f := outer.g.openForm(fmt.Sprintf("%s[%d]", kind, i+1), item, partKeys, outer.err)
		p := part{key: f.requiredText("key"), label: f.words("label"), confirm: f.words("confirm")}
		p.shape = readShape(f, at, depth+1)
		if kind != "one_of" || f.has("default") {
			needShape(f, p.shape)
		}
		if kind != "one_of" && (p.confirm != "" || hasStages(p.shape)) {
			f.fail("has next or confirm, which cannot be used within %s; use them in the ask itself, or in a part of its one_of", kind)
		}
		if slices.Contains(list.keys(), p.key) {
			f.fail("repeats the key %q", p.key)
		}
		p.preset = readPreset(f, p.shape)
		f.check(f.g.spend(len(p.key)+len(p.label)+len(p.confirm)+partBytes, at))
		if *f.err != nil {
			break
		}
		list = append(list, p)
	}
	return list
}

func readPreset(f form, s shape) any {
	if value := readDefault(f, s); value != nil {
		return s.encode(value)
	}
	return nil
}

func appendPreset(b []byte, preset any) []byte {
	if preset == nil {
		return b
	}
	return append(appendKey(b, "default"), marshalAnswer(preset)...)
}

// partBytes is high enough to keep the search for repeated keys short.
const partBytes = 512

func partsOf(s shape) parts {
	switch s := s.(type) {
	case *fieldsShape:
		return s.parts
	case *oneOfShape:
		return s.parts
	}
	return nil
}

func (list parts) keys() []string {
	keys := make([]string, len(list))
	for i, p := range list {
		keys[i] = p.key
	}
	return keys
}

func (list parts) appendList(b []byte) []byte {
	b = append(b, '[')
	for _, p := range list {
		b = appendString(appendKey(append(appendComma(b), '{'), "key"), p.key)
		b = appendText(appendText(b, "label", p.label), "confirm", p.confirm)
		if p.shape != nil {
			b = p.shape.appendTo(b)
		}
		b = append(appendPreset(b, p.preset), '}')
	}
	return append(b, ']')
}

func (list parts) digestList(d digest) digest {
	for _, p := range list {
		if d = digestText(d.text(p.key).text(p.label), "confirm", p.confirm); p.shape != nil {
			d = p.shape.digestTo(d)
		}
	}
	return d.number(len(list))
}

// fieldsShape is a form: an answer for every part.
type fieldsShape struct{ parts }

func readFields(f form, key string, at vm.Position, depth int) *fieldsShape {
	return &fieldsShape{readParts(f, key, at, depth)}
}

func (s *fieldsShape) decode(answer any) (lua.LValue, error) {
	object, err := checkObject(answer, `{"key": value}`, s.keys()...)
	if err != nil {
		return nil, err
	}
	t := vm.NewTable(0, len(s.parts))
	for _, p := range s.parts {
		if object[p.key] == nil {
			return nil, fmt.Errorf("%s is missing", p.key)
		}
		value, err := p.shape.decode(object[p.key])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.key, err)
		}
		vm.SetField(t, p.key, value)
	}
	return t, nil
}

func (s *fieldsShape) encode(value lua.LValue) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	object := map[string]any{}
	for _, p := range s.parts {
		object[p.key] = p.shape.encode(t.RawGetString(p.key))
	}
	return object
}

func (s *fieldsShape) draw(random *vm.Random) any {
	object := map[string]any{}
	for _, p := range s.parts {
		object[p.key] = p.shape.draw(random)
	}
	return object
}

func (s *fieldsShape) each(yield func(any) bool) bool {
	object := map[string]any{}
	var fill func(rest parts) bool
	fill = func(rest parts) bool {
		if len(rest) == 0 {
			return yield(maps.Clone(object))
		}
		return rest[0].shape.each(func(value any) bool {
			object[rest[0].key] = value
			return fill(rest[1:])
		})
	}
	return fill(s.parts)
}

func (s *fieldsShape) appendTo(b []byte) []byte { return s.appendList(appendKey(b, "fields")) }

func (s *fieldsShape) digestTo(d digest) digest { return s.digestList(d.text("fields")) }

// oneOfShape is a menu: one part, with its answer if it has a shape.
type oneOfShape struct{ parts }

// readOneOf leaves out the parts that have no answer, such as "play a card"
// with an empty hand.
func readOneOf(f form, at vm.Position, depth int) shape {
	s := &oneOfShape{slices.DeleteFunc(readParts(f, "one_of", at, depth), func(p part) bool {
		return !answerable(p.shape)
	})}
	if hasStages(s) {
		checkStageChoices(f, stageChoices(s), at)
	}
	return s
}

func (s *oneOfShape) find(key any) *part {
	for i := range s.parts {
		if key == s.parts[i].key {
			return &s.parts[i]
		}
	}
	return nil
}

func (s *oneOfShape) decode(answer any) (lua.LValue, error) {
	object, err := checkObject(answer, `{"key": "...", "value": ...}`, "key", "value")
	if err != nil {
		return nil, err
	}
	p := s.find(object["key"])
	if p == nil {
		return nil, fmt.Errorf("key must be one of: %s", strings.Join(s.keys(), ", "))
	}
	t := vm.NewTable(0, 2)
	vm.SetField(t, "key", lua.LString(p.key))
	if p.shape == nil {
		if object["value"] != nil {
			return nil, fmt.Errorf("%s takes no value", p.key)
		}
		return t, nil
	}
	value, err := p.shape.decode(object["value"])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.key, err)
	}
	vm.SetField(t, "value", value)
	return t, nil
}

func (s *oneOfShape) encode(value lua.LValue) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	object := map[string]any{"key": scalarToWire(t.RawGetString("key"))}
	if p := s.find(object["key"]); p != nil && p.shape != nil {
		object["value"] = p.shape.encode(t.RawGetString("value"))
	}
	return object
}

func (s *oneOfShape) draw(random *vm.Random) any {
	p := s.parts[random.IntN(len(s.parts))]
	object := map[string]any{"key": p.key}
	if p.shape != nil {
		object["value"] = p.shape.draw(random)
	}
	return object
}

// each yields the bare keys first, so that a wide range cannot use up the search.
func (s *oneOfShape) each(yield func(any) bool) bool {
	for _, p := range s.parts {
		if p.shape == nil && !yield(map[string]any{"key": p.key}) {
			return false
		}
	}
	for _, p := range s.parts {
		if p.shape != nil && !p.shape.each(func(value any) bool { return yield(map[string]any{"key": p.key, "value": value}) }) {
			return false
		}
	}
	return true
}

func (s *oneOfShape) appendTo(b []byte) []byte { return s.appendList(appendKey(b, "one_of")) }

func (s *oneOfShape) digestTo(d digest) digest { return s.digestList(d.text("one_of")) }
