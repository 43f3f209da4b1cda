package definition

import (
	"encoding/json"

	"github.com/moonhall/moonhall/scripts/view"
)

// readLayout checks a game's layout, and returns it as clients get it.
func (d *Definition) readLayout(rules *Rules) (json.RawMessage, error) {
	forms := d.lua.Forms()
	// Copying comes first: it refuses cycles, and bounds the depth and the size.
	copied, err := forms.Publisher.Copy("layout", d.Layout, d.At)
	if err != nil {
		return nil, err
	}
	// Stored rules passed the check of their day, and their games must still open.
	if rules.stored {
		return view.JSON(copied), nil
	}
	return view.JSON(copied), forms.CheckLayout(d.Layout, rules.program, d.At)
}
