package vm

import (
	lua "github.com/yuin/gopher-lua"
)

// changeSet is a Bloom filter of the watched tables that have been written to. It lets a
// host skip the rest without reading them, which would miss the cache for each.
type changeSet struct {
	all   Marks
	words [8]Marks
}

// Marks stands for a set of tables, of which a host can ask at once whether any may have changed.
type Marks uint64

// AllMarks stands for every table.
const AllMarks = ^Marks(0)

func hashOf(t *lua.LTable) uint64 { return uint64(Address(t)) * 0x9e3779b97f4a7c15 >> 55 }

// MarkOf is the set of one table.
func MarkOf(t *lua.LTable) Marks { return 1 << (hashOf(t) % 64) }

// watched is the index of keys of a table that is watched and needs none, so that the mark takes no room.
// It stays empty.
var watched = map[lua.LValue]int{}

// Watch has the changes to a table noted from now on. Most that a step writes to are garbage by
// its end, and would only fill the filter.
func Watch(t *lua.LTable) {
	if in := mirrorOf(t); in.k2i == nil {
		in.k2i = watched
	}
}

// Touch notes a change to a table's entries or metatable. A host that changes a
// table of the rules must call it first.
func (s *Sandbox) Touch(t *lua.LTable) {
	if s.checkpoint != nil {
		s.checkpoint.saveTable(t)
	}
	if mirrorOf(t).k2i != nil {
		s.noteChange(t)
	}
}

func (s *Sandbox) noteChange(t *lua.LTable) {
	s.changed.all |= MarkOf(t)
	s.changed.words[hashOf(t)/64] |= MarkOf(t)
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

// Written lists the watched tables that have changed since ForgetChanges, unless that is
// unknown. From now on, it is known for as many as limit.
func (s *Sandbox) Written(limit int) (tables []*lua.LTable, known bool) {
	if s.written == nil {
		s.written = &writeLog{overrun: true}
	}
	s.written.limit = max(s.written.limit, limit)
	return s.written.tables, !s.written.overrun
}

// Untouched says that a watched table is surely as it was at ForgetChanges. A false
// answer may be wrong, differently in each run, so it may only cost time.
func (s *Sandbox) Untouched(t *lua.LTable) bool {
	return s.changed.words[hashOf(t)/64]&MarkOf(t) == 0
}

// Changed is false if all the tables of a set are Untouched.
func (s *Sandbox) Changed(marks Marks) bool { return s.changed.all&marks != 0 }

// ForgetChanges makes every table Untouched.
func (s *Sandbox) ForgetChanges() {
	s.changed = changeSet{}
	if s.written != nil {
		clear(s.written.tables)
		s.written.tables, s.written.overrun = s.written.tables[:0], false
	}
}
