package vm

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// maxSavedSlots bounds what a checkpoint keeps, in list items and fields.
const maxSavedSlots = 1 << 20

// checkpoint holds each table and upvalue as it was before its first change.
type checkpoint struct {
	tables   []savedTable
	upvalues []savedUpvalue
	slots    int
	// ignored has a bit for each that is new or already saved, by address, so that
	// garbage is not kept alive. page is the word in use, which the map lacks or has an old form of.
	ignored        map[uintptr]uint64
	page           uintptr
	word           uint64
	settled        uint64
	credit         int
	globalsAreSafe bool
	// lost says that something has changed which cannot be put back.
	lost bool
	// hostChanged says the same of something that is no value, so the values are still worth putting back.
	hostChanged bool
}

type savedTable struct {
	table *lua.LTable
	was   tableMirror
	// items goes back into the very array that it is a copy of, as a host may hold that.
	items []lua.LValue
	// unseen marks a change that the rules did not make and cannot see.
	unseen bool
}

type savedUpvalue struct {
	upvalue *lua.Upvalue
	was     lua.LValue
}

// Changes is what became of the rules' values in a Tentatively.
type Changes int

const (
	// Unchanged says that the Lua left all as it found it.
	Unchanged Changes = iota
	// PutBack says that it did not, and that its changes were taken back.
	PutBack
	// Kept says that not all could be, as it resumed an older coroutine, changed too much, or changed the host.
	Kept
)

// Tentatively runs work, which may Call Lua, and then puts back the tables and variables
// that were there before. It costs in proportion to those that were changed.
func (s *Sandbox) Tentatively(work func()) Changes {
	c := &checkpoint{settled: s.settled, credit: s.credit}
	s.checkpoint = c
	work()
	s.checkpoint = nil
	if c.lost {
		return Kept
	}
	changes := Unchanged
	if c.hostChanged {
		changes = Kept
	} else if slices.ContainsFunc(c.tables, savedTable.changed) || slices.ContainsFunc(c.upvalues, savedUpvalue.changed) {
		changes = PutBack
	}
	for _, saved := range slices.Backward(c.tables) {
		if saved.changed() { // the host may have read it as it is now
			s.noteChange(saved.table)
		}
		array := saved.was.array
		clear(array[copy(array, saved.items):cap(array)])
		*mirrorOf(saved.table) = saved.was
	}
	for _, saved := range c.upvalues {
		saved.upvalue.SetValue(saved.was)
	}
	s.settled, s.credit = c.settled, c.credit
	return changes
}

// HostChanges tells Tentatively that the Lua is changing what only Go holds.
func (s *Sandbox) HostChanges() {
	if s.checkpoint != nil {
		s.checkpoint.hostChanged = true
	}
}

// changeForGood comes before a change that no checkpoint can take back.
func (s *Sandbox) changeForGood() {
	if s.checkpoint != nil {
		s.checkpoint.lost = true
	}
}

// ignore says whether an object was still to be saved, which it then no longer is.
// Tables, upvalues and coroutines take more than 32 bytes, so no two that are alive share a bit.
func (c *checkpoint) ignore(address uintptr) (first bool) {
	if page := address / (32 * 64); page != c.page {
		if c.ignored == nil {
			c.ignored = map[uintptr]uint64{}
		}
		c.ignored[c.page] = c.word
		c.page, c.word = page, c.ignored[page]
	}
	bit := uint64(1) << (address / 32 % 64)
	first = c.word&bit == 0
	c.word |= bit
	return first
}

func (c *checkpoint) saveTable(t *lua.LTable) {
	if c.ignore(tableIdentity(t)) {
		c.save(t, false)
	}
}

// saveGlobals comes before a built-in is filled in.
func (c *checkpoint) saveGlobals(globals *lua.LTable) {
	if !c.globalsAreSafe {
		c.globalsAreSafe = true
		c.save(globals, true)
	}
}

func (c *checkpoint) save(t *lua.LTable, unseen bool) {
	in := mirrorOf(t)
	c.slots += fewFields + len(in.array) + len(in.keys)
	c.lost = c.lost || c.slots > maxSavedSlots
	if c.lost {
		return
	}
	// Keys are only ever appended, and a later one must not be taken for a constructor's.
	was := tableMirror{Metatable: in.Metatable, array: in.array, dict: maps.Clone(in.dict), strdict: maps.Clone(in.strdict), keys: slices.Clip(in.keys), k2i: watched}
	c.tables = append(c.tables, savedTable{t, was, slices.Clone(in.array), unseen})
}

func (c *checkpoint) saveUpvalue(u *lua.Upvalue) {
	if c.ignore(upvalueIdentity(u)) {
		c.upvalues = append(c.upvalues, savedUpvalue{u, u.Value()})
	}
}

func (s savedTable) changed() bool {
	now := mirrorOf(s.table)
	same := now.Metatable == s.was.Metatable && slices.Equal(now.array, s.items) && slices.Equal(now.keys, s.was.keys) &&
		maps.Equal(now.strdict, s.was.strdict) && maps.Equal(now.dict, s.was.dict)
	return !same && !s.unseen
}

func (s savedUpvalue) changed() bool { return s.upvalue.Value() != s.was }
