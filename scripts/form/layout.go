package form

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
)

// CheckLayout returns the first mistake of a layout that has no cycle, at its place in a program.
func (r *Reader) CheckLayout(value lua.LValue, program *vm.Program, at vm.Position) error {
	mistake, found := errors.AsType[*layout.Mistake](layout.Check(r.plainValue(value)))
	if !found {
		return nil
	}
	return r.Locate(&Mistake{Err: mistake, Table: tableAt(value, mistake.Table), Complaint: mistake.Complaint}, program, value, at)
}

// plainValue gives a Lua value that has no cycle the form of decoded JSON.
func (r *Reader) plainValue(value lua.LValue) any {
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
			list = append(list, r.plainValue(item))
		}
		if list != nil {
			return list
		}
		object := map[string]any{}
		for key, item := range vm.Fields(v) {
			object[key.String()] = r.plainValue(item)
		}
		return object
	}
	return layout.Foreign(r.World.Describe(value))
}

// tableAt follows keys and positions to a table, or else returns an empty one.
func tableAt(value lua.LValue, steps []any) *lua.LTable {
	table, isTable := value.(*lua.LTable)
	if !isTable {
		return NoSettings
	}
	if len(steps) == 0 {
		return table
	}
	if position, isPosition := steps[0].(int); isPosition {
		return tableAt(table.RawGetInt(position), steps[1:])
	}
	return tableAt(table.RawGetString(steps[0].(string)), steps[1:])
}
