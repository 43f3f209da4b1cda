package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// printCost is the work of passing one line to the host.
const printCost = 40

// The io library only writes where print does. Rooms have no files.
func ioLibrary() []entry {
	return []entry{
		{"flush", streamFlush},
		{"type", builtin(ioType)},
		{"write", builtin(func(t *luaThread) int { return t.write(1) })},
	}
}

var (
	streamFlush = builtin(func(t *luaThread) int { return t.push(lua.LTrue) })
	streamWrite *lua.LFunction
)

func init() { streamWrite = builtin(func(t *luaThread) int { return t.write(2) }) }

func ioType(t *luaThread) int {
	if metatable := rawMetatable(t.checkAny(1)); metatable != nil && metatable == t.fileMeta {
		return t.push(lua.LString("file"))
	}
	return t.push(lua.LNil)
}

var (
	streamRead  = builtin(func(t *luaThread) int { return t.push(lua.LNil) })
	streamLines = builtin(func(t *luaThread) int { return t.push(streamRead) })
)

// addStreams gives them one metatable, by which libraries tell a file. stdin is always at its end.
func (s *Sandbox) addStreams(library *lua.LTable) {
	for _, name := range []string{"stdout", "stderr"} {
		SetField(library, name, tableOf(entry{"flush", streamFlush}, entry{"write", streamWrite}))
	}
	if s.config.Runtime1 {
		return
	}
	SetField(library, "stdin", tableOf(entry{"lines", streamLines}, entry{"read", streamRead}))
	s.fileMeta = NewTable(0, 0)
	for _, name := range []string{"stdin", "stdout", "stderr"} {
		library.RawGetString(name).(*lua.LTable).Metatable = s.fileMeta
	}
}

func basePrint(t *luaThread) int {
	line := t.newBuffer()
	defer line.close()
	// Lua 5.1 looks tostring up at each print, so the rules may replace it.
	tostring := builtins[globalIndex["tostring"]].value
	if _, untouched := t.unsettled(lua.LString("tostring")); !untouched || t.environment != t.globals {
		tostring = t.index(t.environment, lua.LString("tostring"))
	}
	for n := 1; n <= t.L.GetTop(); n++ {
		text, ok := t.toString(t.apply(tostring, t.L.Get(n)))
		if !ok {
			t.fail("'tostring' must return a string to 'print'")
		}
		if n > 1 {
			line.add("\t")
		}
		line.add(text)
	}
	t.printLine(string(line.bytes))
	return 0
}

// write prints the arguments from the first on, and keeps an unfinished line.
func (t *luaThread) write(first int) int {
	for n := first; n <= t.L.GetTop(); n++ {
		for piece := range strings.Lines(t.checkString(n)) {
			if line, ended := strings.CutSuffix(piece, "\n"); ended {
				t.printLine(line)
				continue
			}
			t.checkLength(len(t.unprinted) + len(piece))
			t.charge(len(piece))
			t.unprinted = append(t.unprinted, piece...)
		}
	}
	return t.push(lua.LTrue)
}

func (s *Sandbox) printLine(line string) {
	s.charge(printCost + len(line))
	s.emit(line)
}

func (s *Sandbox) emit(line string) {
	if s.config.Print != nil {
		s.config.Print(string(s.unprinted) + line)
	}
	s.unprinted = nil
}
