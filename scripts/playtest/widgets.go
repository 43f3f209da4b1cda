package playtest

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
	"github.com/moonhall/moonhall/scripts/vm"
)

// Widget is one of a layout's.
type Widget struct {
	Type string
	// Position is zero if nothing in the source is like it.
	vm.Position
}

// Widgets finds where each widget of a layout is written. They are keyed as the
// page marks them, by paths such as "widgets.2.each.1".
func Widgets(rules *game.Rules) map[string]Widget {
	found := map[string]Widget{}
	var walk func(part lua.LValue, path string)
	walk = func(part lua.LValue, path string) {
		table, isTable := part.(*lua.LTable)
		if !isTable {
			return
		}
		if name, isWidget := table.RawGetString("type").(lua.LString); isWidget {
			found[path] = Widget{string(name), rules.Program().Locate(table, "")}
		}
		table.ForEach(func(key, inner lua.LValue) { walk(inner, strings.TrimPrefix(path+"."+key.String(), ".")) })
	}
	walk(literal.FromJSON(rules.Info.Layout), "")
	return found
}
