package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua gives every table with a field a second map, from each key to its place
// in the order. That doubles a record's memory and the cost of a write. Here only a
// long table that needs that index gets it, so fields are written through Set alone:
// gopher-lua's own setters would panic for the lack of it.

// maxScannedKeys is how many keys are quicker to scan than to index.
const maxScannedKeys = 12

// SetField is Set for a name.
func SetField(t *lua.LTable, name string, value lua.LValue) { Set(t, lua.LString(name), value) }

// Set is rawset for a key that has no place in the table's list. It charges nothing.
func Set(t *lua.LTable, key, value lua.LValue) {
	in := mirrorOf(t)
	live := len(in.strdict) + len(in.dict)
	if name, ok := key.(lua.LString); ok {
		put(&in.strdict, string(name), value)
	} else {
		put(&in.dict, key, value)
	}
	if len(in.strdict)+len(in.dict) <= live {
		return
	}
	if len(in.keys) > live && in.placeOf(key) >= 0 { // a deleted key keeps its place
		return
	}
	if len(in.k2i) > 0 {
		in.k2i[key] = len(in.keys)
	}
	in.addKey(key)
}

// addKey appends to the order. All tables from one constructor share its list of names
// for as long as they follow it, which shows in that the spare room holds keys.
func (in *tableMirror) addKey(key lua.LValue) {
	n := len(in.keys)
	switch spare := in.keys[n:cap(in.keys)]; {
	case len(spare) > 0 && Identical(spare[0], key):
		in.keys = in.keys[:n+1]
	case len(spare) > 0 && spare[0] != nil || cap(in.keys) == 0:
		in.keys = append(append(make([]lua.LValue, 0, n+max(len(spare), firstItems)), in.keys...), key)
	default:
		in.keys = append(in.keys, key)
	}
}

func put[Key comparable](entries *map[Key]lua.LValue, key Key, value lua.LValue) {
	if isNil(value) {
		delete(*entries, key)
		return
	}
	if *entries == nil {
		*entries = map[Key]lua.LValue{}
	}
	(*entries)[key] = value
}

// placeOf finds a key in the order, also a deleted one, or gives -1.
func (in *tableMirror) placeOf(key lua.LValue) int {
	if len(in.keys) <= maxScannedKeys {
		// A traversal hands back the very key that it was given.
		if at := slices.IndexFunc(in.keys, func(known lua.LValue) bool { return Identical(known, key) }); at >= 0 {
			return at
		}
		return slices.Index(in.keys, key)
	}
	if len(in.k2i) == 0 {
		in.k2i = make(map[lua.LValue]int, len(in.keys))
		for at, known := range in.keys {
			in.k2i[known] = at
		}
	}
	if at, known := in.k2i[key]; known {
		return at
	}
	return -1
}

// everHeldInteger says whether an integer is among the fields, or has been deleted from them.
func (in *tableMirror) everHeldInteger(n int) bool {
	if in.dict == nil {
		return false
	}
	_, has := in.dict[lua.LNumber(n)]
	return has || len(in.keys) > len(in.strdict)+len(in.dict) && in.placeOf(lua.LNumber(n)) >= 0
}

// NamesOnly counts the fields of a table whose keys are all strings, and is 0 for any other.
func NamesOnly(t *lua.LTable) int {
	if len(mirrorOf(t).dict) > 0 || len(List(t)) > 0 {
		return 0
	}
	return len(mirrorOf(t).strdict)
}
