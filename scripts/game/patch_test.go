package game_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// churn edits every view at random, and with each step sends the views whole as
// events, which are copied by another path than the one that makes patches.
const churn = `
local KEYS = { "a", "b", "c/d", "~0", "", "月", "\1", "10" }
local function any(list) return list[math.random(#list)] end
local function value(depth)
  local kind = math.random(depth > 3 and 4 or 7)
  if kind <= 4 then return ({ math.random(3) / 2, any(KEYS), math.random(2) == 1, any(room.players) })[kind] end
  local t = kind == 7 and moonhall.map() or {}
  for i = 1, math.random(0, 4) do t[kind == 5 and i or any(KEYS)] = value(depth + 1) end
  return t
end
local function edit(t, depth)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  local key = #keys > 0 and any(keys)
  if key and type(t[key]) == "table" and not t[key].seat and math.random(4) > 1 then return edit(t[key], depth + 1) end
  local is_list = depth > 0 and not getmetatable(t) and (#t > 0 or not key and math.random(2) == 1)
  local how = math.random(3)
  if key and how == 1 then
    t[key] = value(depth)
  elseif key and how == 2 then
    if is_list then table.remove(t, key) else t[key] = nil end
  elseif is_list then
    table.insert(t, math.random(#t + 1), value(depth))
  else
    t[any(KEYS)] = value(depth)
  end
end
local shared = moonhall.map()
room.public.shared, a.private.shared = shared, shared
moonhall.map(room.public)
while true do
  for _ = 1, math.random(0, 6) do edit(any({ room.public, shared, any(room.players).private }), 0) end
  if math.random(5) == 1 then any(room.players):control(any(room.players)) end
  room:send("public", room.public)
  room:delay(1)
end`

func TestPatchesAddUpToTheView(t *testing.T) {
	rules := load(t, playing(churn))
	for seed := range seeds(100) {
		// The table itself holds each viewer's patched view against a snapshot.
		tb := lay(t, rules, playtest.Scenario{Seed: seed, Manual: true}, game.DefaultLimits())
		tb.onStep = func(g *game.Game, _ game.Output) {
			var frame struct{ Events []struct{ Data any } }
			if err := json.Unmarshal(g.Frame(game.Watcher), &frame); err != nil || g.Failure() != nil {
				t.Fatal(err, g.Failure())
			}
			if got, want := tb.clients[game.Watcher].View["public"], frame.Events[0].Data; !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: patches give\n%v\nbut the rules have\n%v", seed, got, want)
			}
		}
		tb.Start()
		for range 25 {
			tb.must(`{"timer":true}`)
		}
	}
}
