package shape

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// sketchShape is a drawing: a list of strokes.
type sketchShape struct{ wire.Sketch }

var (
	sketchKeys = []string{"strokes"}
	strokeKeys = []string{"color", "width", "points"}
)

const (
	defaultStrokes = 200
	// These keep any answer within a client's message of 64 KiB. They are no flags, as a client is told them.
	maxStrokes, maxSketchPoints = 400, 4000
)

func readSketch(spec Spec) Shape {
	settings := spec.Inner("sketch", sketchKeys)
	strokes := settings.Count("strokes", 1, defaultStrokes)
	if strokes > maxStrokes {
		settings.Wrong("strokes", fmt.Sprintf("at most %d, so that a drawing fits a message", maxStrokes))
	}
	return &sketchShape{wire.Sketch{Strokes: strokes, Points: maxSketchPoints}}
}

func (s *sketchShape) Decode(answer any) (lua.LValue, error) {
	items, ok := answer.([]any)
	if !ok {
		return nil, errors.New("the answer must be a list of strokes")
	}
	if len(items) > s.Strokes {
		return nil, fmt.Errorf("the drawing has %d strokes, but at most %d fit", len(items), s.Strokes)
	}
	strokes, points := vm.NewTable(len(items), 0), 0
	for i, item := range items {
		object, err := CheckObject(item, `{"color": "black", "width": 14, "points": [0, 0, 500, 500]}`, strokeKeys...)
		if err != nil {
			return nil, fmt.Errorf("stroke %d: %w", i+1, err)
		}
		numbers, _ := object["points"].([]any)
		points += len(numbers) / 2
		if points > s.Points {
			return nil, fmt.Errorf("the drawing has more than %d points (the limit sketch-points)", s.Points)
		}
		stroke, err := decodeStroke(object["color"], object["width"], numbers)
		if err != nil {
			return nil, fmt.Errorf("stroke %d: %w", i+1, err)
		}
		strokes.Append(stroke)
	}
	return strokes, nil
}

func onPaper(value any) (_ lua.LNumber, fits bool) {
	n, isNumber := value.(float64)
	return lua.LNumber(math.Abs(n)), isNumber && n >= 0 && n <= wire.SketchSide && n == math.Trunc(n) // -0 is 0
}

func decodeStroke(color, width any, numbers []any) (lua.LValue, error) {
	stroke := vm.NewTable(0, len(strokeKeys))
	name, _ := color.(string)
	switch seat, isSeat := onPaper(color); {
	case isSeat:
		vm.SetField(stroke, "color", seat)
	case layout.IsColor(name):
		vm.SetField(stroke, "color", lua.LString(strings.Clone(name)))
	default:
		return nil, errors.New(`color must be a name such as "black", "#rrggbb" or a seat`)
	}
	thickness, fits := onPaper(width)
	if !fits {
		return nil, fmt.Errorf("width must be a whole number from 0 to %d", wire.SketchSide)
	}
	points := vm.NewTable(len(numbers), 0)
	for _, number := range numbers {
		n, ok := onPaper(number)
		fits = fits && ok
		points.Append(n)
	}
	if !fits || len(numbers) == 0 || len(numbers)%2 != 0 {
		return nil, fmt.Errorf("points must list an x and a y for each point, as whole numbers from 0 to %d", wire.SketchSide)
	}
	vm.SetField(stroke, "width", thickness)
	vm.SetField(stroke, "points", points)
	return stroke, nil
}

// listToWire returns nil for what is no table.
func listToWire(value lua.LValue, encode func(lua.LValue) any) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	items := []any{}
	for _, item := range vm.List(t) {
		items = append(items, encode(item))
	}
	return items
}

func (s *sketchShape) Encode(value lua.LValue) any {
	return listToWire(value, func(item lua.LValue) any {
		stroke, ok := item.(*lua.LTable)
		if !ok {
			return nil
		}
		return map[string]any{
			"color": scalarToWire(stroke.RawGetString("color")), "width": scalarToWire(stroke.RawGetString("width")),
			"points": listToWire(stroke.RawGetString("points"), scalarToWire),
		}
	})
}

func (s *sketchShape) Draw(random *vm.Random) (answer any) {
	_ = json.Unmarshal(world.Marshal(s.Scribble(random.IntN)), &answer) // it has just been written
	return answer
}

// Each yields a blank page and a dot.
func (s *sketchShape) Each(yield func(any) bool) bool {
	const middle = wire.SketchSide / 2.0
	return yield([]any{}) && yield([]any{map[string]any{"color": "black", "width": 40.0, "points": []any{middle, middle}}})
}

func (s *sketchShape) Reveals(any) bool { return false }

func (s *sketchShape) Outline() Outline { return Outline{} }

func (s *sketchShape) Size() Size { return Size{Answers: Endless} }

func (s *sketchShape) VisitValues(func(...lua.LValue)) {}

func (s *sketchShape) Write(w *view.Writer) {
	w.Key("sketch").Object().Key("strokes").Int(s.Strokes).Key("points").Int(s.Points).End()
}

func (s *sketchShape) Digest(d view.Digest) view.Digest { return d.String("sketch").Int(s.Strokes) }
