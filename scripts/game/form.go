package game

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/vm"
)

// form reads a table of settings that the designer wrote. It keeps the first
// mistake in *err, so that a reader can go straight down the keys.
type form struct {
	g     *Game
	what  string
	table *lua.LTable
	err   *error
}

var noSettings = vm.NewTable(0, 0)

// openForm checks that value is a table with none but the given keys.
func (g *Game) openForm(what string, value lua.LValue, keys []string, err *error) form {
	f := form{g, what, noSettings, err}
	t, ok := value.(*lua.LTable)
	if !ok || g.seatOf(t) != nil {
		f.fail("must be a table with keys such as %s, not %s", strings.Join(keys[:min(len(keys), 3)], ", "), g.describe(value))
		return f
	}
	if f.table = t; len(vm.List(t)) > 0 {
		f.fail("has a value with no key; write key = value, with keys from: %s", strings.Join(keys, ", "))
	}
	for key := range vm.Fields(t) {
		if name, ok := key.(lua.LString); !ok {
			f.fail("has %s as a key; the keys are: %s", g.describe(key), strings.Join(keys, ", "))
		} else if !slices.Contains(keys, string(name)) {
			f.checkOwn(fmt.Errorf("%s has the unknown key %q; %s", what, string(name), spelling.SuggestKey(string(name), keys)), string(name))
		}
	}
	if t.Metatable != lua.LNil && g.legacy() {
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(keysSinceRuntime2, key) })
	}
	f.table = withInherited(t, keys)
	return f
}

// keysSinceRuntime2 meant nothing to runtime 1 when a spec inherited them, as from a class with a method next.
var keysSinceRuntime2 = []string{"next", "confirm", "images"}

const maxInheritance = 16

// withInherited adds the settings that t gets through __index, so that a
// validate kept in a base table is not silently skipped.
func withInherited(t *lua.LTable, keys []string) *lua.LTable {
	if t.Metatable == lua.LNil {
		return t
	}
	flat := vm.NewTable(0, len(keys))
	for depth := 0; t != nil && depth < maxInheritance; depth++ {
		for _, key := range keys {
			if value := t.RawGetString(key); value != lua.LNil && flat.RawGetString(key) == lua.LNil {
				vm.SetField(flat, key, value)
			}
		}
		metatable, ok := t.Metatable.(*lua.LTable)
		if !ok {
			break
		}
		t, _ = metatable.RawGetString("__index").(*lua.LTable)
	}
	return flat
}

func (f form) open(key string, keys []string) form {
	defer f.adopt(noSettings, key)
	return f.g.openForm(key, f.get(key), keys, f.err)
}

func (f form) fail(format string, args ...any) {
	complaint := fmt.Sprintf(format, args...)
	f.checkOwn(errors.New(f.what+" "+complaint), complaint)
}

func (f form) check(err error) {
	if *f.err == nil {
		*f.err = err
	}
}

func (f form) get(key string) lua.LValue { return f.table.RawGetString(key) }

func (f form) has(key string) bool { return f.get(key) != lua.LNil }

func (f form) wrong(key, wanted string) {
	f.fail("needs %s to be %s, not %s", key, wanted, f.g.describe(f.get(key)))
}

func (f form) text(key string) string {
	text, ok := f.get(key).(lua.LString)
	if !ok && f.has(key) {
		f.wrong(key, "a string")
	}
	if f.g.isCut(string(text)) {
		f.fail("has %s, which %s", key, cutText)
	}
	return string(text)
}

func (f form) requiredText(key string) string {
	text := f.text(key)
	if text == "" {
		f.fail(`needs %s = "..."`, key)
	}
	return text
}

func (f form) flag(key string) bool {
	flag, ok := f.get(key).(lua.LBool)
	if !ok && f.has(key) {
		f.wrong(key, "true or false")
	}
	return bool(flag)
}

func (f form) number(key string) float64 {
	number, ok := f.get(key).(lua.LNumber)
	switch size := math.Abs(float64(number)); {
	case !ok || !(size <= math.MaxFloat64) || size > 1<<52 && f.g.legacy():
		f.wrong(key, "a finite number")
	case size > maxExact:
		f.wrong(key, "between -2^53 and 2^53, where every whole number is exact")
	default:
		return float64(number)
	}
	return 0
}

// required as the fallback of form.count says that the key must be given.
const required = -1

func (f form) count(key string, least, fallback int) int {
	if !f.has(key) && fallback != required {
		return fallback
	}
	number, ok := f.get(key).(lua.LNumber)
	if !ok || !(number >= lua.LNumber(least) && number <= math.MaxInt32) || float64(number) != math.Trunc(float64(number)) {
		f.wrong(key, "a whole number from "+strconv.Itoa(least))
		return least
	}
	return int(number)
}

// function returns nil if the key is not given.
func (f form) function(key string) lua.LValue {
	if fn, ok := f.get(key).(*lua.LFunction); ok {
		return fn
	}
	if f.has(key) {
		f.wrong(key, "a function")
	}
	return nil
}

func (f form) list(key string) []lua.LValue {
	list, err := f.g.plainList(key, f.get(key))
	f.checkOwn(err, key)
	return list
}
