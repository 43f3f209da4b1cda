package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The debug library leaves out what could reach into the host's values or a
// library's locals.
func debugLibrary() []entry {
	return []entry{
		{"gethook", builtin(func(t *luaThread) int { return t.push(lua.LNil, lua.LString(""), boxInt(0)) })},
		{"getinfo", builtin(debugGetInfo)},
		{"getmetatable", builtin(debugGetMetatable)},
		{"sethook", builtin(debugSetHook)},
		{"setmetatable", builtin(debugSetMetatable)},
		{"traceback", builtin(debugTraceback)},
	}
}

// inspected reads the optional coroutine that debug's functions take first. It
// returns that stack's innermost thread, if any, and the next argument's number.
func (t *luaThread) inspected() (top *luaThread, argument int) {
	co := coroutineOf(t.L.Get(1))
	switch {
	case co == nil:
		return t, 1
	case co == t.coroutine:
		return t, 2
	case co.failed != nil:
		return co.failed.at, 2
	case co.status == suspended:
		return co.top, 2
	}
	return nil, 2
}

// debugSetHook lets libraries clear the hook, as some do around loadstring.
func debugSetHook(t *luaThread) int {
	if _, n := t.inspected(); !isNil(t.L.Get(n)) {
		t.fail("rooms have no debug hooks")
	}
	return 0
}

// debugGetMetatable does not look behind __metatable, which the host relies on.
func debugGetMetatable(t *luaThread) int {
	if !isNil(t.metamethod(t.checkAny(1), "__metatable")) {
		t.fail("cannot read a protected metatable")
	}
	return baseGetMetatable(t)
}

// noMetatable stands for the strings' metatable once the rules have removed it.
var noMetatable = NewTable(0, 0)

// debugSetMetatable goes beyond setmetatable only for the room's own strings.
func debugSetMetatable(t *luaThread) int {
	if t.L.Get(1).Type() != lua.LTString {
		baseSetMetatable(t)
		return t.push(lua.LTrue)
	}
	t.changeForGood()
	if isNil(t.checkAny(2)) {
		t.stringMeta = noMetatable
	} else {
		t.stringMeta = t.checkTable(2)
	}
	return t.push(lua.LTrue)
}

func debugTraceback(t *luaThread) int {
	top, n := t.inspected()
	message, isText := t.toString(t.L.Get(n))
	if isText {
		message += "\n"
	} else if t.L.GetTop() >= n {
		return t.push(t.L.Get(n))
	}
	level := 0
	if x, ok := t.toNumber(t.L.Get(n + 1)); ok {
		level = int(min(max(x, 0), largestInteger))
	} else if top == t {
		level = 1
	}
	var frames []*frameMirror
	for _, frame := range top.stack(false) {
		t.charge(1)
		if level <= 0 {
			frames = append(frames, frame)
		}
		level -= 1 + frame.TailCall
	}
	t.charge(min(len(frames), 2*tracebackEnd) * slowCallCost / 8)
	return t.push(t.newString(message + t.traceback(frames)))
}

func debugGetInfo(t *luaThread) int {
	top, n := t.inspected()
	options := t.optionalString(n+1, "flnSu")
	fn, isFunction := t.L.Get(n).(*lua.LFunction)
	var frame *frameMirror
	if !isFunction {
		if _, ok := t.toNumber(t.L.Get(n)); !ok {
			t.failArgument(n, "function or level expected")
		}
		level, found := t.checkInt(n), false
		frame, found = top.level(level)
		if !found || level < 0 {
			return t.push(lua.LNil)
		}
		if frame != nil {
			fn = frame.Fn
		}
	}
	t.charge(slowCallCost + len(options))
	if strings.Trim(options, "flnSu") != "" {
		t.failArgument(n+1, "invalid option")
	}
	t.allocate(tableBytes + hashBytes + 10*keyBytes)
	var entries []entry
	for _, option := range "Slunf" {
		if strings.ContainsRune(options, option) {
			entries = append(entries, t.describeFunction(option, fn, frame)...)
		}
	}
	return t.push(tableOf(entries...))
}

// describeFunction answers one of getinfo's options. fn is nil for a caller
// that a tail call replaced, and frame is nil for a function that is not running.
func (s *Sandbox) describeFunction(option rune, fn *lua.LFunction, frame *frameMirror) []entry {
	isLua := fn != nil && !fn.IsG
	switch {
	case option == 'S':
		return describeSource(fn)
	case option == 'l' && isLua && frame != nil:
		return []entry{{"currentline", boxInt(s.positionOf(frame).Line)}}
	case option == 'l':
		return []entry{{"currentline", boxInt(-1)}}
	case option == 'u' && isLua:
		return []entry{{"nups", boxInt(len(fn.Upvalues))}}
	case option == 'u':
		return []entry{{"nups", boxInt(0)}}
	case option == 'n' && frame != nil && calledAs(frame).Kind != "":
		called := calledAs(frame)
		return []entry{{"name", lua.LString(called.Name)}, {"namewhat", lua.LString(called.Kind)}}
	case option == 'n':
		return []entry{{"namewhat", lua.LString("")}}
	case fn != nil:
		return []entry{{"func", fn}}
	}
	return nil
}

func describeSource(fn *lua.LFunction) []entry {
	what, source, short, first, last := "C", "=[C]", "[C]", -1, -1
	if fn == nil {
		what, source, short = "tail", "=(tail call)", "(tail call)"
	} else if proto := fn.Proto; proto != nil {
		what, source, short, first, last = "Lua", fileOf(proto).origin, proto.SourceName, proto.LineDefined, proto.LastLineDefined
		if first == 0 {
			what, last = "main", 0
		}
	}
	return []entry{
		{"source", lua.LString(source)}, {"short_src", lua.LString(short)}, {"what", lua.LString(what)},
		{"linedefined", boxInt(first)}, {"lastlinedefined", boxInt(last)},
	}
}
