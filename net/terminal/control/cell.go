package control

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

var directions = map[string]client.Cell{"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1}}

// cell is a cursor on a grid. It moves by the arrows, or to a name such as H8.
type cell struct {
	client.Grid
	at client.Cell
	// row is the digits typed since the last other key.
	row string
	// axes are as last drawn.
	axes draw.Axes
	speller
}

// newCell also takes a client.Cell as preset, so that the cursor can stay where it was.
func newCell(grid client.Grid, preset any) *cell {
	c := &cell{Grid: grid, at: client.Cell{X: (grid.Width + 1) / 2, Y: (grid.Height + 1) / 2}}
	if len(grid.Only) > 0 {
		c.at = grid.Only[0]
	}
	start, _ := preset.(client.Cell)
	if object, ok := preset.(map[string]any); ok {
		x, _ := object["x"].(float64)
		y, _ := object["y"].(float64)
		start = client.Cell{X: int(x), Y: int(y)}
	}
	if c.offers(start) {
		c.at = start
	}
	return c
}

func (c *cell) holds(at client.Cell) bool {
	return at.X >= 1 && at.X <= c.Width && at.Y >= 1 && at.Y <= c.Height
}

func (c *cell) offers(at client.Cell) bool {
	return c.holds(at) && (c.Only == nil || slices.Contains(c.Only, at))
}

func (c *cell) Update(msg tea.Msg) Outcome {
	key, text, to, typed := KeyOf(msg), strings.ToLower(TextOf(msg)), c.at, c.row
	if key == "enter" && c.misspelt() {
		return Handled
	}
	c.row = ""
	if c.axes.Named() && c.take(msg, c.axes) {
		if place, ok := c.axes.Find(c.typed); ok {
			c.at = place
		}
		return Handled
	}
	switch step, isArrow := directions[key]; {
	case isArrow:
		step = c.axes.Turned(step)
		to = client.Cell{X: to.X + step.X, Y: to.Y + step.Y}
	case key == "space" && len(c.Only) > 0:
		to = c.Only[(slices.Index(c.Only, c.at)+1)%len(c.Only)]
	case key == "enter" && c.offers(c.at):
		return Done
	case key == "enter":
	case len(text) == 1 && text >= "a" && text <= "z":
		to.X = int(text[0]-'a') + 1
	case len(text) == 1 && text >= "0" && text <= "9":
		to.Y, _ = strconv.Atoi(typed + text)
		if to.Y > c.Height {
			to.Y = int(text[0] - '0')
		}
		c.row = strconv.Itoa(to.Y)
	default:
		return Ignored
	}
	if c.holds(to) {
		c.at = to
	}
	return Handled
}

func (c *cell) misspelt() bool { return c.typed != "" && !strings.EqualFold(c.Summary(), c.typed) }

func (c *cell) View(space Space) string {
	c.axes = space.Axes
	line := cursorOn("› "+c.Summary()+" ", space)
	if c.misspelt() {
		line = cursorOn("› "+draw.Safe(c.typed)+" ", space)
	} else if !c.offers(c.at) {
		line += draw.Bad.Render(" " + say.T("cannot be chosen"))
	}
	if space.HasCell {
		return line
	}
	return draw.Stack(draw.EmptyGrid(c.Pointer(), space.Width, space.Height-1), line)
}

func (c *cell) Value() any { return c.at }

func (c *cell) Summary() string { return c.axes.Name(c.at) }

func (c *cell) Keys() string {
	if c.Only != nil {
		return say.T("arrows move · space next legal · enter chooses")
	}
	return say.T("arrows or a name like b2 · enter chooses")
}

func (c *cell) Pointer() draw.Pointer { return draw.Pointer{Grid: &c.Grid, Cell: c.at} }
