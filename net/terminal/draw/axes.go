package draw

import (
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/scripts/layout"
)

// Axes are how a grid names its cells, and which way up it is. The zero value
// names them as a spreadsheet does.
type Axes struct {
	Columns, Rows []string
	Flipped       bool
}

func (s scope) axes(w widget, width, height int) Axes {
	axes := Axes{Flipped: s.Holds(w.String("flip"))}
	names := w.Table("names")
	columns, rows := layout.AsList(names["columns"]), layout.AsList(names["rows"])
	if names == nil && !w.Flag("coordinates") {
		return axes
	}
	axes.Columns, axes.Rows = make([]string, width), make([]string, height)
	for i := range width {
		if names == nil {
			axes.Columns[i] = strings.ToLower(columnName(i + 1))
		} else if i < len(columns) {
			axes.Columns[i] = Read(columns[i])
		}
	}
	for i := range height {
		if names == nil {
			axes.Rows[i] = strconv.Itoa(height - i)
		} else if i < len(rows) {
			axes.Rows[i] = Read(rows[i])
		}
	}
	return axes
}

func columnName(x int) (name string) {
	for ; x > 0; x = (x - 1) / 26 {
		name = string(rune('A'+(x-1)%26)) + name
	}
	return name
}

// Named says whether the layout names the cells.
func (a Axes) Named() bool { return a.Columns != nil }

func (a Axes) column(x int) string {
	if x < 1 || x > len(a.Columns) {
		return columnName(x)
	}
	return a.Columns[x-1]
}

func (a Axes) row(y int) string {
	if y < 1 || y > len(a.Rows) {
		return strconv.Itoa(y)
	}
	return a.Rows[y-1]
}

// Name is a cell as a player says it, such as H8.
func (a Axes) Name(c client.Cell) string { return a.column(c.X) + a.row(c.Y) }

// Find returns the cell that the layout gives a name, in either case.
func (a Axes) Find(name string) (client.Cell, bool) {
	for x, column := range a.Columns {
		if rest, ok := strings.CutPrefix(strings.ToLower(name), strings.ToLower(column)); ok {
			if y := slices.IndexFunc(a.Rows, func(row string) bool { return strings.EqualFold(row, rest) }); y >= 0 {
				return client.Cell{X: x + 1, Y: y + 1}, true
			}
		}
	}
	return client.Cell{}, false
}

// Begins says whether the name of some cell begins with a text in lower case.
func (a Axes) Begins(text string) bool {
	return slices.ContainsFunc(a.Columns, func(column string) bool {
		return slices.ContainsFunc(a.Rows, func(row string) bool { return strings.HasPrefix(strings.ToLower(column+row), text) })
	})
}

// Turned is a step on the screen as one on the grid.
func (a Axes) Turned(step client.Cell) client.Cell {
	if a.Flipped {
		return client.Cell{X: -step.X, Y: -step.Y}
	}
	return step
}

// cells reads a cell or a list of them, each a name or { x, y }, and skips what is neither.
func (a Axes) cells(value any) (cells []client.Cell) {
	for _, item := range layout.AsList(value) {
		switch v := item.(type) {
		case client.Cell:
			cells = append(cells, v)
		case string:
			if c, ok := a.Find(v); ok && a.Name(c) == v {
				cells = append(cells, c)
			}
		case map[string]any:
			x, _ := v["x"].(float64)
			y, _ := v["y"].(float64)
			if v["to"] != nil {
				cells = append(cells, a.cells([]any{v["from"], v["to"]})...)
			} else if x >= 1 && y >= 1 {
				cells = append(cells, client.Cell{X: int(x), Y: int(y)})
			}
		}
	}
	return cells
}
