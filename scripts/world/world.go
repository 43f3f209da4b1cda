// Package world holds what every part of a running game needs to make sense of a Lua
// value: the sandbox, the limits, and which tables are the room and its players. It
// knows nothing of steps, asks or views.
package world

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// World is the Lua of one game.
type World struct {
	Sandbox *vm.Sandbox
	Limits  Limits
	Dialect *Dialect
	Room    *lua.LTable
	// Players holds those of all seats, in order.
	Players []Player

	maps mapMarks
	// callback names the kind of callback that is running, if any.
	callback string
}

// Dialect is how a runtime reads the values that rules and players give it.
type Dialect struct {
	// MaxNumber bounds the numbers in a spec.
	MaxNumber float64
	// RoundsNumbers takes a player's number as the nearest that Lua holds.
	RoundsNumbers bool
	// SendsCutText lets a string go out that is not UTF-8.
	SendsCutText bool
	// NotInherited lists the keys that mean nothing when a spec has them from its metatable.
	NotInherited []string
	// SkipsFalseParts lets false stand for a part that is left out.
	SkipsFalseParts bool
	// MorePhrases are what a search for a text tries once the bots' own have failed.
	MorePhrases []string
	// LargeItems is the size from which a view's table is followed by its writes. It decides the digest.
	LargeItems int
}

// Player is a seat as the rules have it.
type Player struct {
	Seat  int
	Name  string
	Table *lua.LTable
	// Sent is the seat's number, which is sent in place of the table.
	Sent lua.LValue
}

// Player returns nil for any other value.
func (w *World) Player(value lua.LValue) *Player {
	t, ok := value.(*lua.LTable)
	if !ok || len(w.Players) == 0 || !vm.Identical(t.Metatable, w.Players[0].Table.Metatable) {
		return nil
	}
	for i := range w.Players {
		if w.Players[i].Table == t {
			return &w.Players[i]
		}
	}
	return nil
}

// SetLimits changes the limits, also within a step.
func (w *World) SetLimits(limits Limits) {
	w.Limits = limits
	if w.Sandbox != nil {
		w.Sandbox.SetLimits(limits.Limits)
	}
}

// Call runs rules that must not wait; what names them in the error if they do.
func (w *World) Call(what string, fn lua.LValue, args ...lua.LValue) (first, second lua.LValue, err error) {
	outer := w.callback
	w.callback = what
	results, err := w.Sandbox.Call(fn, args...)
	w.callback = outer
	return ValueAt(results, 0), ValueAt(results, 1), err
}

// Callback is the what of the innermost Call that is running, or "".
func (w *World) Callback() string { return w.callback }

// ValueAt is Lua's nil past the end.
func ValueAt(values []lua.LValue, index int) lua.LValue {
	if index < len(values) {
		return values[index]
	}
	return lua.LNil
}

// Must raises err, if there is one, in the Lua code that called.
func (w *World) Must(L *lua.LState, err error) {
	if err == nil {
		return
	}
	if placed(err) {
		w.Sandbox.Raise(L, err)
	}
	L.RaiseError("%s", err.Error())
}

// ErrorAt gives a line to a mistake that is found outside any call of the rules.
func (w *World) ErrorAt(at vm.Position, err error) error {
	if err == nil || placed(err) {
		return err
	}
	return w.Sandbox.ErrorAt(at, "%v", err)
}

func placed(err error) bool {
	_, ok := errors.AsType[*vm.Error](err)
	return ok || errors.Is(err, vm.ErrAborted)
}

// LimitError is the error for reaching a limit, by its flag's name.
func (w *World) LimitError(at vm.Position, limit string, value int, what string) *vm.Error {
	err := w.Sandbox.ErrorAt(at, "%s (the limit %s is %d)", what, limit, value)
	err.Limit = limit
	return err
}
