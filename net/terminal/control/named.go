package control

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// speller finds a cell by its name as that is typed.
type speller struct{ typed string }

// take adds a key to the name, or begins it anew. It returns false for a key
// that is no part of a name, which also ends the name.
func (s *speller) take(msg tea.Msg, axes draw.Axes) bool {
	text := strings.ToLower(strings.TrimSpace(TextOf(msg)))
	for _, name := range []string{s.typed + text, text} {
		if text != "" && axes.Begins(name) {
			s.typed = name
			return true
		}
	}
	if text == "" {
		s.typed = ""
		return false
	}
	s.typed += text
	return true
}

// nearest returns the index of the place that an arrow leads to, or from.
func nearest(places []client.Cell, from int, step client.Cell) int {
	best, least := from, 0
	for i, place := range places {
		dx, dy := place.X-places[from].X, place.Y-places[from].Y
		along, aside := dx*step.X+dy*step.Y, dx*step.Y+dy*step.X
		if cost := along*along + 4*aside*aside; along > 0 && (best == from || cost < least) {
			best, least = i, cost
		}
	}
	return best
}

// places returns the cell that each choice names, or nil unless all name one.
func (c *choices) places() []client.Cell {
	var places []client.Cell
	for _, choice := range c.offered {
		name, _ := choice.Key.(string)
		place, ok := c.axes.Find(name)
		if !ok {
			return nil
		}
		places = append(places, place)
	}
	return places
}

// Update moves about the grid, if the choices are its cells, and else along the list.
func (c *choices) Update(msg tea.Msg) Outcome {
	places := c.places()
	if places == nil {
		return c.List.Update(msg)
	}
	if KeyOf(msg) == "enter" && c.misspelt() {
		return Handled
	}
	if c.take(msg, c.axes) {
		if place, ok := c.axes.Find(c.typed); ok && slices.Contains(places, place) {
			c.Cursor = slices.Index(places, place)
		}
		return Handled
	}
	if step, isArrow := directions[KeyOf(msg)]; isArrow && c.Cursor < len(places) {
		c.Cursor = nearest(places, c.Cursor, c.axes.Turned(step))
		return Handled
	}
	if KeyOf(msg) == "space" {
		msg = tea.KeyPressMsg{Code: tea.KeyRight}
	}
	return c.List.Update(msg)
}

// misspelt says that what was typed is not where the cursor is, so Enter must not take that.
func (c *choices) misspelt() bool {
	name, _ := c.Value().(string)
	return c.typed != "" && !strings.EqualFold(name, c.typed)
}

func (c *choices) View(space Space) string {
	c.axes = space.Axes
	if !c.misspelt() {
		return c.List.View(space)
	}
	line := cursorOn("› "+draw.Safe(c.typed)+" ", space)
	if _, whole := c.axes.Find(c.typed); whole || !c.axes.Begins(c.typed) {
		line += draw.Bad.Render(" " + say.T("cannot be chosen"))
	}
	return line
}

func (c *choices) Keys() string {
	if c.places() != nil {
		return say.T("arrows, space or a name · enter chooses")
	}
	return c.List.Keys()
}
