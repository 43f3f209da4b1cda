package game

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// maxSeconds keeps deadlines far from overflow. It is about 30 years.
const maxSeconds = 1e9

// describe names a Lua value in an error.
func (g *Game) describe(value lua.LValue) string {
	if text, ok := textOf(value); ok {
		return fmt.Sprintf("the text %.40q", finishedText(text.marked))
	}
	switch v := value.(type) {
	case lua.LString:
		return fmt.Sprintf("the string %.40q", string(v))
	case lua.LNumber:
		return "the number " + vm.FormatNumber(float64(v))
	case *lua.LTable:
		if g.seatOf(v) != nil {
			return "a player"
		}
		if len(vm.List(v)) > 0 {
			return "a list"
		}
	case lua.LBool, *lua.LNilType:
		return v.String()
	}
	return "a " + value.Type().String()
}

// plainList returns the items of a table that has the keys 1 to n.
// They are the table's own, and change with it.
func (g *Game) plainList(what string, value lua.LValue) ([]lua.LValue, error) {
	t, ok := value.(*lua.LTable)
	if !ok || g.seatOf(t) != nil {
		return nil, fmt.Errorf("%s must be a list, in { }, not %s", what, g.describe(value))
	}
	list := vm.List(t)
	if gap := slices.Index(list, lua.LNil); gap >= 0 {
		return nil, fmt.Errorf("%s must be a list with no gaps, but item %d is nil", what, gap+1)
	}
	for key := range vm.Fields(t) {
		// A list may carry named fields, as those of utility libraries do.
		if len(list) == 0 || key.Type() != lua.LTString {
			return nil, fmt.Errorf("%s must be a list from 1 to n, but has %s as a key", what, g.describe(key))
		}
	}
	return list, nil
}

func (g *Game) millis(what string, value lua.LValue) (int64, error) {
	seconds, ok := value.(lua.LNumber)
	if !ok || !(seconds >= 0 && seconds <= maxSeconds) {
		return 0, fmt.Errorf("%s must be a number of seconds, 0 or more, not %s", what, g.describe(value))
	}
	return int64(math.Round(float64(seconds) * 1000)), nil
}

func (g *Game) checkName(L *lua.LState, index int, what string) string {
	name, ok := L.Get(index).(lua.LString)
	if !ok || name == "" {
		L.RaiseError("%s needs a name first, not %s", what, g.describe(L.Get(index)))
	}
	return string(name)
}
