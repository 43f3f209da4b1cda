package game

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// parseJSON reads an input's value. No value is null.
func parseJSON(raw []byte) (any, error) {
	if len(raw) == 0 {
		return nil, nil
	}
	var value any
	if err := json.Unmarshal(raw, &value); err != nil {
		return nil, errors.New("the value is not JSON, or has a number that is too large")
	}
	return value, nil
}

// maxInputDepth is no setting: the rules see what it refuses, so a replay must agree.
const maxInputDepth = 16

// freeValue turns JSON of no declared shape into a Lua value that the rules can
// publish again without an error.
func (g *Game) freeValue(raw []byte) (lua.LValue, error) {
	value, err := parseJSON(raw)
	if err != nil {
		return nil, err
	}
	return g.toLua(value, maxInputDepth)
}

func (g *Game) toLua(value any, depthLeft int) (lua.LValue, error) {
	if depthLeft < 0 {
		return nil, errors.New("the value is nested too deeply")
	}
	switch v := value.(type) {
	case bool:
		return lua.LBool(v), nil
	case float64:
		return lua.LNumber(v), nil
	case string:
		return lua.LString(v), nil
	case []any:
		list := vm.NewTable(len(v), 0)
		for _, item := range v {
			if item == nil {
				return nil, errors.New("a list cannot hold null")
			}
			converted, err := g.toLua(item, depthLeft-1)
			if err != nil {
				return nil, err
			}
			list.Append(converted)
		}
		return list, nil
	case map[string]any:
		object := vm.NewTable(0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			converted, err := g.toLua(v[key], depthLeft-1)
			if err != nil {
				return nil, err
			}
			object.RawSetString(key, converted)
		}
		if len(v) == 0 {
			g.markMap(object)
		}
		return object, nil
	}
	return lua.LNil, nil
}
