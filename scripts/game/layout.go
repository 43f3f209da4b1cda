package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
)

// readLayout checks a game's layout, and returns it as clients get it.
func (g *Game) readLayout(value lua.LValue, at vm.Position) (json.RawMessage, error) {
	// Copying comes first: it refuses cycles, and bounds the depth and the size.
	copied, err := g.copyValue("layout", value, at)
	if err != nil {
		return nil, err
	}
	// Stored rules passed the check of their day, and their games must still open.
	if g.rules.stored {
		return nodeJSON(copied), nil
	}
	if mistake, found := errors.AsType[*layout.Mistake](layout.Check(g.plainValue(value))); found {
		return nil, g.locate(&formError{mistake, tableAt(value, mistake.Table), mistake.Complaint}, value, at)
	}
	return nodeJSON(copied), nil
}

// plainValue gives a Lua value that has no cycle the form of decoded JSON.
func (g *Game) plainValue(value lua.LValue) any {
	switch v := value.(type) {
	case *lua.LNilType:
		return nil
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		return float64(v)
	case lua.LString:
		return string(v)
	case *lua.LTable:
		var list []any
		for _, item := range vm.List(v) {
			list = append(list, g.plainValue(item))
		}
		if list != nil {
			return list
		}
		object := map[string]any{}
		for key, item := range vm.Fields(v) {
			object[key.String()] = g.plainValue(item)
		}
		return object
	}
	return layout.Foreign(g.describe(value))
}

// tableAt follows keys and positions to a table, or else returns an empty one.
func tableAt(value lua.LValue, steps []any) *lua.LTable {
	table, isTable := value.(*lua.LTable)
	if !isTable {
		return noSettings
	}
	if len(steps) == 0 {
		return table
	}
	if position, isPosition := steps[0].(int); isPosition {
		return tableAt(table.RawGetInt(position), steps[1:])
	}
	return tableAt(table.RawGetString(steps[0].(string)), steps[1:])
}

// checkBoards fails a step that would give a board more items than a page can draw.
func (g *Game) checkBoards(at vm.Position) error {
	if len(g.rules.boards) == 0 {
		return nil
	}
	view := layout.View{Public: publishedTable{g.public}, Private: make([]any, len(g.seats))}
	for i, s := range g.seats {
		view.Private[i] = publishedTable{s.private}
	}
	for _, board := range g.rules.boards {
		for _, s := range g.seats {
			count := layout.Scope{View: &view, Me: s.number, Seat: s.number}.CountItems(board)
			if count > g.limits.BoardItems {
				return g.limitError(at, "board-items", g.limits.BoardItems,
					fmt.Sprintf("a board of the layout would have %d items; put what never changes into its image", count))
			}
		}
	}
	return nil
}

// publishedTable lets a layout's paths lead through a view with no copy. It is a layout.Container.
type publishedTable struct{ table *composite }

func (p publishedTable) Len() int { return len(p.table.values) }

func (p publishedTable) Member(key string) any {
	index, found := slices.BinarySearch(p.table.keys, key)
	if !p.table.object && key != "" && key[0] >= '0' && key[0] <= '9' { // Atoi's error would allocate
		position, _ := strconv.Atoi(key)
		index, found = position-1, position >= 1 && position <= p.Len()
	}
	if !found {
		return nil
	}
	switch member := p.table.values[index].(type) {
	case *composite:
		return publishedTable{member}
	case lua.LBool:
		return bool(member)
	case lua.LNumber:
		return float64(member)
	case lua.LString:
		return string(member)
	}
	return nil
}
