package vm_test

import (
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// The model keeps the same entries under string keys, which never move.
func TestTablesAgreeWithAModel(t *testing.T) {
	expectOutput(t, `
		local function check(t, model)
			local count, n = 0, #t
			assert((n == 0 or t[n] ~= nil) and t[n + 1] == nil, "# is no border")
			for k, v in pairs(t) do count = count + 1; assert(model[tostring(k)] == v and t[k] == v) end
			for _ in pairs(model) do count = count - 1 end
			assert(count == 0, "pairs missed or repeated a key")
		end
		for round = 1, 150 do
			local t, model, range = {}, {}, 2 ^ math.random(2, 8)
			local function set(k, v) t[k], model[tostring(k)] = v, v end
			for step = 1, 200 do
				local action = math.random(20)
				if action <= 9 then set(math.random(-1, range), step)
				elseif action <= 12 then set(math.random(range), nil)
				elseif action <= 14 then set(#t + 1, step)
				elseif action == 15 then set(#t, nil)
				elseif action == 16 then set("k" .. math.random(range), step % 3 == 0 or nil)
				elseif action == 17 then model[tostring(#t + 1)] = step; table.insert(t, step)
				elseif action == 18 and #t > 0 then model[tostring(#t)] = nil; table.remove(t)
				elseif action == 19 then check(t, model)
				elseif step % 4 == 0 then
					-- Clearing and changing entries during a traversal must not lose others.
					local left = 0
					for _ in pairs(model) do left = left + 1 end
					for k in pairs(t) do left = left - 1; set(k, math.random(2) == 1 and step or nil); local _ = #t end
					assert(left == 0)
				end
			end
			check(t, model)
			require("host").ask()
		end`, "")
}

func TestListAndFieldsCoverATable(t *testing.T) {
	_, results, err := newRoom(t, `local t = {"a", nil, "c", "d", z = 1, [900] = 2, gone = 3, a = 4}
		t[4], t.gone = nil; return t`).spawn().Resume()
	if err != nil {
		t.Fatal(err)
	}
	table := results[0].(*lua.LTable)
	got := fmt.Sprint(vm.List(table), vm.Get(table, lua.LNumber(900)), vm.Get(table, lua.LNumber(3)))
	for key, value := range vm.Fields(table) {
		got += fmt.Sprintf(" %v=%v", key, value)
	}
	if want := "[a nil c] 2c z=1 900=2 a=4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	walk := func() {
		for range vm.Fields(table) {
			continue
		}
	}
	if allocations := testing.AllocsPerRun(10, walk); allocations > 0 {
		t.Errorf("Fields allocated %v times", allocations)
	}
}
