package form

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Mistake is one in a table that the designer wrote. Its complaint names the key, if there is one.
type Mistake struct {
	Err       error
	Table     *lua.LTable
	Complaint string
}

func (m *Mistake) Error() string { return m.Err.Error() }

// Locate gives a mistake in a game's definition the line that it was written
// on, or else that of the whole, or else a fallback.
func (r *Reader) Locate(err error, program *vm.Program, whole lua.LValue, fallback vm.Position) error {
	if _, located := errors.AsType[*vm.Error](err); located || err == nil {
		return err
	}
	var own, outer vm.Position
	if mistake, ok := errors.AsType[*Mistake](err); ok {
		own = program.Locate(mistake.Table, mistake.Complaint)
	}
	if t, ok := whole.(*lua.LTable); ok {
		outer = program.Locate(t, "")
	}
	return r.World.Sandbox.ErrorAt(cmp.Or(own, outer, fallback), "%v", err)
}
