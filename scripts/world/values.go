package world

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// described is a userdata's value that has its own words for errors.
type described interface{ Describe() string }

// Describe names a Lua value in an error.
func (w *World) Describe(value lua.LValue) string {
	switch v := value.(type) {
	case *lua.LUserData:
		if own, ok := v.Value.(described); ok {
			return own.Describe()
		}
	case lua.LString:
		return fmt.Sprintf("the string %.40q", string(v))
	case lua.LNumber:
		return "the number " + vm.FormatNumber(float64(v))
	case *lua.LTable:
		if w.Player(v) != nil {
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

// List returns the items of a table that has the keys 1 to n.
// They are the table's own, and change with it.
func (w *World) List(what string, value lua.LValue) ([]lua.LValue, error) {
	t, ok := value.(*lua.LTable)
	if !ok || w.Player(t) != nil {
		return nil, fmt.Errorf("%s must be a list, in { }, not %s", what, w.Describe(value))
	}
	list := vm.List(t)
	if gap := slices.Index(list, lua.LNil); gap >= 0 {
		return nil, fmt.Errorf("%s must be a list with no gaps, but item %d is nil", what, gap+1)
	}
	for key := range vm.Fields(t) {
		// A list may carry named fields, as those of utility libraries do.
		if len(list) == 0 || key.Type() != lua.LTString {
			return nil, fmt.Errorf("%s must be a list from 1 to n, but has %s as a key", what, w.Describe(key))
		}
	}
	return list, nil
}

// SeatList returns the seats of a list of players.
func (w *World) SeatList(what string, value lua.LValue) ([]int, error) {
	list, err := w.List(what, value)
	if err != nil {
		return nil, err
	}
	seats := make([]int, len(list))
	for i, item := range list {
		player := w.Player(item)
		if player == nil {
			return nil, fmt.Errorf("%s must be players, such as room.players[1], but item %d is %s", what, i+1, w.Describe(item))
		}
		seats[i] = player.Seat
	}
	return seats, nil
}

// SeatSet is SeatList as a set.
func (w *World) SeatSet(what string, value lua.LValue) (set Seats, err error) {
	seats, err := w.SeatList(what, value)
	for _, seat := range seats {
		set |= Only(seat)
	}
	return set, err
}

// PlayerList is the reverse of SeatList.
func (w *World) PlayerList(seats []int) *lua.LTable {
	list := vm.NewTable(len(seats), 0)
	for _, seat := range seats {
		list.Append(w.Players[seat-1].Table)
	}
	return list
}

// maxSeconds keeps deadlines far from overflow. It is about 30 years.
const maxSeconds = 1e9

// Millis reads a number of seconds.
func (w *World) Millis(what string, value lua.LValue) (int64, error) {
	seconds, ok := value.(lua.LNumber)
	if !ok || !(seconds >= 0 && seconds <= maxSeconds) {
		return 0, fmt.Errorf("%s must be a number of seconds, 0 or more, not %s", what, w.Describe(value))
	}
	return int64(math.Round(float64(seconds) * 1000)), nil
}

// CheckName returns the name that a method takes first.
func (w *World) CheckName(L *lua.LState, method string) string {
	name, ok := L.Get(2).(lua.LString)
	if !ok || name == "" {
		L.RaiseError("%s needs a name first, not %s", method, w.Describe(L.Get(2)))
	}
	return string(name)
}

// String reads a string, or a number as one.
func String(value lua.LValue) (string, bool) {
	if number, ok := value.(lua.LNumber); ok {
		return vm.FormatNumber(float64(number)), true
	}
	text, ok := value.(lua.LString)
	return string(text), ok
}
