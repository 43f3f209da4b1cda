package vm

import (
	"cmp"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// These read a library function's arguments with Lua 5.1's conversions and messages.

func (t *luaThread) failArgument(n int, problem string) {
	called := calledAs(t.state.currentFrame)
	if called.Kind == "method" {
		n--
		if n == 0 {
			t.fail("calling '%s' on bad self (%s)", called.Name, problem)
		}
	}
	t.fail("bad argument #%d to '%s' (%s)", n, cmp.Or(called.Name, "?"), problem)
}

func (t *luaThread) failType(n int, wanted string) {
	got := "no value"
	if n <= t.L.GetTop() {
		got = t.L.Get(n).Type().String()
	}
	t.failArgument(n, fmt.Sprintf("%s expected, got %s", wanted, got))
}

func (t *luaThread) checkAny(n int) lua.LValue {
	if n > t.L.GetTop() {
		t.failArgument(n, "value expected")
	}
	return t.L.Get(n)
}

func (t *luaThread) checkTable(n int) *lua.LTable {
	table, ok := t.L.Get(n).(*lua.LTable)
	if !ok {
		t.failType(n, "table")
	}
	return table
}

func (t *luaThread) checkFunction(n int) *lua.LFunction {
	fn, ok := t.L.Get(n).(*lua.LFunction)
	if !ok {
		t.failType(n, "function")
	}
	return fn
}

func (t *luaThread) checkString(n int) string {
	text, ok := t.toString(t.L.Get(n))
	if !ok {
		t.failType(n, "string")
	}
	return text
}

func (t *luaThread) optionalString(n int, otherwise string) string {
	if isNil(t.L.Get(n)) {
		return otherwise
	}
	return t.checkString(n)
}

func (t *luaThread) checkNumber(n int) float64 {
	x, ok := t.toNumber(t.L.Get(n))
	if !ok {
		t.failType(n, "number")
	}
	return x
}

// largestInteger bounds integer arguments, since processors differ on how a
// larger number converts.
const largestInteger = 1 << 53

func (t *luaThread) checkInt(n int) int {
	x := t.checkNumber(n)
	if math.IsNaN(x) {
		return 0
	}
	return int(min(max(x, -largestInteger), largestInteger))
}

func (t *luaThread) optionalInt(n, otherwise int) int {
	if isNil(t.L.Get(n)) {
		return otherwise
	}
	return t.checkInt(n)
}
