// Package literal carries plain data between JSON, Lua values and Lua source.
package literal

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// MaxDepth is how far into nested tables anything here goes, so that a cycle ends.
const MaxDepth = 64

// FromJSON reads valid JSON as a Lua value. No text is nil.
func FromJSON(text []byte) lua.LValue { return read(text, false) }

// BySeat is FromJSON, but a key such as "2" becomes a number, so that what is
// keyed by player can be indexed by seat.
func BySeat(text []byte) lua.LValue { return read(text, true) }

func read(text []byte, numberKeys bool) lua.LValue {
	var value any
	_ = json.Unmarshal(text, &value) // what is not JSON stays nil
	return toLua(value, numberKeys)
}

func toLua(value any, numberKeys bool) lua.LValue {
	switch v := value.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	case []any:
		list := vm.NewTable(len(v), 0)
		for _, item := range v {
			list.Append(toLua(item, numberKeys))
		}
		return list
	case map[string]any:
		return objectToLua(v, numberKeys)
	}
	return lua.LNil
}

func objectToLua(object map[string]any, numberKeys bool) *lua.LTable {
	t := vm.NewTable(0, len(object))
	for n := 1; numberKeys && object[strconv.Itoa(n)] != nil; n++ {
		t.Append(toLua(object[strconv.Itoa(n)], numberKeys))
		delete(object, strconv.Itoa(n))
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		key := lua.LValue(lua.LString(name))
		if n, err := strconv.Atoi(name); numberKeys && err == nil && strconv.Itoa(n) == name {
			key = lua.LNumber(n)
		}
		vm.Set(t, key, toLua(object[name], numberKeys))
	}
	return t
}

// Entries yields a table's list items, and then its fields.
func Entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i, item := range vm.List(t) {
			if item != lua.LNil && !yield(lua.LNumber(i+1), item) {
				return
			}
		}
		vm.Fields(t)(yield)
	}
}

// IsList says whether a table has the keys 1 to n, or none.
func IsList(t *lua.LTable) bool {
	for range vm.Fields(t) {
		return false
	}
	return !slices.Contains(vm.List(t), lua.LNil)
}

// ToJSON writes plain data as JSON.
func ToJSON(value lua.LValue) (json.RawMessage, error) {
	plain, err := fromLua(value, 0)
	if err != nil {
		return nil, err
	}
	return json.Marshal(plain)
}

func fromLua(value lua.LValue, depth int) (any, error) {
	switch v := value.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool, lua.LNumber, lua.LString:
		return v, nil
	case *lua.LTable:
		if depth > MaxDepth {
			return nil, errors.New("the table holds itself, or is nested too deeply")
		}
		list, object := []any{}, map[string]any{}
		for key, item := range Entries(v) {
			plain, err := fromLua(item, depth+1)
			if err != nil {
				return nil, err
			}
			if key.Type() != lua.LTString && key.Type() != lua.LTNumber {
				return nil, fmt.Errorf("a %s as a key cannot be sent", key.Type())
			}
			list, object[key.String()] = append(list, plain), plain
		}
		if IsList(v) {
			return list, nil
		}
		return object, nil
	}
	return nil, fmt.Errorf("a %s cannot be sent", value.Type())
}
