package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// compileCost is in instructions for each byte of source.
const compileCost = 60

func baseLoadString(t *luaThread) int {
	source := t.checkString(1)
	return t.loadChunk(source, t.optionalString(2, source))
}

func baseLoad(t *luaThread) int {
	name, reader := t.optionalString(2, "=(load)"), t.checkFunction(1)
	source := t.newBuffer()
	defer source.close()
	for {
		top := t.L.GetTop()
		if _, failed := t.protect(t.nested(), reader, nil); failed != nil {
			return t.push(lua.LNil, failed.value)
		}
		piece := t.L.Get(top + 2)
		t.L.SetTop(top)
		text, ok := t.toString(piece)
		if !ok && !isNil(piece) {
			return t.push(lua.LNil, lua.LString(t.where(1)+"reader function must return a string"))
		}
		if text == "" {
			return t.loadChunk(string(source.bytes), name)
		}
		source.add(text)
	}
}

func (t *luaThread) loadChunk(source, name string) int {
	t.charge(verySlowCallCost + len(source)*compileCost)
	t.allocate(chunkBytes + len(source)*sourceBytes)
	if strings.HasPrefix(source, "\x1b") {
		return t.push(lua.LNil, lua.LString("binary chunks cannot be loaded"))
	}
	chunk := &file{origin: name, source: source}
	if len(name) > len(source) {
		chunk.origin = strings.Clone(name[:min(len(name), maxSourceBytes)])
	}
	chunk.compile(chunkName(name, runtimeNameBytes), false)
	if chunk.err != nil {
		chunk.err.File = chunkName(name, syntaxNameBytes)
		return t.push(lua.LNil, t.newString(chunk.err.Error()))
	}
	return t.push(t.instantiate(chunk))
}

// Lua 5.1 has more room for a chunk's name in syntax errors than in others.
const (
	runtimeNameBytes = 60
	syntaxNameBytes  = 80
)

// chunkName is how messages refer to a chunk that is no file.
func chunkName(name string, room int) string {
	if literal, ok := strings.CutPrefix(name, "="); ok {
		return strings.Clone(literal[:min(len(literal), room-1)])
	}
	if path, ok := strings.CutPrefix(name, "@"); ok {
		if keep := room - 8; len(path) > keep {
			return "..." + path[len(path)-keep:]
		}
		return path
	}
	shown := name[:min(len(name), room-17)]
	if end := strings.IndexAny(shown, "\r\n"); end >= 0 {
		shown = shown[:end]
	}
	if len(shown) < len(name) {
		shown += "..."
	}
	return `[string "` + shown + `"]`
}

// functionArgument reads a first argument that is a function or a stack level.
func (t *luaThread) functionArgument(level int) *lua.LFunction {
	if fn, ok := t.L.Get(1).(*lua.LFunction); ok {
		return fn
	}
	level = t.optionalInt(1, level)
	if level < 0 {
		t.failArgument(1, "level must be non-negative")
	}
	frame, found := t.level(level)
	if !found {
		t.failArgument(1, "invalid level")
	}
	if frame == nil {
		t.fail("no function environment for tail call at level %d", level)
	}
	return frame.Fn
}

func baseGetEnvironment(t *luaThread) int {
	if fn := t.functionArgument(1); !fn.IsG {
		return t.push(t.expose(fn.Env))
	}
	return t.push(t.expose(t.environment))
}

func baseSetEnvironment(t *luaThread) int {
	environment := t.checkTable(2)
	if isNil(t.L.Get(1)) {
		t.failType(1, "number")
	}
	fn := t.functionArgument(1)
	t.changeForGood()
	if level, ok := t.toNumber(t.L.Get(1)); ok && level == 0 {
		t.environment = environment
		return 0
	}
	if fn.IsG {
		t.fail("'setfenv' cannot change environment of given object")
	}
	fn.Env = environment
	return t.push(fn)
}
