package draw

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/scripts/layout"
)

// CursorRow is in the line of a table that has the cursor. No text can imitate it.
var CursorRow = Accent.Bold(true).Render("›")

// maxRows bounds what is drawn of a very tall grid, and longestCellText of a cell.
const maxRows, longestCellText = 100, 12

// look is what a cell holds, and its own colour if it has one.
type look struct {
	ink
	ground ansi.IndexedColor
}

// cellGrid is a grid with all that is to be marked on it.
type cellGrid struct {
	client.Grid
	Axes
	style      string
	lookAt     func(client.Cell) look
	cursor     client.Cell
	last, held []client.Cell
	offered    map[client.Cell]bool
	glows      map[client.Cell]ansi.IndexedColor
	// piece and barred are a Pointer's.
	piece  []client.Cell
	barred func(client.Cell) bool
}

func (s scope) look(w widget, value any) look {
	if p := layout.PieceFor(w, value); p != nil {
		stone := s.stoneOf(s.text(p, "color"))
		return look{ink: ink{cmp.Or(Safe(p.String("text")), stone.text, Clip(Safe(p.String("label")), 2), Clip(Read(value), 6)), cmp.Or(stone.color, black)}}
	}
	if !layout.IsFilled(value) {
		return look{}
	}
	if name := w.String("face"); name != "" {
		return s.facedLook(name, value)
	}
	s.Scope = s.With("cell", value)
	face := w.Table("face")
	stone, ground := s.stoneOf(s.text(face, "stone")), s.stoneOf(s.text(face, "color"))
	text, color := cmp.Or(s.text(face, "text"), s.text(face, "label")), black
	if text == "" && (face.Has("image") || stone.text+ground.text == "") {
		text = CardName(value)
	}
	if ground.text != "" {
		color = inkOn(ground.color)
	}
	return look{ink{Clip(ground.text+text+stone.text, longestCellText), cmp.Or(stone.color, color)}, ground.color}
}

// facedLook leaves all of a face's texts at the foot of the table, if a cell has no room for them.
func (s scope) facedLook(face string, value any) look {
	words := s.word(face, value)
	name, ground, color := cmp.Or(words.name, CardName(value)), s.stoneOf(words.color), black
	if ground.text != "" {
		color = inkOn(ground.color)
	}
	text := Clip(name, longestCellText)
	if text != name {
		words.details = Join(" ", name, words.details)
	}
	s.footnote(text, words.details)
	return look{ink{text, color}, ground.color}
}

func (s scope) grid(w widget, value any) string {
	rows := layout.AsList(value)
	if len(rows) == 0 {
		return ""
	}
	b := cellGrid{Grid: client.Grid{Height: len(rows)}, style: w.String("style"), glows: map[client.Cell]ansi.IndexedColor{}}
	for _, row := range rows {
		b.Width = max(b.Width, len(layout.AsList(row)))
	}
	b.Axes = s.axes(w, b.Width, b.Height)
	b.lookAt = func(c client.Cell) look {
		if row := layout.AsList(rows[c.Y-1]); c.X <= len(row) {
			return s.look(w, row[c.X-1])
		}
		return look{}
	}
	b.last = b.cells(s.value(w, "last"))
	var notes []string
	for _, mark := range w.Tables("marks") {
		for _, c := range b.cells(s.value(mark, "path")) {
			b.glows[c] = s.stoneOf(s.text(mark, "color")).color
			if s.text(mark, "label") != "" {
				notes = append(notes, Warning.Render(b.Name(c)+": "+s.text(mark, "label")))
			}
		}
	}
	// Each seat may have a sheet of the same size, and a piece is laid on the player's own.
	ownSheet := s.Pointer.Piece == nil || s.Seat == s.Scene.Me
	if s.takes(w) && ownSheet && b.point(s.Pointer) {
		s.HasCell, s.Axes = true, b.Axes
	}
	picture, whole := b.draw(s.width, maxRows)
	s.Cramped = s.Cramped || !whole
	return Stack(picture, flow(notes, "  ", s.width))
}

// point marks what is being chosen, and says whether that is a cell of this board.
func (b *cellGrid) point(p Pointer) bool {
	b.held = b.cells(p.Held)
	if p.Grid != nil && p.Grid.Width == b.Width && p.Grid.Height == b.Height {
		b.Only, b.cursor, b.piece, b.barred = p.Grid.Only, p.Cell, p.Piece, p.Barred
		return true
	}
	for _, choice := range p.Offered {
		b.Only = append(b.Only, b.cells(choice.Key)...)
	}
	for i, choice := range p.Choices {
		if cells := b.cells(choice.Key); cells != nil && i == 0 {
			b.cursor = cells[0]
		} else {
			b.held = append(b.held, cells...)
		}
	}
	return len(b.Only) > 0
}

// EmptyGrid draws a pointer's grid, which no widget shows, within a size.
func EmptyGrid(p Pointer, width, height int) string {
	b := cellGrid{Grid: *p.Grid, lookAt: func(client.Cell) look { return look{} }}
	b.point(p)
	picture, _ := b.draw(width, max(1, height-1))
	return picture
}

// Window is the part, from first up to end, of count things from 0 that shows at
// most so many around one.
func Window(count, most, around int) (first, end int) {
	most = max(1, most)
	first = max(0, min(around-most/2, count-most))
	return first, min(count, first+most)
}

// seen turns a place on the screen into a cell, and a cell into its place.
func (b cellGrid) seen(x, y int) client.Cell {
	if b.Flipped {
		return client.Cell{X: b.Width + 1 - x, Y: b.Height + 1 - y}
	}
	return client.Cell{X: x, Y: y}
}

func (b cellGrid) draw(width, rows int) (picture string, allColumns bool) {
	b.offered = map[client.Cell]bool{}
	for _, c := range b.Only {
		b.offered[c] = true
	}
	focus := cmp.Or(append([]client.Cell{b.cursor}, b.last...)...)
	focus = b.seen(focus.X, focus.Y)
	top, bottom := Window(b.Height, rows, focus.Y-1)
	left, right := Window(b.Width, width, focus.X-1)
	cellWidth, margin := 1, ansi.StringWidth(b.row(b.Height))
	for y := top + 1; y <= bottom; y++ {
		margin = max(margin, ansi.StringWidth(b.row(b.seen(1, y).Y)))
		for x := left + 1; x <= right; x++ {
			c := b.seen(x, y)
			cellWidth = max(cellWidth, ansi.StringWidth(b.cell(c).text), ansi.StringWidth(b.column(c.X)))
		}
	}
	left, right = Window(b.Width, (width-margin-2)/(cellWidth+1), focus.X-1)

	heading := strings.Repeat(" ", margin+1)
	for x := left + 1; x <= right; x++ {
		heading += " " + Fit(b.column(b.seen(x, 1).X), cellWidth)
	}
	lines := []string{Muted.Render(heading)}
	for y := top + 1; y <= bottom; y++ {
		var line strings.Builder
		row := b.seen(1, y).Y
		line.WriteString(Muted.Render(lipgloss.PlaceHorizontal(margin, lipgloss.Right, b.row(row))))
		if row == b.cursor.Y {
			line.WriteString(CursorRow)
		} else {
			line.WriteString(" ")
		}
		for x := left + 1; x <= right; x++ {
			c := b.seen(x, y)
			ground := b.ground(c)
			line.WriteString(b.gapBefore(x, y).on(ground, 1) + b.cell(c).on(ground, cellWidth))
		}
		lines = append(lines, line.String()+b.gapBefore(right+1, y).on(wood, 1))
	}
	return Stack(lines...), right-left == b.Width
}

func (b cellGrid) ground(c client.Cell) ansi.IndexedColor {
	if slices.Contains(b.piece, c) && b.barred(c) {
		return red
	}
	if slices.Contains(b.piece, c) {
		return blue
	}
	plain := wood
	if b.style == "checks" && (c.X+c.Y)%2 == 1 {
		plain = darkWood
	}
	return cmp.Or(b.glows[c], b.lookAt(c).ground, plain)
}

func (b cellGrid) cell(c client.Cell) ink {
	switch held := b.lookAt(c).ink; {
	case slices.Contains(b.piece, c) && b.barred(c):
		return ink{"X", white}
	case slices.Contains(b.piece, c):
		return ink{"#", white}
	case held.text == "" && b.barred != nil && b.barred(c):
		return ink{"/", brown}
	case held.text != "" && b.glows[c] != 0:
		return ink{held.text, inkOn(b.glows[c])}
	case held.text != "":
		return held
	case b.offered[c]:
		return ink{"+", green}
	}
	return ink{"·", brown}
}

// gapBefore holds the brackets of the cursor, of what is in hand and of the last move,
// and the mark of a piece that may be chosen.
func (b cellGrid) gapBefore(x, y int) ink {
	here, before := b.seen(x, y), b.seen(x-1, y)
	switch {
	case b.piece != nil: // it shows itself
	case b.cursor == here:
		return ink{"[", blue}
	case b.cursor == before:
		return ink{"]", blue}
	case b.offered[here] && b.cell(here).text != "+":
		return ink{"+", green}
	case slices.Contains(b.held, here):
		return ink{"<", blue}
	case slices.Contains(b.held, before):
		return ink{">", blue}
	case slices.Contains(b.last, here):
		return ink{"(", red}
	case slices.Contains(b.last, before):
		return ink{")", red}
	}
	return ink{" ", black}
}
