package shape

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/scripts/view"
)

// Named is a choice, or a part of one_of, as a designer knows it from one ask to the next.
type Named struct {
	// Part holds the keys of the parts and stages that lead to it.
	Part, Name string
}

// namer is a shape that has choices, or may hold shapes that do.
type namer interface {
	eachNamed(part string, answer any, visit func(choice Named, taken bool))
}

// EachNamed visits what a shape offered on the way to an answer, which is nil for a pass. It leaves out
// players, hidden choices with no label, and the stages that the answer did not reach.
func EachNamed(s Shape, answer any, visit func(choice Named, taken bool)) {
	eachNamed(s, "", answer, visit)
}

// HasNames is false of a shape in which EachNamed can find nothing.
func HasNames(s Shape) bool {
	_, has := s.(namer)
	return has
}

func eachNamed(s Shape, part string, answer any, visit func(Named, bool)) {
	if s, ok := s.(namer); ok {
		s.eachNamed(part, answer, visit)
	}
}

func within(part, key string) string {
	if part == "" {
		return key
	}
	return part + " " + key
}

func (s *choicesShape) eachNamed(part string, answer any, visit func(Named, bool)) {
	picked, isPick := answer.([]any)
	if !isPick {
		picked = []any{answer}
	}
	for i := range s.choices {
		if c := &s.choices[i]; c.seat == 0 && (!s.hidden || !c.label.IsEmpty()) {
			visit(Named{part, c.name()}, answer != nil && slices.Contains(picked, scalarToWire(c.key)))
		}
	}
}

func (s *oneOfShape) eachNamed(part string, answer any, visit func(Named, bool)) {
	object, _ := answer.(map[string]any)
	for _, p := range s.Parts {
		var value any
		taken := object["key"] == p.Key
		if taken {
			value = object["value"]
		}
		visit(Named{part, p.Key}, taken)
		eachNamed(p.Shape, within(part, p.Key), value, visit)
	}
}

func (s *fieldsShape) eachNamed(part string, answer any, visit func(Named, bool)) {
	object, _ := answer.(map[string]any)
	for _, p := range s.Parts {
		eachNamed(p.Shape, within(part, p.Key), object[p.Key], visit)
	}
}

func (s *stagedShape) eachNamed(part string, answer any, visit func(Named, bool)) {
	items, _ := answer.([]any)
	current, at := Shape(s), part
	for i := 0; current != nil; i++ {
		var item any
		if i < len(items) {
			item = items[i]
		}
		here, staged := unstage(current)
		eachNamed(here, at, item, visit)
		current = shapeAfter(current, item)
		if current != nil {
			at = within(part, cmp.Or(staged.stages[staged.first.indexOf(item)].key, "stage "+strconv.Itoa(i+2)))
		}
	}
}

// nameKeys are the members by which a table with no label is known, the best first.
var nameKeys = []string{"name", "label", "title", "key", "id"}

// name is the choice's label, or else what names its table, or else its value.
func (c *choice) name() string {
	if !c.label.IsEmpty() {
		return c.label.String()
	}
	value := cmp.Or(c.shown, c.key)
	table, isTable := value.(*view.Table)
	if !isTable {
		return value.String()
	}
	for _, key := range nameKeys {
		if name, isString := table.Member(key).(string); isString {
			return name
		}
	}
	return string(view.JSON(table))
}

// Labelled returns an answer for people to read, with each choice's label or name in place of its key.
// A hidden choice with no label keeps its position.
func Labelled(s Shape, answer any) any {
	return mapChoices(s, answer, func(s *choicesShape, answer any) any {
		return mapKeys(answer, func(key any) any {
			index := s.find(key, nil)
			if index < 0 || s.choices[index].label.IsEmpty() && s.choices[index].shown == nil {
				return key
			}
			c := &s.choices[index]
			if name := c.name(); c.shown == nil || name != string(view.JSON(c.shown)) {
				return name
			}
			return view.JSON(c.shown)
		})
	})
}
