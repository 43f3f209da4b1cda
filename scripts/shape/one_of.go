package shape

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// oneOfShape is a menu: one part, with its answer if it has a shape.
type oneOfShape struct{ Parts }

// readOneOf leaves out the parts that have no answer, such as "play a card"
// with an empty hand.
func readOneOf(spec Spec) Shape {
	s := &oneOfShape{slices.DeleteFunc(spec.Parts("one_of"), func(p Part) bool { return !Answerable(p.Shape) })}
	if size := s.Size(); size.Staged {
		checkStageChoices(spec, size.Choices)
	}
	return s
}

func (s *oneOfShape) find(key any) *Part {
	for i := range s.Parts {
		if key == s.Parts[i].Key {
			return &s.Parts[i]
		}
	}
	return nil
}

func (s *oneOfShape) Decode(answer any) (lua.LValue, error) {
	object, err := CheckObject(answer, `{"key": "...", "value": ...}`, "key", "value")
	if err != nil {
		return nil, err
	}
	p := s.find(object["key"])
	if p == nil {
		return nil, fmt.Errorf("key must be one of: %s", strings.Join(s.Keys(), ", "))
	}
	t := vm.NewTable(0, 2)
	vm.SetField(t, "key", lua.LString(p.Key))
	if p.Shape == nil {
		if object["value"] != nil {
			return nil, fmt.Errorf("%s takes no value", p.Key)
		}
		return t, nil
	}
	value, err := p.Shape.Decode(object["value"])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Key, err)
	}
	vm.SetField(t, "value", value)
	return t, nil
}

func (s *oneOfShape) Encode(value lua.LValue) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	object := map[string]any{"key": scalarToWire(t.RawGetString("key"))}
	if p := s.find(object["key"]); p != nil && p.Shape != nil {
		object["value"] = p.Shape.Encode(t.RawGetString("value"))
	}
	return object
}

func (s *oneOfShape) Draw(random *vm.Random) any {
	p := s.Parts[random.IntN(len(s.Parts))]
	object := map[string]any{"key": p.Key}
	if p.Shape != nil {
		object["value"] = p.Shape.Draw(random)
	}
	return object
}

// each yields the bare keys first, so that a wide range cannot use up the search.
func (s *oneOfShape) Each(yield func(any) bool) bool {
	for _, p := range s.Parts {
		if p.Shape == nil && !yield(map[string]any{"key": p.Key}) {
			return false
		}
	}
	for _, p := range s.Parts {
		if p.Shape != nil && !p.Shape.Each(func(value any) bool { return yield(map[string]any{"key": p.Key, "value": value}) }) {
			return false
		}
	}
	return true
}

func (s *oneOfShape) Outline() Outline {
	return Outline{
		Count:  len(s.Parts),
		Option: func(n int) Option { return Option{Key: s.Parts[n].Key, Then: s.Parts[n].Shape} },
		Answer: func(n int, rest any) any {
			if rest == nil {
				return map[string]any{"key": s.Parts[n].Key}
			}
			return map[string]any{"key": s.Parts[n].Key, "value": rest}
		},
	}
}

func (s *oneOfShape) Reveals(answer any) bool {
	object, _ := answer.(map[string]any)
	p := s.find(object["key"])
	return p != nil && p.Shape != nil && p.Shape.Reveals(object["value"])
}

func (s *oneOfShape) Size() Size {
	if len(s.Parts) == 0 {
		return Size{Answers: None}
	}
	return s.sum()
}

func (s *oneOfShape) Write(w *view.Writer) { s.WriteList(w.Key("one_of")) }

func (s *oneOfShape) Digest(d view.Digest) view.Digest { return s.digestList(d.String("one_of")) }
