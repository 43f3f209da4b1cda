package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/net/client"
)

// A board has colours of its own, so that black and white are the same in a light
// terminal and a dark one.
const (
	wood, darkWood ansi.IndexedColor = 180, 137

	black, white, red, blue, green, brown ansi.IndexedColor = 16, 231, 124, 19, 22, 94
)

// Each stone has its own glyph, for a terminal with no colour.
var stones = map[string]ink{
	"black": {"●", black}, "white": {"○", white}, "red": {"◆", red}, "blue": {"■", blue},
	"green": {"▲", green}, "yellow": {"★", 226}, "purple": {"▼", 54},
}

// ink is text in a colour. Lip Gloss is too slow for each cell of a board.
type ink struct {
	text  string
	color ansi.IndexedColor
}

func (i ink) on(ground ansi.IndexedColor, width int) string {
	return ansi.Style{}.ForegroundColor(i.color).BackgroundColor(ground).Styled(Fit(i.text, width))
}

// CursorRow is in the line of a table that has the cursor. No text can imitate it.
var CursorRow = Accent.Bold(true).Render("›")

// maxRows bounds what is drawn of a very tall grid.
const maxRows = 100

func (p piece) ink() ink {
	stone := stones[p.Color]
	return ink{cmp.Or(Safe(p.Text), stone.text, Clip(Safe(p.Label), 2), Clip(Read(p.Value), 6)), cmp.Or(stone.color, black)}
}

// CellName is a cell as a player says it, such as H8.
func CellName(c client.Cell) string { return columnName(c.X) + strconv.Itoa(c.Y) }

func columnName(x int) (name string) {
	for ; x > 0; x = (x - 1) / 26 {
		name = string(rune('A'+(x-1)%26)) + name
	}
	return name
}

// board is a grid with all that is to be marked on it.
type board struct {
	client.Grid
	style        string
	pieceAt      func(client.Cell) (p piece, occupied bool)
	cursor, last client.Cell
	offered      map[client.Cell]bool
}

func (s scope) grid(w widget, value any) string {
	rows := items(value)
	if len(rows) == 0 {
		return ""
	}
	b := board{Grid: client.Grid{Width: len(items(rows[0])), Height: len(rows)}, style: w.Style}
	b.pieceAt = func(c client.Cell) (piece, bool) {
		row := items(rows[c.Y-1])
		if c.X > len(row) {
			return piece{}, false
		}
		cell := row[c.X-1]
		if index := slices.IndexFunc(w.Pieces, func(p piece) bool { return Read(p.Value) == Read(cell) }); index >= 0 {
			return w.Pieces[index], true
		}
		return piece{Value: cell}, filled(cell)
	}
	if w.Last != "" {
		x, _ := s.at(w.Last + ".x").(float64)
		y, _ := s.at(w.Last + ".y").(float64)
		b.last = client.Cell{X: int(x), Y: int(y)}
	}
	if p := s.Pointer; p.Grid != nil && p.Grid.Width == b.Width && p.Grid.Height == b.Height && (w.Asks == nil || slices.Contains(w.Asks, p.Ask)) {
		b.Grid, b.cursor, s.HasCell = *p.Grid, p.Cell, true
	}
	picture, whole := b.draw(s.width, maxRows)
	s.Cramped = s.Cramped || !whole
	return picture
}

// EmptyGrid draws a grid that no widget shows, within a size.
func EmptyGrid(grid client.Grid, cursor client.Cell, width, height int) string {
	empty := func(client.Cell) (piece, bool) { return piece{}, false }
	picture, _ := board{Grid: grid, cursor: cursor, pieceAt: empty}.draw(width, max(1, height-1))
	return picture
}

// Window is the part, from first up to end, of count things from 0 that shows at
// most so many around one.
func Window(count, most, around int) (first, end int) {
	most = max(1, most)
	first = max(0, min(around-most/2, count-most))
	return first, min(count, first+most)
}

func (b board) draw(width, rows int) (picture string, allColumns bool) {
	b.offered = map[client.Cell]bool{}
	for _, c := range b.Only {
		b.offered[c] = true
	}
	focus := cmp.Or(b.cursor, b.last)
	top, bottom := Window(b.Height, rows, focus.Y-1)
	left, right := Window(b.Width, width, focus.X-1)
	cellWidth, margin := len(columnName(right)), len(strconv.Itoa(b.Height))
	for y := top + 1; y <= bottom; y++ {
		for x := left + 1; x <= right; x++ {
			cellWidth = max(cellWidth, ansi.StringWidth(b.cell(x, y).text))
		}
	}
	left, right = Window(b.Width, (width-margin-2)/(cellWidth+1), focus.X-1)

	heading := strings.Repeat(" ", margin+1)
	for x := left + 1; x <= right; x++ {
		heading += " " + Fit(columnName(x), cellWidth)
	}
	lines := []string{Muted.Render(heading)}
	for y := top + 1; y <= bottom; y++ {
		var line strings.Builder
		if line.WriteString(Muted.Render(fmt.Sprintf("%*d", margin, y))); y == b.cursor.Y {
			line.WriteString(CursorRow)
		} else {
			line.WriteString(" ")
		}
		for x := left + 1; x <= right; x++ {
			line.WriteString(b.gapBefore(x, y).on(b.ground(x, y), 1) + b.cell(x, y).on(b.ground(x, y), cellWidth))
		}
		lines = append(lines, line.String()+b.gapBefore(right+1, y).on(wood, 1))
	}
	return Stack(lines...), right-left == b.Width
}

func (b board) ground(x, y int) ansi.IndexedColor {
	if b.style == "checks" && (x+y)%2 == 1 {
		return darkWood
	}
	return wood
}

func (b board) cell(x, y int) ink {
	c := client.Cell{X: x, Y: y}
	if p, occupied := b.pieceAt(c); occupied {
		return p.ink()
	}
	if b.offered[c] {
		return ink{"+", green}
	}
	return ink{"·", brown}
}

// gapBefore holds the brackets of the cursor, the parentheses of the last move, and
// the mark of a piece that may be chosen.
func (b board) gapBefore(x, y int) ink {
	here, before := client.Cell{X: x, Y: y}, client.Cell{X: x - 1, Y: y}
	switch {
	case b.cursor == here:
		return ink{"[", blue}
	case b.cursor == before:
		return ink{"]", blue}
	case b.last == here:
		return ink{"(", red}
	case b.last == before:
		return ink{")", red}
	case b.offered[here] && b.cell(x, y).text != "+":
		return ink{"+", green}
	}
	return ink{" ", black}
}
