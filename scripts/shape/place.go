package shape

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// placeShape is a piece to lay on a sheet. Its geometry is wire's, which Go clients share.
type placeShape struct {
	*wire.Placer
	sheet        *cellShape
	fitsAnywhere bool
}

var placeKeys = []string{"width", "height", "piece", "free", "turns", "flips"}

// maxPieceSide and maxPieceSquares bound the work of finding where a piece fits.
const maxPieceSide, maxPieceSquares = 100, 100

func readPlace(spec Spec) Shape {
	s := newPlace(spec.Inner("place", placeKeys), spec.At)
	if s == nil {
		return nil
	}
	// A piece may be tried on every cell, so the sheet counts whole.
	spec.Spend(s.Width*s.Height + cellBytes*len(s.Free) + len(s.Piece)*len(`"",`+s.Piece[0]))
	_, _, s.fitsAnywhere = s.Next(0)
	return s
}

// newPlace returns nil after a mistake.
func newPlace(f form.Form, at vm.Position) *placeShape {
	sheet := readSheet(f, "free")
	place := wire.Place{Width: sheet.width, Height: sheet.height, Piece: readPiece(f), Turns: f.Flag("turns"), Flips: f.Flag("flips")}
	if limit := f.World.Limits.PlaceCells; place.Width > limit/place.Height {
		f.Check(f.World.LimitError(at, "place-cells", limit, fmt.Sprintf("a sheet of %d by %d has too many cells", place.Width, place.Height)))
	}
	if f.Failed() {
		return nil
	}
	if sheet.only != nil {
		place.Free, sheet.only = inReadingOrder(sheet.only), nil
	}
	return &placeShape{Placer: wire.NewPlacer(place), sheet: sheet}
}

func (s *placeShape) squares() int { return len(s.Cells(wire.Placement{})) }

// inReadingOrder also drops repeats, so that a draw depends only on which cells are free.
func inReadingOrder(cells []cell) []wire.Cell {
	sorted := make([]wire.Cell, len(cells))
	for i, c := range cells {
		sorted[i] = wire.Cell{X: c.x, Y: c.y}
	}
	slices.SortFunc(sorted, func(a, b wire.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(sorted)
}

// readPiece returns rows of # and . that are equally long, with no empty rim.
func readPiece(f form.Form) []string {
	if f.Get("piece").Type() != lua.LTTable {
		f.Wrong("piece", `a list of rows, such as { "##", "#." }`)
		return nil
	}
	var rows []string
	squares, left, right := 0, maxPieceSide, 0
	for i, item := range f.List("piece") {
		row, isText := item.(lua.LString)
		if i >= maxPieceSide || len(row) > maxPieceSide {
			f.Fail("has a piece that is more than %d cells wide or high", maxPieceSide)
			return nil
		}
		if !isText || strings.Trim(string(row), "#. ") != "" {
			f.Fail(`needs piece[%d] to be a row with # for each square and . elsewhere, such as "#.#", not %s`, i+1, f.World.Describe(item))
			return nil
		}
		rows = append(rows, strings.ReplaceAll(string(row), " ", "."))
		if count := strings.Count(rows[i], "#"); count > 0 {
			squares, left, right = squares+count, min(left, strings.Index(rows[i], "#")), max(right, strings.LastIndex(rows[i], "#")+1)
		}
	}
	if squares == 0 || squares > maxPieceSquares {
		f.Fail("needs piece to have from 1 to %d squares, each a #, not %d", maxPieceSquares, squares)
		return nil
	}
	for !strings.Contains(rows[0], "#") {
		rows = rows[1:]
	}
	for !strings.Contains(rows[len(rows)-1], "#") {
		rows = rows[:len(rows)-1]
	}
	for i, row := range rows {
		rows[i] = (row + strings.Repeat(".", right))[left:right]
	}
	return rows
}

// placement reads an answer, in which turn and flip may be left out.
func (s *placeShape) placement(answer any) (at wire.Placement, err error) {
	object, err := CheckObject(answer, `{"x":1,"y":1,"turn":0,"flip":false}`, "x", "y", "turn", "flip")
	if err != nil {
		return at, err
	}
	corner, err := s.sheet.cellAt(object["x"], object["y"])
	turn, isNumber := object["turn"].(float64)
	flip, isFlag := object["flip"].(bool)
	switch {
	case err != nil:
	case !isNumber && object["turn"] != nil || !slices.Contains([]float64{0, 90, 180, 270}, turn):
		err = errors.New("turn must be 0, 90, 180 or 270")
	case !isFlag && object["flip"] != nil:
		err = errors.New("flip must be true or false")
	case turn != 0 && !s.Turns:
		err = errors.New("this piece cannot be turned")
	case flip && !s.Flips:
		err = errors.New("this piece cannot be flipped")
	}
	return wire.Placement{X: corner.x, Y: corner.y, Turn: int(turn), Flip: flip}, err
}

func (s *placeShape) Decode(answer any) (lua.LValue, error) {
	at, err := s.placement(answer)
	if err != nil {
		return nil, err
	}
	for _, c := range s.Cells(at) {
		switch {
		case c.X > s.Width || c.Y > s.Height:
			return nil, errors.New("the piece reaches over the edge")
		case s.Blocks(c):
			return nil, fmt.Errorf("the piece covers column %d, row %d, which is not free", c.X, c.Y)
		}
	}
	return s.valueOf(at), nil
}

func (s *placeShape) valueOf(at wire.Placement) lua.LValue {
	covered := s.Cells(at)
	cells := vm.NewTable(len(covered), 0)
	for _, c := range covered {
		cells.Append(cell{c.X, c.Y}.toLua())
	}
	t := vm.NewTable(0, 5)
	vm.SetField(t, "x", lua.LNumber(at.X))
	vm.SetField(t, "y", lua.LNumber(at.Y))
	vm.SetField(t, "turn", lua.LNumber(at.Turn))
	vm.SetField(t, "flip", lua.LBool(at.Flip))
	vm.SetField(t, "cells", cells)
	return t
}

func (s *placeShape) Encode(value lua.LValue) any {
	t, ok := value.(*lua.LTable)
	if !ok {
		return nil
	}
	object := placementToWire(wire.Placement{})
	for key := range object {
		if given := t.RawGetString(key); given != lua.LNil {
			object[key] = scalarToWire(given)
		}
	}
	return object
}

func placementToWire(at wire.Placement) map[string]any {
	return map[string]any{"x": float64(at.X), "y": float64(at.Y), "turn": float64(at.Turn), "flip": at.Flip}
}

func (s *placeShape) Draw(random *vm.Random) any { return placementToWire(s.Placer.Draw(random.IntN)) }

func (s *placeShape) Each(yield func(any) bool) bool {
	for at := range s.Placements() {
		if !yield(placementToWire(at)) {
			return false
		}
	}
	return true
}

func (s *placeShape) Outline() Outline {
	all := slices.Collect(s.Placements())
	return Outline{
		Count: len(all), Sheet: s.Place,
		Option: func(n int) Option { return Option{Covers: s.Cells(all[n])} },
		Answer: func(n int, _ any) any { return placementToWire(all[n]) },
	}
}

func (s *placeShape) Reveals(any) bool { return false }

func (s *placeShape) Size() Size {
	if !s.fitsAnywhere {
		return Size{Answers: None}
	}
	return Size{Answers: Finite, Choices: len(s.Free), Derived: true}
}

func (s *placeShape) VisitValues(func(...lua.LValue)) {}

func (s *placeShape) Write(w *view.Writer) {
	w.Key("place").Object().Key("width").Int(s.Width).Key("height").Int(s.Height).Key("piece").List()
	for _, row := range s.Piece {
		w.String(row)
	}
	w.End()
	if s.Free != nil {
		w.Key("free").List()
		for _, c := range s.Free {
			w.Object().Key("x").Int(c.X).Key("y").Int(c.Y).End()
		}
		w.End()
	}
	if s.Turns {
		w.Key("turns").Bool(true)
	}
	if s.Flips {
		w.Key("flips").Bool(true)
	}
	w.End()
}

func (s *placeShape) Digest(d view.Digest) view.Digest {
	d = d.String("place").Int(s.Width).Int(s.Height).String(strings.Join(s.Piece, "/")).Flag(s.Turns).Flag(s.Flips).Flag(s.Free != nil)
	for _, c := range s.Free {
		d = d.Int(c.X).Int(c.Y)
	}
	return d
}
