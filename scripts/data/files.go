// Package data gives rules their own data files: as text, as a sheet, as JSON or as a set of
// words. Each is parsed once for all the rooms of one version of the rules.
package data

import (
	"path"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// What reading costs a room, in instructions. It must not depend on which room was first.
const (
	textBytesPerInstruction, tableBytesPerInstruction = 8, 1
	instructionsPerListedFile                         = 2
)

// Files is those of one bundle. Goroutines may share it.
type Files struct {
	Bundle *bundle.Bundle
	// parsed holds a func() (parsedFile, error) for each fileForm.
	parsed sync.Map
}

type fileForm struct{ name, form string }

type parsedFile struct {
	value any
	// text holds all the strings of value, and bytes is the size of the file.
	text  string
	bytes int
}

// open parses the file that a function's argument names, or raises what is wrong with it.
func (f *Files) open(L *lua.LState, sandbox *vm.Sandbox, form string, parse func(name, text string) (parsedFile, error)) parsedFile {
	name := L.CheckString(1)
	key := fileForm{path.Clean(name), form}
	once, known := f.parsed.Load(key)
	if !known {
		text, err := f.Bundle.Text(name)
		if err != nil {
			L.RaiseError("%s", err)
		}
		once, _ = f.parsed.LoadOrStore(key, sync.OnceValues(func() (parsedFile, error) { return parse(key.name, text) }))
		sandbox.Yield() // so that a long parse holds up no other room
	}
	file, err := once.(func() (parsedFile, error))()
	if err != nil {
		L.RaiseError("%s", err)
	}
	sandbox.AddData(file.text)
	return file
}

// Read is moonhall.read.
func (f *Files) Read(L *lua.LState, w *world.World) int {
	file := f.open(L, w.Sandbox, "text", func(_, text string) (parsedFile, error) { return parsedFile{text: text}, nil })
	w.Sandbox.Charge(L, len(file.text)/textBytesPerInstruction)
	L.Push(lua.LString(file.text))
	return 1
}

// CSV is moonhall.csv.
func (f *Files) CSV(L *lua.LState, w *world.World) int { return f.table(L, w, "sheet", parseSheet) }

// JSON is moonhall.json.
func (f *Files) JSON(L *lua.LState, w *world.World) int { return f.table(L, w, "json", parseJSON) }

// table gives each call tables of its own, which the rules may change.
func (f *Files) table(L *lua.LState, w *world.World, form string, parse func(name, text string) (any, error)) int {
	file := f.open(L, w.Sandbox, form, func(name, text string) (parsedFile, error) {
		value, err := parse(name, text)
		value, strings := gatherStrings(value)
		return parsedFile{value, strings, len(text)}, err
	})
	w.Sandbox.Charge(L, file.bytes/tableBytesPerInstruction)
	value, err := w.ToLua(file.value)
	if err != nil {
		L.RaiseError("%s: %s", L.CheckString(1), err)
	}
	L.Push(value)
	return 1
}

// gatherStrings turns the strings of a parsed value into Lua strings that are pieces of one text,
// by which the sandbox knows them as the rules' own words.
func gatherStrings(value any) (_ any, all string) {
	var joined []byte
	places := map[string]int{}
	mapStrings(value, func(s string) any {
		if _, known := places[s]; !known {
			places[s], joined = len(joined), append(joined, s...)
		}
		return s
	})
	all = string(append(joined, 0)) // Go shares a string of one byte with all others
	return mapStrings(value, func(s string) any { return lua.LString(all[places[s]:][:len(s)]) }), all
}

func mapStrings(value any, change func(string) any) any {
	switch v := value.(type) {
	case string:
		return change(v)
	case []any:
		for i := range v {
			v[i] = mapStrings(v[i], change)
		}
	case map[string]any:
		for key := range v {
			v[key] = mapStrings(v[key], change)
		}
	}
	return value
}

// Words is moonhall.words.
func (f *Files) Words(L *lua.LState, w *world.World) int {
	file := f.open(L, w.Sandbox, "words", func(_, text string) (parsedFile, error) { return parsedFile{value: parseWords(text), text: text}, nil })
	L.Push(w.Sandbox.NewUserData(file.value.(*wordSet), wordSetMetatable))
	return 1
}

// List is moonhall.list.
func (f *Files) List(L *lua.LState, w *world.World) int {
	w.Sandbox.Charge(L, len(f.Bundle.Files)*instructionsPerListedFile)
	names := f.Bundle.List(L.CheckString(1))
	list := vm.NewTable(len(names), 0)
	for _, name := range names {
		list.Append(lua.LString(name))
	}
	L.Push(list)
	return 1
}
