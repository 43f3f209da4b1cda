package draw

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire/lang"
)

// widget has the keys of every type of widget in docs/layout.md.
type widget struct {
	Type, When, Label, Style, Size string
	Path                           paths

	Text, Detail, Icon string
	EndsAt             string `json:"ends_at"`
	Widgets            []widget
	Panel              bool

	Pieces      []piece
	Last, Backs string
	Face        map[string]string
	Slots       int
	Columns     columns
	Asks        []string

	Flip        string
	Coordinates bool
	Names       *struct{ Columns, Rows []any }
	Marks       []struct{ Path, Color, Label string }

	Items []any
	Mark  string

	Arrange, Turn, Out  string
	Each, Front, Center []widget
}

type piece struct {
	Value              any
	Label, Color, Text string
}

// UnmarshalJSON also reads a bare colour, which is how seats name their pieces.
func (p *piece) UnmarshalJSON(raw []byte) error {
	if raw[0] == '"' {
		return json.Unmarshal(raw, &p.Color)
	}
	type plain piece
	return json.Unmarshal(raw, (*plain)(p))
}

func parseLayout(raw json.RawMessage) []widget {
	var layout struct{ Widgets []widget }
	// The server has checked it. An empty table comes as a list, and is skipped.
	_ = json.Unmarshal(raw, &layout)
	return layout.Widgets
}

// HasLayout says whether a room's game says how it is to be drawn.
func HasLayout(room *client.Room) bool { return room != nil && len(parseLayout(room.Layout)) > 0 }

// everyWidget lists some widgets and all within them.
func everyWidget(widgets []widget) (all []widget) {
	for _, w := range widgets {
		all = append(append(all, w), everyWidget(slices.Concat(w.Widgets, w.Each, w.Front, w.Center))...)
	}
	return all
}

// pointedName is the longest name in the layout's asks that fits the Pointer.
func (c *canvas) pointedName() string {
	for keys := c.Pointer.Keys; len(keys) > 0; keys = keys[:len(keys)-1] {
		name := c.Pointer.Ask + "." + strings.Join(keys, ".")
		if slices.ContainsFunc(c.widgets, func(w widget) bool { return slices.Contains(w.Asks, name) }) {
			return name
		}
	}
	return c.Pointer.Ask
}

// takes says whether a widget that answers any ask by default answers the Pointer's.
func (c *canvas) takes(w widget) bool {
	return w.Asks == nil || slices.Contains(w.Asks, c.pointedName())
}

func hasSeats(widgets []widget) bool {
	return slices.ContainsFunc(widgets, func(w widget) bool { return w.Type == "seats" || hasSeats(w.Widgets) })
}

// scope is where in a layout a widget stands.
type scope struct {
	*canvas
	width                int
	seat                 int // $seat; 0 for none
	card, cell, row, key any
	// inline is set where a widget should take one line, as in a seat's row.
	inline bool
}

func seatValue(seat int) any {
	if seat == 0 {
		return nil
	}
	return float64(seat)
}

// table keeps a missing table from becoming a value that is not nil.
func table(object map[string]any) any {
	if object == nil {
		return nil
	}
	return object
}

func (s scope) root(name string) any {
	switch name {
	case "public":
		return table(s.Public())
	case "options":
		return table(s.Room.Options)
	case "result":
		return table(s.Result)
	case "private":
		return table(s.Private(s.seat))
	case "mine":
		return table(s.Private(s.Me))
	case "card":
		return s.card
	case "cell":
		return s.cell
	case "row":
		return s.row
	case "key":
		return s.key
	case "$me":
		return seatValue(s.Me)
	case "$seat":
		return seatValue(s.seat)
	}
	return nil
}

func (s scope) at(path string) any {
	keys := strings.Split(path, ".")
	value := s.root(keys[0])
	for _, key := range keys[1:] {
		key = s.word(key)
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			index, _ := strconv.Atoi(key)
			if index < 1 || index > len(parent) {
				return nil
			}
			value = parent[index-1]
		default:
			return nil
		}
	}
	return value
}

func (s scope) word(word string) string {
	if word == "$me" || word == "$seat" {
		return Read(s.root(word))
	}
	return word
}

// items makes a list of a list, of one value, or of nil.
func items(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// text fills in a layout's text, safely.
func (s scope) text(template string) string {
	missing := false
	text := lang.Fill(say.Language(), template, func(name string) (string, bool) {
		path, asNames := strings.CutSuffix(name, ":name")
		value := s.at(path)
		if missing = missing || value == nil; asNames {
			return Names(s.Room, value), true
		}
		return Read(value), true
	})
	if missing {
		return ""
	}
	return Safe(text)
}

func (s scope) holds(condition string) bool {
	condition, negated := strings.CutPrefix(condition, "not ")
	path, word, compares := strings.Cut(condition, " is ")
	if !compares {
		return filled(s.at(path)) != negated
	}
	word = Safe(s.word(word))
	return slices.ContainsFunc(items(s.at(path)), func(item any) bool { return Read(item) == word }) != negated
}

func filled(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) > 0
	case map[string]any:
		return len(v) > 0
	}
	return value != nil && value != false && value != 0.0 && value != ""
}
