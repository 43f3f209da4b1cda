package vm

import (
	"errors"
	"io/fs"
	"iter"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	defaultPath = "./?.lua;./?/init.lua"
	// maxPathBytes bounds a module's name and package.path.
	maxPathBytes = 1024
)

// loading is in package.loaded while a module runs.
var loading = &lua.LUserData{Metatable: lua.LNil}

func packageLibrary() []entry {
	return []entry{
		{"config", lua.LString("/\n;\n?\n!\n-")},
		{"cpath", lua.LString("")},
		{"path", lua.LString(defaultPath)},
		{"seeall", builtin(packageSeeAll)},
	}
}

func (s *Sandbox) modules() *lua.LTable {
	if s.loaded == nil {
		s.loaded = NewTable(0, 0)
	}
	return s.loaded
}

// Unload forgets the module that returned a table, so that its memory is freed
// unless the rules keep it. Requiring it again runs its file again.
func (s *Sandbox) Unload(module *lua.LTable) {
	if s.loaded == nil {
		return
	}
	for name, value := range Fields(s.loaded) {
		if value == lua.LValue(module) {
			Set(s.loaded, name, lua.LNil)
		}
	}
}

func (s *Sandbox) addModuleTables(library *lua.LTable) {
	SetField(library, "loaded", s.modules())
	SetField(library, "preload", NewTable(0, 0))
	for index, name := range libraryNames {
		SetField(s.loaded, name, s.library(index))
	}
	SetField(s.loaded, "_G", s.expose(s.globals))
}

// modulePaths yields where a module may be, inside the program's folder.
func modulePaths(templates, name string) iter.Seq[string] {
	return filesAt(templates, strings.ReplaceAll(name, ".", "/"))
}

func filesAt(templates, place string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for template := range strings.SplitSeq(templates, ";") {
			path := strings.ReplaceAll(strings.TrimPrefix(template, "./"), "?", place)
			if fs.ValidPath(path) && strings.HasSuffix(path, ".lua") && !strings.Contains(path, `\`) && !yield(path) {
				return
			}
		}
	}
}

func baseRequire(t *luaThread) int {
	name := t.checkString(1)
	key := lua.LValue(lua.LString(name))
	// Until the rules have package.loaded, the standard modules need no entries in it.
	if index, ok := globalIndex[name]; ok && index <= globalsIndex && t.libraries[packageIndex] == nil {
		return t.push(t.builtinValue(index))
	}
	loaded := t.modules()
	if module := t.get(loaded, key); module == loading {
		t.fail("loop or previous error loading module '%s'", name)
	} else if lua.LVAsBool(module) {
		return t.push(module)
	}
	if t.config.Modules != nil {
		if module := t.config.Modules(name); module != nil && !isNil(module) {
			t.set(loaded, key, module)
			return t.push(module)
		}
	}
	chunk := t.findModule(name)
	t.set(loaded, key, loading)
	arguments := []lua.LValue{key}
	if natives := t.nativesFor(chunk, name); natives != nil {
		arguments = append(arguments, natives)
	}
	if module := t.apply(chunk, arguments...); !isNil(module) {
		t.set(loaded, key, module)
	} else if t.get(loaded, key) == loading {
		t.set(loaded, key, lua.LTrue)
	}
	return t.push(t.get(loaded, key))
}

func (t *luaThread) findModule(name string) lua.LValue {
	settings := t.readLibrary(packageIndex)
	if preload, ok := settings.RawGetString("preload").(*lua.LTable); ok {
		if loader := t.index(preload, lua.LString(name)); !isNil(loader) {
			return loader
		}
	}
	templates, ok := settings.RawGetString("path").(lua.LString)
	if !ok {
		t.fail("'package.path' must be a string")
	}
	if max(len(name), len(templates)) > maxPathBytes {
		t.fail("module name or 'package.path' too long")
	}
	for path := range modulePaths("?.lua", name) {
		if chunk := t.loadModule(t.config.Library, name, path); chunk != nil {
			return chunk
		}
	}
	tried := ""
	for path := range modulePaths(string(templates), name) {
		if chunk := t.loadModule(t.config.Program, name, path); chunk != nil {
			return chunk
		}
		tried += "\n\tno file '" + path + "'"
	}
	if dotted := t.findDotted(string(templates), name); dotted != nil {
		return dotted
	}
	if tried == "" {
		tried = " a module must be inside the game's folder, and is named like 'cards' or 'lib.cards'"
	}
	t.fail("module '%s' not found:%s", name, tried)
	return nil
}

// maxDots bounds the ways in which findDotted reads a name.
const maxDots = 6

// findDotted looks for a module some of whose dots belong to a folder's or a file's name, as in packs.relics-1.2.
func (t *luaThread) findDotted(templates, name string) *lua.LFunction {
	parts := strings.Split(name, ".")
	for kept := 1; len(parts) <= maxDots+1 && !slices.Contains(parts, "") && kept < 1<<(len(parts)-1); kept++ {
		path := parts[0]
		for i, part := range parts[1:] {
			path += string("/."[kept>>i&1]) + part
		}
		for file := range filesAt(templates, path) {
			if chunk := t.loadModule(t.config.Program, name, file); chunk != nil {
				return chunk
			}
		}
	}
	return nil
}

// loadModule returns nil if there is no such file.
func (t *luaThread) loadModule(program *Program, name, path string) *lua.LFunction {
	t.charge(slowCallCost + len(path))
	module, err := program.load(path)
	if mistake, ok := errors.AsType[*Error](err); ok {
		t.Raise(t.L, mistake)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		t.fail("error loading module '%s': %s", name, err)
	}
	return t.instantiate(module)
}

func baseModule(t *luaThread) int {
	name := t.checkString(1)
	key := lua.LString(name)
	module, ok := t.get(t.modules(), key).(*lua.LTable)
	if !ok {
		module = t.expose(t.environment)
		for part := range strings.SplitSeq(name, ".") {
			inner := t.get(module, lua.LString(part))
			if isNil(inner) {
				t.allocate(tableBytes + hashBytes)
				inner = NewTable(0, 0)
				t.assign(module, lua.LString(part), inner)
			}
			module, ok = inner.(*lua.LTable)
			if !ok {
				t.fail("name conflict for module '%s'", name)
			}
			t.charge(allocationCost)
		}
		t.set(t.loaded, key, module)
	}
	if isNil(module.RawGetString("_NAME")) {
		t.Touch(module)
		SetField(module, "_M", module)
		SetField(module, "_NAME", key)
		SetField(module, "_PACKAGE", key[:strings.LastIndexByte(name, '.')+1])
	}
	caller, _ := t.level(1)
	if caller == nil || caller.Fn.IsG {
		t.fail("'module' not called from a Lua function")
	}
	caller.Fn.Env = module
	for n := 2; n <= t.L.GetTop(); n++ {
		t.apply(t.L.Get(n), module)
	}
	return 0
}

func packageSeeAll(t *luaThread) int {
	module := t.checkTable(1)
	if isNil(module.Metatable) {
		t.allocate(tableBytes + hashBytes)
		t.Touch(module)
		module.Metatable = NewTable(0, 0)
	} else if !isNil(rawMetamethod(module, "__metatable")) {
		t.fail("cannot change a protected metatable")
	}
	t.Touch(rawMetatable(module))
	SetField(rawMetatable(module), "__index", t.expose(t.environment))
	return 0
}
