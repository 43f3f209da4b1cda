package suite

import (
	"errors"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/playtest/literal"
	"github.com/moonhall/moonhall/scripts/vm"
)

// module makes require("moonhall.test").
func (f *testFile) module(name string) lua.LValue {
	if name != "moonhall.test" {
		return nil
	}
	return functions(map[string]lua.LGFunction{
		"case": f.addCase, "start": f.start,
		"equal": assertion(equal), "has": assertion(has), "lacks": assertion(lacks),
		"refused": f.refused, "fails": f.fails,
	})
}

func functions(named map[string]lua.LGFunction) *lua.LTable {
	table := vm.NewTable(0, len(named))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		vm.SetField(table, name, vm.Func(named[name]))
	}
	return table
}

func (f *testFile) addCase(L *lua.LState) int {
	if f.loaded {
		L.RaiseError("test.case belongs at the top level of a file, not inside a test")
	}
	f.cases = append(f.cases, testCase{L.CheckString(1), L.CheckFunction(2)})
	return 0
}

// assertion makes a Lua function of a check that returns its complaint, or "".
func assertion(check func(actual, expected lua.LValue) string) lua.LGFunction {
	return func(L *lua.LState) int {
		if L.GetTop() < 2 {
			L.RaiseError("this check needs the actual value, and then what to compare it with")
		}
		if complaint := check(L.Get(1), L.Get(2)); complaint != "" {
			if note := L.OptString(3, ""); note != "" {
				complaint = note + ": " + complaint
			}
			L.RaiseError("%s", complaint)
		}
		return 0
	}
}

func (f *testFile) refused(L *lua.LState) int {
	f.refusal = nil
	_, err := f.sandbox.Call(L.CheckFunction(1))
	if err == nil {
		L.RaiseError("expected a refusal, but the game took the move")
	}
	if f.refusal == nil {
		f.sandbox.Raise(L, err)
	}
	return expectText(L, "the refusal gives another reason", f.refusal.Message)
}

func (f *testFile) fails(L *lua.LState) int {
	_, err := f.sandbox.Call(L.CheckFunction(1))
	if err == nil {
		L.RaiseError("expected an error, but there was none")
	}
	failure, ok := errors.AsType[*vm.Error](err)
	if !ok || failure.Limit != "" {
		f.sandbox.Raise(L, err)
	}
	return expectText(L, "the error says something else", failure.Message)
}

func expectText(L *lua.LState, complaint, text string) int {
	if wanted := L.OptString(2, ""); !strings.Contains(text, wanted) {
		L.RaiseError("%s\nexpected: %s\n  actual: %s", complaint, literal.Quote(wanted), literal.Quote(text))
	}
	L.Push(lua.LString(text))
	return 1
}
