package playtest

import (
	"strconv"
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

// WidgetAt finds where a widget is written, by the path with which the page marks it,
// such as "widgets.2.each.1". It gives the zero Widget if the path leads to none.
func WidgetAt(rules *game.Rules, path string) Widget {
	part, _ := literal.FromJSON(rules.Info.Layout).(*lua.LTable)
	for key := range strings.SplitSeq(path, ".") {
		if part == nil {
			break
		}
		inner := part.RawGetString(key)
		if position, err := strconv.Atoi(key); err == nil && inner == lua.LNil {
			inner = part.RawGetInt(position)
		}
		part, _ = inner.(*lua.LTable)
	}
	if part == nil {
		return Widget{}
	}
	return Widget{lua.LVAsString(part.RawGetString("type")), rules.Program().Locate(part, "")}
}
