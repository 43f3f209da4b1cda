package game

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// formError is a mistake in a table that the designer wrote. Its complaint names the key, if there is one.
type formError struct {
	error
	table     *lua.LTable
	complaint string
}

func (f form) checkOwn(err error, complaint string) {
	if err != nil {
		f.check(&formError{err, f.table, complaint})
	}
}

// adopt blames a key for a mistake in its value, which inner only stood in for.
func (f form) adopt(inner *lua.LTable, key string) {
	if mistake, ok := errors.AsType[*formError](*f.err); ok && mistake.table == inner {
		mistake.table, mistake.complaint = f.table, key
	}
}

// locate gives a mistake in the game's definition the line that it was written
// on, or else that of the whole, or else a fallback.
func (g *Game) locate(err error, whole lua.LValue, fallback vm.Position) error {
	if _, located := errors.AsType[*vm.Error](err); located || err == nil {
		return err
	}
	var own, outer vm.Position
	if mistake, ok := errors.AsType[*formError](err); ok {
		own = g.rules.program.Locate(mistake.table, mistake.complaint)
	}
	if t, ok := whole.(*lua.LTable); ok {
		outer = g.rules.program.Locate(t, "")
	}
	return g.sandbox.ErrorAt(cmp.Or(own, outer, fallback), "%v", err)
}
