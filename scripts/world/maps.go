package world

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// mapMarks tells which tables are sent as objects. Most carry the mark as their
// metatable, which costs nothing once they are garbage; those that have another
// metatable are listed.
type mapMarks struct {
	metatable *lua.LTable
	others    map[*lua.LTable]bool
}

// MarkMap has a table sent as an object, whatever its keys.
func (w *World) MarkMap(t *lua.LTable) *lua.LTable {
	if w.maps.metatable == nil {
		w.maps.metatable = vm.NewTable(0, 0)
	}
	w.Sandbox.Touch(t)
	if t.Metatable == lua.LNil {
		t.Metatable = w.maps.metatable
	} else if !w.IsMap(t) {
		w.Sandbox.HostChanges()
		if w.maps.others == nil {
			w.maps.others = map[*lua.LTable]bool{}
		}
		w.maps.others[t] = true
	}
	return t
}

// IsMap says whether MarkMap has had a table.
func (w *World) IsMap(t *lua.LTable) bool {
	metatable, ok := t.Metatable.(*lua.LTable)
	return ok && (metatable == w.maps.metatable || w.maps.others[t])
}

// VisitValues shows the Lua values that the world holds.
func (w *World) VisitValues(visit func(...lua.LValue)) {
	visit(w.Room)
	for _, player := range w.Players {
		visit(player.Table)
	}
	for t := range w.maps.others {
		visit(t)
	}
}
