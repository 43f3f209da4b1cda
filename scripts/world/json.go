package world

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// ParseJSON reads an input's value. No value is null.
func ParseJSON(raw []byte) (any, error) {
	if len(raw) == 0 {
		return nil, nil
	}
	if value := parsePlain(raw); value != nil {
		return value, nil
	}
	var value any
	if err := json.Unmarshal(raw, &value); err != nil {
		return nil, errors.New("the value is not JSON, or has a number that is too large")
	}
	return value, nil
}

// parsePlain reads a small whole number or a plain string, which most answers are. It gives nil for any other.
func parsePlain(raw []byte) any {
	last := len(raw) - 1
	if raw[0] >= '1' && raw[0] <= '9' {
		if n, err := strconv.ParseInt(string(raw), 10, 32); err == nil {
			return float64(n)
		}
	}
	special := func(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }
	if last > 0 && raw[0] == '"' && raw[last] == '"' && !slices.ContainsFunc(raw[1:last], special) {
		return string(raw[1:last])
	}
	return nil
}

// MaxExact is the number up to which Lua holds every whole one.
const MaxExact = 1 << 53

// maxNumberBytes is more than the longest number that Lua holds.
const maxNumberBytes = 400

// checkExact refuses a client's number that Lua would take as a neighbouring whole one.
func checkExact(raw []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		written, _ := token.(json.Number)
		number, err := written.Float64()
		if err != nil || math.Abs(number) < MaxExact {
			continue
		}
		// A client may write a large number in full, or with the fewest digits that tell it from others.
		if len(written) <= maxNumberBytes {
			sent, _ := new(big.Rat).SetString(string(written))
			shortest, _ := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64))
			if sent.Cmp(shortest) == 0 || sent.Cmp(new(big.Rat).SetFloat64(number)) == 0 {
				continue
			}
		}
		return fmt.Errorf("the number %.40s is beyond 2^53, and would be taken as another", written)
	}
	return nil
}

// ParseSent is ParseJSON for what a client sent.
func ParseSent(raw []byte) (any, error) {
	value, err := ParseJSON(raw)
	if err == nil && holdsHugeNumber(value) {
		err = checkExact(raw)
	}
	return value, err
}

func holdsHugeNumber(value any) bool {
	switch v := value.(type) {
	case float64:
		return math.Abs(v) >= MaxExact
	case []any:
		return slices.ContainsFunc(v, holdsHugeNumber)
	case map[string]any:
		for _, member := range v {
			if holdsHugeNumber(member) {
				return true
			}
		}
	}
	return false
}

// ParseInput is ParseSent as the game's runtime has it.
func (w *World) ParseInput(raw []byte) (any, error) {
	if w.Dialect.RoundsNumbers {
		return ParseJSON(raw)
	}
	return ParseSent(raw)
}

// Marshal is the reverse of ParseJSON.
func Marshal(value any) []byte {
	encoded, _ := json.Marshal(value) // what was parsed or drawn always marshals
	return encoded
}

// MaxInputDepth is no setting: the rules see what it refuses, so a replay must agree.
const MaxInputDepth = 16

// ToLua turns parsed JSON of no declared shape into a Lua value that the rules can
// publish again without an error.
func (w *World) ToLua(value any) (lua.LValue, error) {
	if _, err := findUnusable(value, MaxInputDepth); err != nil {
		return nil, err
	}
	return w.toLua(value), nil
}

// ParseUsable is ParseJSON for what a host sends. It refuses what ToLua would, and says where that is.
// ToLua cannot, as stored games have seen its words.
func ParseUsable(raw []byte) (any, error) {
	value, err := ParseJSON(raw)
	if err != nil {
		return nil, err
	}
	if path, err := findUnusable(value, MaxInputDepth); err != nil {
		return nil, fmt.Errorf("%w, at %.200q", err, path)
	}
	return value, nil
}

// findUnusable gives the path to the first fault, such as /items/0.
func findUnusable(value any, depthLeft int) (path string, err error) {
	if depthLeft < 0 {
		return "", errors.New("the value is nested too deeply")
	}
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			if item == nil {
				return fmt.Sprint("/", i), errors.New("a list cannot hold null")
			}
			if path, err := findUnusable(item, depthLeft-1); err != nil {
				return fmt.Sprint("/", i, path), err
			}
		}
	case map[string]any:
		first := ""
		for key, member := range v {
			if below, fault := findUnusable(member, depthLeft-1); fault != nil && (err == nil || key < first) {
				first, path, err = key, "/"+key+below, fault
			}
		}
	}
	return path, err
}

func (w *World) toLua(value any) lua.LValue {
	switch v := value.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	case lua.LString: // of a data file, which spares each reading its allocation
		return value.(lua.LValue)
	case []any:
		list := vm.NewTable(len(v), 0)
		for _, item := range v {
			list.Append(w.toLua(item))
		}
		return list
	case map[string]any:
		object := vm.NewTable(0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			vm.SetField(object, key, w.toLua(v[key]))
		}
		if len(v) == 0 {
			w.MarkMap(object)
		}
		return object
	}
	return lua.LNil
}
