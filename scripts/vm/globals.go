package vm

import (
	lua "github.com/yuin/gopher-lua"
)

// A room's own copy of the standard library would take more memory than most
// games do, so it is made piece by piece, in ways that the rules cannot see:
//
//   - The globals start empty, with a metatable that fills in each built-in on
//     first use. Before the rules get the table itself, it is completed and
//     loses the metatable.
//   - math.floor and the like read a master table that all rooms share. Before
//     the rules get a library table itself, the room makes its own copy.

type entry struct {
	name  string
	value lua.LValue
}

const (
	stringIndex = iota
	tableIndex
	mathIndex
	coroutineIndex
	osIndex
	debugIndex
	ioIndex
	packageIndex
	libraryCount
)

var libraryNames = [libraryCount]string{"string", "table", "math", "coroutine", "os", "debug", "io", "package"}

var (
	masters [libraryCount]*lua.LTable
	// builtins lists the globals: the libraries, _G, and then the shared values.
	builtins    []entry
	globalIndex = map[string]int{}
	lazyGlobals *lua.LTable
)

const globalsIndex = libraryCount

func init() {
	for i, entries := range [libraryCount][]entry{
		stringLibrary(), tableLibrary(), mathLibrary(), coroutineLibrary(),
		osLibrary(), debugLibrary(), ioLibrary(), packageLibrary(),
	} {
		masters[i] = tableOf(entries...)
		builtins = append(builtins, entry{name: libraryNames[i]})
	}
	builtins = append(append(builtins, entry{name: "_G"}), baseLibrary()...)
	for i, e := range builtins {
		globalIndex[e.name] = i
	}
	lazyGlobals = tableOf(entry{"__index", builtin(readGlobal)}, entry{"__newindex", builtin(writeGlobal)})
}

func tableOf(entries ...entry) *lua.LTable {
	table := NewTable(0, len(entries))
	for _, e := range entries {
		SetField(table, e.name, e.value)
	}
	return table
}

// isLibrary reports whether a global's fields can be read from its master,
// which io's and package's cannot: they have tables of their own.
func isLibrary(name string) bool {
	i, ok := globalIndex[name]
	return ok && i < ioIndex
}

// unsettled finds a built-in global that the room has yet to read or assign.
func (s *Sandbox) unsettled(name lua.LValue) (index int, ok bool) {
	text, _ := name.(lua.LString)
	index, ok = globalIndex[string(text)]
	return index, ok && s.settled&(1<<index) == 0
}

func readGlobal(t *luaThread) int {
	if index, ok := t.unsettled(t.L.Get(2)); ok {
		return t.push(t.settle(index))
	}
	return t.push(lua.LNil)
}

func writeGlobal(t *luaThread) int {
	if index, ok := t.unsettled(t.L.Get(2)); ok {
		t.changeForGood()
		t.settled |= 1 << index
	}
	t.set(t.globals, t.L.Get(2), t.L.Get(3))
	return 0
}

func (s *Sandbox) settle(index int) lua.LValue {
	if s.checkpoint != nil {
		s.checkpoint.saveGlobals(s.globals)
	}
	s.settled |= 1 << index
	value := s.builtinValue(index)
	SetField(s.globals, builtins[index].name, value)
	return value
}

func (s *Sandbox) builtinValue(index int) lua.LValue {
	switch {
	case index < libraryCount:
		return s.library(index)
	case index == globalsIndex:
		return s.expose(s.globals)
	}
	return builtins[index].value
}

// SetGlobal sets one of the room's globals, built in or not.
func (s *Sandbox) SetGlobal(name string, value lua.LValue) {
	if index, ok := globalIndex[name]; ok {
		s.settled |= 1 << index
	}
	SetField(s.globals, name, value)
}

// expose readies an environment to be handed to the rules.
func (s *Sandbox) expose(environment *lua.LTable) *lua.LTable {
	if environment == s.globals && environment.Metatable == lazyGlobals {
		s.changeForGood()
		environment.Metatable = lua.LNil
		for index := range builtins {
			if s.settled&(1<<index) == 0 {
				s.settle(index)
			}
		}
	}
	return environment
}

// library returns the room's own copy of a library.
func (s *Sandbox) library(index int) *lua.LTable {
	if s.libraries[index] != nil {
		return s.libraries[index]
	}
	library := NewTable(0, len(mirrorOf(masters[index]).keys))
	s.libraries[index] = library
	for name, value := range Fields(masters[index]) {
		Set(library, name, value)
	}
	switch index {
	case ioIndex:
		s.addStreams(library)
	case packageIndex:
		s.addModuleTables(library)
	}
	return library
}

// readLibrary returns a library to look a field up in, never to hand out.
func (s *Sandbox) readLibrary(index int) *lua.LTable {
	if own := s.libraries[index]; own != nil {
		return own
	}
	return masters[index]
}

// peekLibrary reads a global for the sake of one of its fields.
func (t *luaThread) peekLibrary(environment *lua.LTable, name lua.LValue) lua.LValue {
	if index, ok := t.unsettled(name); ok && environment == t.globals {
		return t.readLibrary(index)
	}
	return t.index(environment, name)
}
