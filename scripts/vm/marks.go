package vm

import (
	lua "github.com/yuin/gopher-lua"
)

// Marks stands for a set of tables, of which a host can ask at once whether any may have changed.
type Marks uint64

// AllMarks stands for every table.
const AllMarks = ^Marks(0)

// MarkOf is the set of one table.
func MarkOf(t *lua.LTable) Marks {
	_, mask := new(changeSet).bit(t)
	return Marks(mask)
}

// Changed is false if all the tables of a set are Untouched.
func (s *Sandbox) Changed(marks Marks) bool {
	var all uint64
	for _, word := range s.changed {
		all |= word
	}
	return Marks(all)&marks != 0
}

// Watch must be called for a table before its changes are asked about.
func Watch(*lua.LTable) {}

// NamesOnly counts the fields of a table whose keys are all strings, and is 0 for any other.
func NamesOnly(t *lua.LTable) int {
	if len(mirrorOf(t).dict) > 0 || len(List(t)) > 0 {
		return 0
	}
	return len(mirrorOf(t).strdict)
}

// Address tells a table from all others that are alive.
func Address(t *lua.LTable) uintptr { return tableIdentity(t) }
