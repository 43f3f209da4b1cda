package shape

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// cellShape is a place on a grid.
type cellShape struct {
	width, height int
	only          []cell // nil when every cell is legal
}

type cell struct{ x, y int }

var cellKeys = []string{"width", "height", "only"}

const cellBytes = len(`{"x":10,"y":10},`)

func readCell(spec Spec) Shape {
	s := readSheet(spec.Inner("cell", cellKeys), "only")
	spec.Publisher.Weigh(cellBytes * len(s.only))
	return s
}

// readSheet reads a width, a height, and the cells that may be listed under a key.
func readSheet(f form.Form, key string) *cellShape {
	s := &cellShape{width: f.Count("width", 1, form.Required), height: f.Count("height", 1, form.Required)}
	if !f.Has(key) {
		return s
	}
	items := f.List(key)
	s.only = make([]cell, len(items))
	for i, item := range items {
		var ok bool
		if t, isTable := item.(*lua.LTable); isTable {
			s.only[i], ok = s.onGrid(scalarToWire(t.RawGetString("x")), scalarToWire(t.RawGetString("y")))
		}
		if !ok {
			f.Fail("needs %s[%d] to be { x =, y = } within %d by %d", key, i+1, s.width, s.height)
			break
		}
	}
	return s
}

func (s *cellShape) onGrid(x, y any) (cell, bool) {
	within := func(value any, size int) (int, bool) {
		number, ok := value.(float64)
		return int(number), ok && number >= 1 && number <= float64(size) && number == math.Trunc(number)
	}
	column, columnOK := within(x, s.width)
	row, rowOK := within(y, s.height)
	return cell{column, row}, columnOK && rowOK
}

func (s *cellShape) Decode(answer any) (lua.LValue, error) {
	object, err := CheckObject(answer, `{"x":1,"y":1}`, "x", "y")
	if err != nil {
		return nil, err
	}
	return s.accept(object["x"], object["y"])
}

func (s *cellShape) decodePlain(raw []byte) (value lua.LValue, plain bool, err error) {
	c, plain := parsePlainCell(raw)
	if plain {
		value, err = s.accept(float64(c.x), float64(c.y))
	}
	return value, plain, err
}

// parsePlainCell reads a cell as clients write it, without building a map.
func parsePlainCell(raw []byte) (c cell, ok bool) {
	number := func(before string) (n int) {
		raw, ok = bytes.CutPrefix(raw, []byte(before))
		digits := 0
		for ; ok && digits < min(len(raw), 6) && '0' <= raw[digits] && raw[digits] <= '9'; digits++ {
			n = 10*n + int(raw[digits]-'0')
		}
		ok, raw = digits > 0 && raw[0] != '0', raw[digits:]
		return n
	}
	c.x = number(`{"x":`)
	if ok {
		c.y = number(`,"y":`)
	}
	return c, ok && string(raw) == "}"
}

// cellAt is onGrid with an error for the player.
func (s *cellShape) cellAt(x, y any) (cell, error) {
	c, ok := s.onGrid(x, y)
	if !ok {
		return c, fmt.Errorf("x must be a whole number from 1 to %d, and y from 1 to %d", s.width, s.height)
	}
	return c, nil
}

func (s *cellShape) accept(x, y any) (lua.LValue, error) {
	c, err := s.cellAt(x, y)
	if err != nil {
		return nil, err
	}
	if s.only != nil && !slices.Contains(s.only, c) {
		return nil, errors.New("that cell is not one of those offered")
	}
	return c.toLua(), nil
}

func (c cell) toLua() lua.LValue {
	t := vm.NewTable(0, 2)
	vm.SetField(t, "x", lua.LNumber(c.x))
	vm.SetField(t, "y", lua.LNumber(c.y))
	return t
}

func (s *cellShape) canFork() bool { return s.only != nil }

func (s *cellShape) valueAt(n int) lua.LValue { return s.only[n].toLua() }

func (s *cellShape) indexOf(answer any) int {
	object, _ := answer.(map[string]any)
	c, _ := s.onGrid(object["x"], object["y"])
	return slices.Index(s.only, c)
}

func (s *cellShape) keep(indexes []int) { s.only = itemsAt(s.only, indexes) }

func (s *cellShape) Encode(value lua.LValue) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	return map[string]any{"x": scalarToWire(t.RawGetString("x")), "y": scalarToWire(t.RawGetString("y"))}
}

func (s *cellShape) count() int {
	if s.only != nil {
		return len(s.only)
	}
	return s.width * s.height
}

func (s *cellShape) nthCell(n int) cell {
	if s.only != nil {
		return s.only[n]
	}
	return cell{n%s.width + 1, n/s.width + 1}
}

func (s *cellShape) nth(n int) any {
	c := s.nthCell(n)
	return map[string]any{"x": float64(c.x), "y": float64(c.y)}
}

func (s *cellShape) Draw(random *vm.Random) any { return s.nth(random.IntN(s.count())) }

func (s *cellShape) Each(yield func(any) bool) bool {
	for n := range s.count() {
		if !yield(s.nth(n)) {
			return false
		}
	}
	return true
}

func (s *cellShape) Outline() Outline {
	return Outline{
		Count: s.count(), Sheet: wire.Place{Width: s.width, Height: s.height},
		Option: func(n int) Option {
			c := s.nthCell(n)
			return Option{Cell: wire.Cell{X: c.x, Y: c.y}}
		},
		Answer: func(n int, _ any) any { return s.nth(n) },
	}
}

func (s *cellShape) Reveals(any) bool { return false }

func (s *cellShape) Size() Size {
	if s.count() == 0 {
		return Size{Answers: None}
	}
	return Size{Answers: Finite, Choices: len(s.only)}
}

func (s *cellShape) VisitValues(func(...lua.LValue)) {}

func (s *cellShape) Write(w *view.Writer) { s.writeForks(w, nil) }

func (s *cellShape) writeForks(w *view.Writer, stages []*stage) {
	w.Key("cell").Object().Key("width").Int(s.width).Key("height").Int(s.height)
	if s.only != nil {
		w.Key("only").List()
		for n, c := range s.only {
			w.Object().Key("x").Int(c.x).Key("y").Int(c.y)
			if stages != nil {
				stages[n].write(w)
			}
			w.End()
		}
		w.End()
	}
	w.End()
}

func (s *cellShape) Digest(d view.Digest) view.Digest {
	d = d.String("cell").Int(s.width).Int(s.height)
	for _, c := range s.only {
		d = d.Int(c.x).Int(c.y)
	}
	return d
}
