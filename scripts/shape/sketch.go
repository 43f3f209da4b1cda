package shape

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// sketchShape is a drawing: a list of strokes.
type sketchShape struct{ wire.Sketch }

var (
	sketchKeys = []string{"strokes", "colors", "under"}
	strokeKeys = []string{"color", "width", "points"}
)

const (
	defaultStrokes = 200
	// These keep any answer within a client's message of 64 KiB. They are no flags, as a client is told them.
	maxStrokes, maxSketchPoints = 400, 4000
	// maxColors fit a phone's screen, in two rows.
	maxColors = 12
)

func readSketch(spec Spec) Shape {
	settings := spec.Inner("sketch", sketchKeys)
	strokes := settings.Count("strokes", 1, defaultStrokes)
	if strokes > maxStrokes {
		settings.Wrong("strokes", fmt.Sprintf("at most %d, so that a drawing fits a message", maxStrokes))
	}
	return &sketchShape{wire.Sketch{Strokes: strokes, Points: maxSketchPoints, Colors: readColors(settings), Under: readUnder(spec, settings)}}
}

func readColors(settings form.Form) (colors []string) {
	if !settings.Has("colors") {
		return nil
	}
	items := settings.List("colors")
	if len(items) == 0 || len(items) > maxColors {
		settings.Fail("needs from 1 to %d colors, not %d", maxColors, len(items))
		return nil
	}
	for i, item := range items {
		name, _ := item.(lua.LString)
		if !layout.IsColor(string(name)) {
			settings.Fail(`needs colors[%d] to be a name such as "red", or "#rrggbb", not %s`, i+1, settings.World.Describe(item))
			return nil
		}
		colors = append(colors, string(name))
	}
	return colors
}

// readUnder copies the strokes, as the rules may go on adding to their list.
func readUnder(spec Spec, settings form.Form) (strokes []wire.Stroke) {
	if !settings.Has("under") {
		return nil
	}
	for i, item := range settings.List("under") {
		object, _ := strokeToWire(item).(map[string]any)
		stroke, err := checkStroke(object)
		if err != nil {
			settings.Fail("needs under[%d] to be a stroke of a drawing: %v", i+1, err)
		}
		spec.Spend(len(`{"color":"#rrggbb","width":1000,"points":[]},`) + len("1000,")*len(stroke.Points))
		if spec.Failed() {
			return nil
		}
		strokes = append(strokes, stroke)
	}
	return strokes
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
		stroke, err := checkStroke(object)
		if err != nil {
			return nil, fmt.Errorf("stroke %d: %w", i+1, err)
		}
		if name, _ := stroke.Color.(string); s.Colors != nil && !slices.Contains(s.Colors, name) {
			return nil, fmt.Errorf("stroke %d: color must be one of: %s", i+1, strings.Join(s.Colors, ", "))
		}
		strokes.Append(strokeToLua(stroke))
	}
	return strokes, nil
}

func onPaper(value any) (_ int, fits bool) {
	n, isNumber := value.(float64)
	return int(n), isNumber && n >= 0 && n <= wire.SketchSide && n == math.Trunc(n)
}

func checkStroke(object map[string]any) (stroke wire.Stroke, err error) {
	name, _ := object["color"].(string)
	switch seat, isSeat := onPaper(object["color"]); {
	case isSeat:
		stroke.Color = seat
	case layout.IsColor(name):
		stroke.Color = strings.Clone(name)
	default:
		return stroke, errors.New(`color must be a name such as "black", "#rrggbb" or a seat`)
	}
	width, fits := onPaper(object["width"])
	if !fits {
		return stroke, fmt.Errorf("width must be a whole number from 0 to %d", wire.SketchSide)
	}
	numbers, _ := object["points"].([]any)
	stroke.Width, stroke.Points = width, make([]int, len(numbers))
	for i, number := range numbers {
		n, ok := onPaper(number)
		stroke.Points[i], fits = n, fits && ok
	}
	if !fits || len(numbers) == 0 || len(numbers)%2 != 0 {
		return stroke, fmt.Errorf("points must list an x and a y for each point, as whole numbers from 0 to %d", wire.SketchSide)
	}
	return stroke, nil
}

func strokeToLua(stroke wire.Stroke) lua.LValue {
	t, points := vm.NewTable(0, len(strokeKeys)), vm.NewTable(len(stroke.Points), 0)
	switch color := stroke.Color.(type) {
	case int:
		vm.SetField(t, "color", lua.LNumber(color))
	case string:
		vm.SetField(t, "color", lua.LString(color))
	}
	for _, n := range stroke.Points {
		points.Append(lua.LNumber(n))
	}
	vm.SetField(t, "width", lua.LNumber(stroke.Width))
	vm.SetField(t, "points", points)
	return t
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

func strokeToWire(value lua.LValue) any {
	stroke, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	return map[string]any{
		"color": scalarToWire(stroke.RawGetString("color")), "width": scalarToWire(stroke.RawGetString("width")),
		"points": listToWire(stroke.RawGetString("points"), scalarToWire),
	}
}

func (s *sketchShape) Encode(value lua.LValue) any { return listToWire(value, strokeToWire) }

func (s *sketchShape) Draw(random *vm.Random) (answer any) {
	_ = json.Unmarshal(world.Marshal(s.Scribble(random.IntN)), &answer) // it has just been written
	return answer
}

// Each yields a blank page and a dot.
func (s *sketchShape) Each(yield func(any) bool) bool {
	const middle = wire.SketchSide / 2.0
	return yield([]any{}) && yield([]any{map[string]any{"color": s.Inks()[0], "width": 40.0, "points": []any{middle, middle}}})
}

func (s *sketchShape) Reveals(any) bool { return false }

func (s *sketchShape) Outline() Outline { return Outline{} }

func (s *sketchShape) Size() Size { return Size{Answers: Endless} }

func (s *sketchShape) VisitValues(func(...lua.LValue)) {}

func (s *sketchShape) Write(w *view.Writer) { w.Key("sketch").Raw(string(world.Marshal(s.Sketch))) }

func (s *sketchShape) Digest(d view.Digest) view.Digest {
	d = d.String("sketch").Int(s.Strokes)
	for _, color := range s.Colors {
		d = d.String(color)
	}
	for _, stroke := range s.Under {
		d = d.Int(len(stroke.Points)).Int(stroke.Width).String(fmt.Sprint(stroke.Color))
		for _, n := range stroke.Points {
			d = d.Int(n)
		}
	}
	return d
}
