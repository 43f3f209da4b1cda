package vm

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/number"
)

// These are what pairs and ipairs return, and ipairs itself. baseLibrary sets them.
var nextEntry, nextItem, ipairs *lua.LFunction

func baseLibrary() []entry {
	nextEntry, nextItem = builtin(baseNext), builtin(ipairsStep)
	ipairs = builtin(func(t *luaThread) int { return t.push(nextItem, t.checkTable(1), boxInt(0)) })
	return []entry{
		{"_VERSION", lua.LString("Lua 5.1")},
		{"assert", builtin(baseAssert)},
		{"collectgarbage", builtin(baseCollectGarbage)},
		{"error", builtin(baseError)},
		{"getfenv", builtin(baseGetEnvironment)},
		{"getmetatable", builtin(baseGetMetatable)},
		{"ipairs", ipairs},
		{"load", builtin(baseLoad)},
		{"loadstring", builtin(baseLoadString)},
		{"module", builtin(baseModule)},
		{"newproxy", builtin(baseNewProxy)},
		{"next", nextEntry},
		{"pairs", builtin(func(t *luaThread) int { return t.push(nextEntry, t.checkTable(1), lua.LNil) })},
		{"pcall", builtin(basePcall)},
		{"print", builtin(basePrint)},
		{"rawequal", builtin(baseRawEqual)},
		{"rawget", builtin(func(t *luaThread) int { return t.push(t.get(t.checkTable(1), t.checkAny(2))) })},
		{"rawset", builtin(baseRawSet)},
		{"require", builtin(baseRequire)},
		{"select", builtin(baseSelect)},
		{"setfenv", builtin(baseSetEnvironment)},
		{"setmetatable", builtin(baseSetMetatable)},
		{"tonumber", builtin(baseToNumber)},
		{"tostring", builtin(func(t *luaThread) int { return t.push(t.display(t.checkAny(1))) })},
		{"type", builtin(func(t *luaThread) int { return t.push(typeNames[t.checkAny(1).Type()]) })},
		{"unpack", builtin(baseUnpack)},
		{"xpcall", builtin(baseXpcall)},
	}
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for i := range names {
		names[i] = lua.LString(lua.LValueType(i).String())
	}
	return names
}()

// baseCollectGarbage does nothing: the collector belongs to the whole process,
// and what it reports would differ in a replay.
func baseCollectGarbage(t *luaThread) int {
	switch option := t.optionalString(1, "collect"); option {
	case "step":
		return t.push(lua.LTrue)
	case "collect", "count", "stop", "restart", "setpause", "setstepmul":
	default:
		t.failArgument(1, "invalid option '"+option+"'")
	}
	return t.push(boxInt(0))
}

func baseGetMetatable(t *luaThread) int {
	value := t.checkAny(1)
	metatable := rawMetatable(value)
	if value.Type() == lua.LTString {
		if t.stringMeta == nil {
			t.stringMeta = tableOf(entry{"__index", t.library(stringIndex)})
		}
		metatable = t.stringMeta
	}
	if metatable == nil || metatable == noMetatable {
		return t.push(lua.LNil)
	}
	if shown := metatable.RawGetString("__metatable"); !isNil(shown) {
		return t.push(shown)
	}
	return t.push(metatable)
}

func baseSetMetatable(t *luaThread) int {
	table, metatable := t.checkTable(1), t.L.Get(2)
	if shown, _ := metatable.(lua.LString); t.config.Protected[string(shown)] != "" && !t.config.Runtime1 {
		t.fail("%s", t.config.Protected[string(shown)])
	}
	if t.L.GetTop() < 2 || !isNil(metatable) && metatable.Type() != lua.LTTable {
		t.failArgument(2, "nil or table expected")
	}
	if !isNil(rawMetamethod(table, "__metatable")) {
		t.fail("cannot change a protected metatable")
	}
	t.Touch(table)
	table.Metatable = metatable
	return t.push(table)
}

// proxy marks the userdata that newproxy makes.
type proxy struct{}

func baseNewProxy(t *luaThread) int {
	t.allocate(functionBytes + tableBytes)
	made := &lua.LUserData{Value: proxy{}, Metatable: lua.LNil}
	if model, ok := t.L.Get(1).(*lua.LUserData); ok && model.Value == (proxy{}) && !isNil(model.Metatable) {
		made.Metatable = model.Metatable
	} else if t.L.Get(1) == lua.LTrue {
		made.Metatable = NewTable(0, 0)
	} else if lua.LVAsBool(t.L.Get(1)) {
		t.failArgument(1, "boolean or proxy expected")
	}
	return t.push(made)
}

func baseNext(t *luaThread) int {
	key, value := t.next(t.checkTable(1), t.L.Get(2), &t.places[0])
	if isNil(key) {
		return t.push(lua.LNil)
	}
	return t.push(key, value)
}

func ipairsStep(t *luaThread) int {
	n := t.checkInt(2) + 1
	value := getInt(t.checkTable(1), n)
	if isNil(value) {
		return 0
	}
	t.L.Push(boxInt(n))
	t.L.Push(value)
	return 2
}

func baseRawEqual(t *luaThread) int {
	t.chargeKey(t.checkAny(1))
	return t.push(lua.LBool(t.L.Get(1) == t.checkAny(2)))
}

func baseRawSet(t *luaThread) int {
	t.set(t.checkTable(1), t.checkAny(2), t.checkAny(3))
	return t.push(t.L.Get(1))
}

func baseSelect(t *luaThread) int {
	count := t.L.GetTop() - 1
	if text, ok := t.L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return t.push(boxInt(count))
	}
	n := t.checkInt(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		t.failArgument(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func baseToNumber(t *luaThread) int {
	var x float64
	var ok bool
	if base := t.optionalInt(2, 10); base == 10 {
		x, ok = t.toNumber(t.checkAny(1))
	} else {
		text := t.checkString(1)
		if base < 2 || base > 36 {
			t.failArgument(2, "base out of range")
		}
		t.charge(len(text))
		x, ok = parseInBase(text, base)
	}
	if !ok {
		return t.push(lua.LNil)
	}
	return t.push(box(x))
}

// parseInBase reads what C's strtoul does, which wraps a negative number around.
func parseInBase(text string, base int) (float64, bool) {
	digits, negative := strings.CutPrefix(strings.Trim(text, number.Spaces), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	digits = strings.ToLower(digits)
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if digits == "" || strings.Trim(digits, "0123456789abcdefghijklmnopqrstuvwxyz"[:base]) != "" {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, base, 64) // the largest, if out of range
	if negative && err == nil {
		n = -n
	}
	return float64(n), true
}

func baseUnpack(t *luaThread) int {
	table := t.checkTable(1)
	first, last := t.optionalInt(2, 1), t.optionalInt(3, t.length(table))
	if first > last {
		return 0
	}
	if last-first >= maxValues {
		t.fail("too many results to unpack")
	}
	results := t.grow(last - first + 1)
	for i := range results {
		results[i] = getInt(table, first+i)
	}
	return len(results)
}
