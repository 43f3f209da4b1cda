package vm

import (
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
// table of the rules must call it first.
func (s *Sandbox) Touch(t *lua.LTable) {
	if s.checkpoint != nil {
		s.checkpoint.saveTable(t)
	}
	word, mask := s.changed.bit(t)
	*word |= mask
	if s.written != nil {
		s.written.add(t)
	}
}

// writeLog lists the tables that have been written to, some more than once.
type writeLog struct {
	tables []*lua.LTable
	limit  int
	// overrun says that tables is not all of them.
	overrun bool
}

func (l *writeLog) add(t *lua.LTable) {
	if n := len(l.tables); n >= l.limit {
		l.overrun = true
	} else if n == 0 || l.tables[n-1] != t {
		l.tables = append(l.tables, t)
	}
}

// Written lists the tables that have changed since ForgetChanges, unless that is
// unknown. From now on, it is known for as many as limit.
func (s *Sandbox) Written(limit int) (tables []*lua.LTable, known bool) {
	if s.written == nil {
		s.written = &writeLog{overrun: true}
	}
	s.written.limit = max(s.written.limit, limit)
	return s.written.tables, !s.written.overrun
}

// Untouched says that a table is surely as it was at ForgetChanges. A false
// answer may be wrong, differently in each run, so it may only cost time.
func (s *Sandbox) Untouched(t *lua.LTable) bool {
	word, mask := s.changed.bit(t)
	return *word&mask == 0
}

// ForgetChanges makes every table Untouched.
func (s *Sandbox) ForgetChanges() {
	s.changed = changeSet{}
	if s.written != nil {
		clear(s.written.tables)
		s.written.tables, s.written.overrun = s.written.tables[:0], false
	}
}
