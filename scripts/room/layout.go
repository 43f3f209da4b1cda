package room

import (
	"encoding/json"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// readLayout checks a game's layout, and returns it as clients get it.
func (c *core) readLayout(value lua.LValue, at vm.Position) (json.RawMessage, error) {
	// Copying comes first: it refuses cycles, and bounds the depth and the size.
	copied, err := c.publisher.Copy("layout", value, at)
	if err != nil {
		return nil, err
	}
	// Stored rules passed the check of their day, and their games must still open.
	if c.rules.stored {
		return view.JSON(copied), nil
	}
	if mistake, found := errors.AsType[*layout.Mistake](layout.Check(c.plainValue(value))); found {
		return nil, c.forms.Locate(&form.Mistake{Err: mistake, Table: tableAt(value, mistake.Table), Complaint: mistake.Complaint}, c.rules.program, value, at)
	}
	return view.JSON(copied), nil
}

// plainValue gives a Lua value that has no cycle the form of decoded JSON.
func (c *core) plainValue(value lua.LValue) any {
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
			list = append(list, c.plainValue(item))
		}
		if list != nil {
			return list
		}
		object := map[string]any{}
		for key, item := range vm.Fields(v) {
			object[key.String()] = c.plainValue(item)
		}
		return object
	}
	return layout.Foreign(c.world.Describe(value))
}

// tableAt follows keys and positions to a table, or else returns an empty one.
func tableAt(value lua.LValue, steps []any) *lua.LTable {
	table, isTable := value.(*lua.LTable)
	if !isTable {
		return form.NoSettings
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
func (c *core) checkBoards(at vm.Position) error {
	if len(c.rules.boards) == 0 {
		return nil
	}
	whole := layout.View{Public: c.public.Table, Private: make([]any, len(c.seats))}
	for i, s := range c.seats {
		whole.Private[i] = s.private.Table
	}
	for _, board := range c.rules.boards {
		for _, s := range c.seats {
			count := layout.Scope{View: &whole, Me: s.Seat, Seat: s.Seat}.CountItems(board)
			if count > c.world.Limits.BoardItems {
				return c.world.LimitError(at, "board-items", c.world.Limits.BoardItems,
					fmt.Sprintf("a board of the layout would have %d items; put what never changes into its image", count))
			}
		}
	}
	return nil
}
