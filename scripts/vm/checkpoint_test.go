package vm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// olderValues returns a function that runs some code on its values, and one that describes them.
const olderValues = `
local function record() return { a = 1, b = 2, c = nil } end
local t, twin, count, words = record(), record(), 0, ("a b c"):gmatch("%%a")
local list, holed = { 3, 1, 2, t }, { 1, 2, nil, nil }
local older = coroutine.wrap(function() while true do coroutine.yield() end end)
local function dump(value)
  local text = (getmetatable(value) and "meta" or "") .. "{"
  for key, item in pairs(value) do text = text .. key .. "=" .. (type(item) == "table" and dump(item) or type(item) == "function" and "f" or item) .. " " end
  return text .. "}"
end
return function() %s end, function()
  t.y, t.x, twin.c, holed[4], holed[3] = 1, 2, 3, 4, nil -- where these land shows what pairs cannot
  local globals = {}
  for name in pairs(_G) do globals[#globals + 1] = name end
  return dump({ t, twin, list, holed, count, words(), #list, globals })
end`

// tentatively runs code, and fails unless that leaves no trace or says that it has.
func tentatively(t *testing.T, code string) vm.Changes {
	t.Helper()
	var dumps [2]lua.LValue
	var changes vm.Changes
	for i := range dumps {
		r := newRoom(t, fmt.Sprintf(olderValues, code))
		chunk, err := r.Load("game.lua")
		call := func(fn lua.LValue) (results []lua.LValue) {
			if err == nil {
				results, err = r.Call(fn)
			}
			if err != nil {
				t.Fatal(code, err)
			}
			return results
		}
		functions := call(chunk)
		if i == 1 {
			changes = r.Tentatively(func() { call(functions[0]) })
		}
		dumps[i] = call(functions[1])[0]
	}
	if changes != vm.Kept && dumps[0] != dumps[1] {
		t.Errorf("%s\nleaves %s\n   not %s", code, dumps[1], dumps[0])
	}
	return changes
}

var tentativeCases = map[vm.Changes][]string{
	vm.Unchanged: {
		`local own = {} for i = 1, 5000 do own[i] = { i, n = i } end for _, item in ipairs(own) do item.n = nil end`,
		`local function counter() local n = 0 return function() return function() n = n + 1 end end end counter()()()`,
		`local first = list[1] list[1] = 0 list[1] = first`, `count = count + 1 count = count - 1`,
		`table.insert(list, 5) table.remove(list)`, `local _ = select("#", unpack(list), rawget, math)`,
		`for _ in ("x y"):gmatch("%a") do end`, `for _ in coroutine.wrap(function() coroutine.yield(1) end) do end`,
		`local own = record() own.z, own.c = 1, 2`,
	},
	vm.PutBack: {
		`t.a = 5`, `t.a = nil`, `t.x = 1 t.x = nil`, `t.c = 1`, `t[7] = 1`, `t[1] = 1`, `rawset(twin, "b", 0)`, `setmetatable(t, {})`,
		`count = count + 1`, `words()`, `local _ = #holed`, `table.insert(list, 1, 0)`, `table.remove(list, 1)`,
		`table.sort(list, function(a, b) return a == t and b ~= t end)`, `for i = 99, 5, -1 do list[i] = i end`,
		`for i = 1, 99 do t["k" .. i] = i end for key in pairs(t) do t[key] = nil end t.z = 1`,
		`pcall(function() twin.a = 0 error("x") end)`, `coroutine.wrap(function() twin.a = 9 end)()`,
	},
	vm.Kept: {`older()`, `fresh = 1 ipairs = nil`, `setfenv(record, {})`, `local _ = _G`, `tostring(t)`, `debug.setmetatable("", nil)`},
}

func TestTentativelySaysWhatChangedAndPutsItBack(t *testing.T) {
	for want, cases := range tentativeCases {
		for _, code := range cases {
			if got := tentatively(t, code); got != want {
				t.Errorf("%s: %d, not %d", code, got, want)
			}
		}
	}
}

func TestAnyRunOfChangesIsPutBack(t *testing.T) {
	random, cases := rand.New(rand.NewPCG(1, 1)), append(tentativeCases[vm.PutBack], tentativeCases[vm.Unchanged][1:]...)
	for range 200 {
		var code strings.Builder
		for range 8 {
			fmt.Fprintf(&code, "do %s end ", cases[random.IntN(len(cases))])
		}
		if tentatively(t, code.String()) == vm.Kept {
			t.Errorf("%s is kept", &code)
		}
	}
}
