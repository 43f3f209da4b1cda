package draw

import (
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/scripts/layout"
)

// widget has the keys that scripts/layout/schema.go gives its type. The server has checked them.
type widget = layout.Table

// HasLayout says whether a room's game says how it is to be drawn.
func HasLayout(room *client.Room) bool {
	return room != nil && len(layout.Parse(room.Layout).Tables("widgets")) > 0
}

// pointedName is the longest name in the layout's asks that fits the Pointer.
func (c *canvas) pointedName() string {
	for keys := c.Pointer.Keys; len(keys) > 0; keys = keys[:len(keys)-1] {
		name := c.Pointer.Ask + "." + strings.Join(keys, ".")
		if slices.ContainsFunc(c.widgets, func(w widget) bool { return slices.Contains(w.Strings("asks"), name) }) {
			return name
		}
	}
	return c.Pointer.Ask
}

// takes says whether a widget that answers any ask by default answers the Pointer's.
func (c *canvas) takes(w widget) bool {
	return !w.Has("asks") || slices.Contains(w.Strings("asks"), c.pointedName())
}

func hasSeats(widgets []widget) bool {
	return slices.ContainsFunc(widgets, func(w widget) bool { return w.Type() == "seats" || hasSeats(w.Tables("widgets")) })
}

func isBoard(w widget) bool { return w.Type() == "board" }

// scope is where in a layout a widget stands.
type scope struct {
	*canvas
	layout.Scope
	width int
	// inline is set where a widget should take one line, as in a seat's row.
	inline bool
}

// scope returns that of the layout's own widgets.
func (c *canvas) scope(width int) scope {
	view := &layout.View{
		Public: orNil(c.Public()), Options: orNil(c.Room.Options), Result: orNil(c.Result),
		Names: seatNames(c.Room), Language: say.Language(),
	}
	for i := range c.Room.Seats {
		view.Private = append(view.Private, orNil(c.Private(i+1)))
	}
	return scope{canvas: c, Scope: layout.Scope{View: view, Me: c.Me, Seat: c.Me}, width: width}
}

// orNil keeps a missing table from becoming a value that is not nil.
func orNil(object map[string]any) any {
	if object == nil {
		return nil
	}
	return object
}

// value returns what the path under a key leads to.
func (s scope) value(holder layout.Table, key string) any { return s.At(holder.String(key)) }

// values is value, as a list.
func (s scope) values(holder layout.Table, key string) []any {
	return layout.AsList(s.value(holder, key))
}

// text fills in the text under a key, safely.
func (s scope) text(holder layout.Table, key string) string { return Safe(s.Text(holder.String(key))) }
