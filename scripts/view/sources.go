package view

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// rootSources lists the Lua tables that a small root was read from, its own first. Most steps
// leave most private views alone, and this finds that out without missing the cache for each.
type rootSources struct {
	tables [6]*lua.LTable
	count  int8
	// partial says that the root has other tables too.
	partial bool
}

func (s *rootSources) add(t *lua.LTable) {
	if int(s.count) == len(s.tables) {
		s.partial = true
		return
	}
	s.tables[s.count] = t
	s.count++
}

// untouched says that a root would surely be read as it was last time.
func (s *rootSources) untouched(root lua.LValue, sandbox *vm.Sandbox) bool {
	if t, ok := root.(*lua.LTable); !ok || s.partial || t != s.tables[0] {
		return false
	}
	for _, t := range s.tables[:s.count] {
		if !sandbox.Untouched(t) {
			return false
		}
	}
	return true
}
