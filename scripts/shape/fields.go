package shape

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// fieldsShape is a form: an answer for every part.
type fieldsShape struct{ Parts }

func readFields(spec Spec) Shape { return Fields(spec.Parts("fields")) }

// Fields returns the shape that takes an answer for every part.
func Fields(parts Parts) Shape { return &fieldsShape{parts} }

func (s *fieldsShape) Decode(answer any) (lua.LValue, error) {
	object, err := CheckObject(answer, `{"key": value}`, s.Keys()...)
	if err != nil {
		return nil, err
	}
	t := vm.NewTable(0, len(s.Parts))
	for _, p := range s.Parts {
		if object[p.Key] == nil {
			return nil, fmt.Errorf("%s is missing", p.Key)
		}
		value, err := p.Shape.Decode(object[p.Key])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Key, err)
		}
		vm.SetField(t, p.Key, value)
	}
	return t, nil
}

func (s *fieldsShape) Encode(value lua.LValue) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	object := map[string]any{}
	for _, p := range s.Parts {
		object[p.Key] = p.Shape.Encode(t.RawGetString(p.Key))
	}
	return object
}

func (s *fieldsShape) Draw(random *vm.Random) any {
	object := map[string]any{}
	for _, p := range s.Parts {
		object[p.Key] = p.Shape.Draw(random)
	}
	return object
}

func (s *fieldsShape) Each(yield func(any) bool) bool {
	object := map[string]any{}
	var fill func(rest Parts) bool
	fill = func(rest Parts) bool {
		if len(rest) == 0 {
			return yield(maps.Clone(object))
		}
		return rest[0].Shape.Each(func(value any) bool {
			object[rest[0].Key] = value
			return fill(rest[1:])
		})
	}
	return fill(s.Parts)
}

func (s *fieldsShape) Outline() Outline { return Outline{Fields: s.Parts} }

func (s *fieldsShape) Reveals(answer any) bool {
	object, _ := answer.(map[string]any)
	return slices.ContainsFunc(s.Parts, func(p Part) bool { return p.Shape.Reveals(object[p.Key]) })
}

func (s *fieldsShape) Size() Size {
	size := s.sum()
	if slices.ContainsFunc(s.Parts, func(p Part) bool { return !Answerable(p.Shape) }) {
		size.Answers = None
	}
	return size
}

func (s *fieldsShape) Write(w *view.Writer) { s.WriteList(w.Key("fields")) }

func (s *fieldsShape) Digest(d view.Digest) view.Digest { return s.digestList(d.String("fields")) }
