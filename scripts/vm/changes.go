package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// changeSet is a Bloom filter of the tables that have been written to. It lets a
// host skip the rest without reading them, which would miss the cache for each.
type changeSet [16]uint64

func (c *changeSet) bit(t *lua.LTable) (word *uint64, mask uint64) {
	hash := uint64(tableIdentity(t)) * 0x9e3779b97f4a7c15 >> 54
	return &c[hash/64], 1 << (hash % 64)
}

// Touch notes a change to a table's entries or metatable. A host that changes a
// table of the rules must call it.
func (s *Sandbox) Touch(t *lua.LTable) {
	word, mask := s.changed.bit(t)
	*word |= mask
}

// Untouched says that a table is surely as it was at ForgetChanges. A false
// answer may be wrong, differently in each run, so it may only cost time.
func (s *Sandbox) Untouched(t *lua.LTable) bool {
	word, mask := s.changed.bit(t)
	return *word&mask == 0
}

// ForgetChanges makes every table Untouched.
func (s *Sandbox) ForgetChanges() { s.changed = changeSet{} }

// touchField is for a field that the interpreter is about to set by itself, and
// may pass on to any table through __newindex.
func (s *Sandbox) touchField(object lua.LValue) {
	if t, ok := object.(*lua.LTable); ok {
		if s.Touch(t); isNil(t.Metatable) {
			return
		}
	}
	if handler := rawMetamethod(object, "__newindex"); !isNil(handler) && handler.Type() != lua.LTFunction {
		for i := range s.changed {
			s.changed[i] = math.MaxUint64
		}
	}
}
