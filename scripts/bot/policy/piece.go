package policy

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/wire"
)

// sheet is what a piece is laid on.
type sheet struct {
	grid
	// free is by the grid's index, as is alike: that what lies there shares a word with the piece.
	free, alike           []bool
	freeInRow, freeInFile []int
}

// newSheet takes the piece as an earlier stage has shown it, or nil.
func (s *sight) newSheet(place *wire.Place, piece view.Node) *sheet {
	h := &sheet{grid: grid{width: place.Width, height: place.Height}, freeInRow: make([]int, place.Height+1), freeInFile: make([]int, place.Width+1)}
	if grids := s.gridsFor(place); len(grids) > 0 {
		h.grid = *grids[0]
	}
	size := h.stride() * (h.height + 2*reach)
	h.free, h.alike = make([]bool, size), make([]bool, size)
	for _, c := range place.Free {
		h.free[h.index(c)] = true
	}
	words := wordsIn(piece, nil)
	for y := 1; y <= h.height; y++ {
		for x := 1; x <= h.width; x++ {
			c := wire.Cell{X: x, Y: y}
			if place.Free == nil || h.free[h.index(c)] {
				h.free[h.index(c)] = true
				h.freeInRow[y]++
				h.freeInFile[x]++
			} else if h.table != nil {
				var room [8]string
				h.alike[h.index(c)] = slices.ContainsFunc(wordsIn(h.node(c), room[:0]), func(word string) bool { return slices.Contains(words, word) })
			}
		}
	}
	return h
}

// wordsIn lists a string, or those directly in a table.
func wordsIn(node view.Node, words []string) []string {
	switch node := node.(type) {
	case lua.LString:
		return append(words, string(node))
	case *view.Table:
		for i := range min(node.Len(), maxItems) {
			if _, value := node.At(i); value.Type() == lua.LTString {
				words = append(words, value.String())
			}
		}
	}
	return words
}

// describePiece notes what a piece would touch, and the gaps and lines that it would leave.
func (t *thinker) describePiece(context name, h *sheet, covers []wire.Cell) {
	h.lay(covers, -1)
	defer h.lay(covers, 1)
	const perSide = 0.4
	var open, alike, holes, lines, fullness float32
	sides := [4]int{1, -1, h.stride(), -h.stride()}
	for _, c := range covers {
		for _, side := range sides {
			switch next := h.index(c) + side; {
			case h.free[next]:
				open++
				if !h.free[next+1] && !h.free[next-1] && !h.free[next+sides[2]] && !h.free[next+sides[3]] {
					holes++
				}
			case h.alike[next]:
				alike++
			case h.marks != nil && h.marks[next] != empty:
				t.note(context.Int(int(h.marks[next])), perSide)
			}
		}
		lines += float32(max(0, 1-h.freeInRow[c.Y]) + max(0, 1-h.freeInFile[c.X]))
		fullness += 1/float32(1+h.freeInRow[c.Y]) + 1/float32(1+h.freeInFile[c.X])
	}
	for i, amount := range [...]float32{float32(len(covers)), open, alike, holes, lines, fullness} {
		t.note(context.Int(-1-i), perSide*amount)
	}
	t.note(context.Int(-10).Int(len(covers)).Int(int(open)), 1)
}

// lay takes cells with -1, and frees them with 1.
func (h *sheet) lay(cells []wire.Cell, change int) {
	for _, c := range cells {
		h.free[h.index(c)] = change > 0
		h.freeInRow[c.Y] += change
		h.freeInFile[c.X] += change
	}
}
