package vm

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
)

// Scope is the locals of a file that outlive its loading, or with no File the globals.
type Scope struct {
	File      string
	Variables []Local
}

// Scopes lists the data that the designer's files keep outside any call, as far as
// frames, modules and globals lead to it. Functions are left out. It runs no Lua.
func (s *Sandbox) Scopes(frames []Frame) []Scope {
	files, seen := map[string][]Local{}, map[any]bool{}
	var follow func(value lua.LValue, depth int)
	follow = func(value lua.LValue, depth int) {
		switch v := value.(type) {
		case *lua.LTable:
			if depth > 0 && !seen[v] {
				seen[v] = true
				for _, field := range Fields(v) {
					follow(field, depth-1)
				}
			}
		case *lua.LFunction:
			if seen[v] || v.IsG || fileOf(v.Proto).program != s.config.Program {
				return
			}
			seen[v] = true
			for i, upvalue := range v.Upvalues {
				name, value := compile.InfoOf(v.Proto).FileLocals[i], upvalue.Value()
				if name != "" && !seen[upvalue] && isData(value) {
					files[v.Proto.SourceName] = append(files[v.Proto.SourceName], Local{name, value})
				}
				seen[upvalue] = true
				follow(value, 1)
			}
		}
	}
	for _, frame := range frames {
		follow(frame.fn, 0)
	}
	follow(s.globals, 2)
	if s.loaded != nil {
		follow(s.loaded, 2)
	}
	for key, value := range Fields(s.globals) {
		if _, builtIn := globalIndex[key.String()]; !builtIn && isData(value) {
			files[""] = append(files[""], Local{key.String(), value})
		}
	}
	var scopes []Scope
	for _, file := range slices.Sorted(maps.Keys(files)) {
		slices.SortStableFunc(files[file], func(a, b Local) int { return cmp.Compare(a.Name, b.Name) })
		scopes = append(scopes, Scope{file, files[file]})
	}
	return scopes
}

// isData is false for a function, and for a module that holds nothing else.
func isData(value lua.LValue) bool {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return value != nil && value.Type() != lua.LTFunction
	}
	functions := 0
	for _, field := range Fields(t) {
		if field.Type() != lua.LTFunction {
			return true
		}
		functions++
	}
	return functions == 0 || len(List(t)) > 0
}
