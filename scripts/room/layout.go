package room

import (
	"encoding/json"
	"fmt"

	lua "github.com/yuin/gopher-lua"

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
	return view.JSON(copied), c.forms.CheckLayout(value, c.rules.program, at)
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
