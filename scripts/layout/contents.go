package layout

import (
	"slices"
	"strings"
)

// What widgets draw many of: cards, cells, rows and a board's items.

// repeater gives values to the roots that a widget has for its own keys.
type repeater struct {
	roots  []string
	scopes func(Scope, Table) []Scope
}

var (
	eachCard = repeater{[]string{"card"}, Scope.cards}
	eachCell = repeater{[]string{"cell"}, Scope.facedCells}
	eachDie  = repeater{nil, Scope.dice}
	eachRow  = repeater{[]string{"row", "key"}, Scope.rows}
)

func repeaterOf(widget Table) repeater {
	if k := widgetTypes[widget.Type()]; k != nil {
		return k.each
	}
	return repeater{}
}

// Each returns a scope for every card, cell or row that a widget draws.
func (s Scope) Each(widget Table) []Scope {
	if scopes := repeaterOf(widget).scopes; scopes != nil {
		return scopes(s, widget)
	}
	return nil
}

// Binds says whether the scopes that Each returns for a widget have the root of a path.
func Binds(widget Table, path string) bool {
	root, _, _ := strings.Cut(path, ".")
	return slices.Contains(repeaterOf(widget).roots, root)
}

func (s Scope) cards(widget Table) (cards []Scope) {
	for _, card := range AsList(s.At(widget.String("path"))) {
		cards = append(cards, s.With("card", card))
	}
	return cards
}

func (s Scope) dice(widget Table) (dice []Scope) {
	for _, die := range AsList(s.At(widget.String("path"))) {
		dice = append(dice, s.With("it", die))
	}
	return dice
}

// facedCells leaves out the cells that are empty, and those that a piece draws.
func (s Scope) facedCells(grid Table) (cells []Scope) {
	for _, row := range AsList(s.At(grid.String("path"))) {
		for _, cell := range AsList(row) {
			if IsFilled(cell) && PieceFor(grid, cell) == nil {
				cells = append(cells, s.With("cell", cell))
			}
		}
	}
	return cells
}

// PieceFor returns the one of a grid's pieces that draws a cell's value, or nil.
func PieceFor(grid Table, value any) Table {
	read := Read(value)
	for _, piece := range AsList(grid["pieces"]) {
		if Read(member(piece, "value")) == read {
			return AsTable(piece)
		}
	}
	return nil
}

func (s Scope) rows(widget Table) (rows []Scope) {
	value := s.At(widget.String("path"))
	switch keyed := AsTable(value); {
	case !widget.Has("path"):
		for i := range s.View.Private {
			s.Seat = i + 1
			rows = append(rows, s.With("key", float64(s.Seat)))
		}
	case keyed != nil:
		for _, key := range SortedKeys(keyed) {
			rows = append(rows, s.With("key", key).With("row", keyed[key]))
		}
	default:
		for i, row := range AsList(value) {
			rows = append(rows, s.With("key", float64(i+1)).With("row", row))
		}
	}
	return rows
}

// IsItem says whether a value has a place on a board.
func IsItem(value any) bool {
	_, isRegion := member(value, "d").(string)
	return isRegion || isNumber(member(value, "x")) || member(value, "shape") == "line" && length(member(value, "points")) > 0
}

// IsGuest says whether a value has no place of its own, and is at another item.
func IsGuest(value any) bool {
	_, isName := member(value, "at").(string)
	return (isName || isNumber(member(value, "at"))) && !IsItem(value)
}

// Placed divides a board's items into those that are drawn, and the guests of items that are not there.
func Placed(items []Table) (placed, strays []Table) {
	hosts := map[any]bool{}
	for _, item := range items {
		if id := item["id"]; !IsTable(id) && IsItem(map[string]any(item)) {
			hosts[id] = true
		}
	}
	for _, item := range items {
		switch isGuest := IsGuest(map[string]any(item)); {
		case isGuest && !hosts[item["at"]]:
			strays = append(strays, item)
		case isGuest || IsItem(map[string]any(item)):
			placed = append(placed, item)
		}
	}
	return placed, strays
}

// Items lists a board's own items, and then the tables that its paths give it.
func (s Scope) Items(board Table) []Table {
	items := board.Tables("items")
	for _, path := range board.Strings("path") {
		value := s.At(path)
		if keyed := AsTable(value); keyed != nil && !IsItem(value) && !IsGuest(value) {
			for _, key := range SortedKeys(keyed) {
				items = append(items, keyed.Table(key))
			}
			continue
		}
		for _, item := range AsList(value) {
			items = append(items, AsTable(item))
		}
	}
	return slices.DeleteFunc(items, func(item Table) bool { return item == nil })
}

// ItemSource is where a board gets its items, in a form that is quick to count at every step.
type ItemSource struct {
	fixed int
	paths []string
}

// ItemSources has one for each board among the Widgets of a layout.
func ItemSources(layout Table) (sources []ItemSource) {
	for _, w := range Widgets(layout) {
		if w.Type() == "board" {
			sources = append(sources, ItemSource{length(w["items"]), w.Strings("path")})
		}
	}
	return sources
}

// MarkedAsks names the asks for which a layout shows who has answered.
func MarkedAsks(layout Table) (names []string) {
	for _, w := range Widgets(layout) {
		if w.Type() == "seats" {
			names = append(names, w.Strings("answered")...)
		}
	}
	return names
}

// CountItems says how many items a board has, without looking at each.
func (s Scope) CountItems(source ItemSource) int {
	count := source.fixed
	for _, path := range source.paths {
		if value := s.At(path); IsItem(value) || IsGuest(value) {
			count++
		} else {
			count += length(value)
		}
	}
	return count
}
