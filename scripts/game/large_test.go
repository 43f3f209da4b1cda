package game_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// meddleWithLarge changes a large list and a large map a little in each step, mostly
// below their own entries, and sends a copy that is read afresh.
const meddleWithLarge = `local shared, list, map = { n = 0 }, {}, {}
for i = 1, 260 do list[i], map["u" .. i] = { hp = 0, shared = i % 50 == 0 and shared }, { { hp = 0 }, a } end
room.public.list, room.public.map = list, map
local function one() return list[math.random(20)] end
local changes = {
  function() one().hp = math.random(3) end,
  function() shared.n = shared.n + 1 end,
  function() map["u" .. math.random(9)][1].hp = math.random(3) end,
  function() one().bag = { math.random(3) } end,
  function() for i = 1, 20 do if list[i].bag then table.insert(list[i].bag, i) end end end,
  function() one().bag = nil end,
  function() one().shared = shared end,
  function() local item = one(); item.hp = item.hp end,
  function() end,
}
local upheavals = {
  function() table.insert(list, 1, { hp = 9 }) end,
  function() map["a" .. math.random(99)] = { {} } end,
  function() for _, item in ipairs(list) do item.hp = math.random(3) end end,
  function() setmetatable({}, { __newindex = one() }).hp = 7 end,
  function() list = { unpack(list) }; room.public.list = list end,
  function() room.public.list, room.public.map = room.public.map, room.public.list end,
}
for _ = 1, 150 do
  local kinds = math.random(25) == 1 and upheavals or changes
  kinds[math.random(#kinds)]()
  room:send("afresh", room.public)
  room:delay(1)
end
list[1].hp, list[2].hp = "shown", print`

func TestALargeViewFollowsEveryWrite(t *testing.T) {
	rules := load(t, playing(meddleWithLarge))
	for seed := range seeds(5) {
		var watcher client
		var lastGood string
		table, err := playtest.NewTable(rules, playtest.Scenario{Seed: seed}, game.DefaultLimits(), func(g *game.Game, _ game.Output) {
			if g.State() == game.Failed {
				return
			}
			var step struct{ Events []struct{ Data any } }
			if err := json.Unmarshal(g.Frame(game.Watcher), &step); err != nil {
				t.Fatal(err)
			}
			watcher.receive(t, g.Frame(game.Watcher))
			lastGood = string(g.Public())
			if !reflect.DeepEqual(watcher.View["public"], step.Events[0].Data) {
				t.Fatalf("seed %d: at %d ms the patches have led to another view", seed, g.Now())
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		if g := table.Game; g.State() != game.Failed || string(g.Public()) != lastGood {
			t.Errorf("seed %d: the game is %s, or shows some of the step that failed", seed, g.State())
		}
		if _, err := game.Replay(rules, table.Record, game.Config{Limits: game.DefaultLimits()}); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

// Which way a large view is read depends on how much the rules write elsewhere.
func TestALargeViewHasOneDigestHoweverItIsRead(t *testing.T) {
	const body = `local list = {}
for i = 1, 300 do list[i] = { hp = 0 } end
room.public.list = list
for i = 1, 20 do
  list[i].hp = i
  for _ = 1, %d do local scratch = {}; scratch.x = 1 end
  room:delay(1)
end`
	few, many := begin(t, fmt.Sprintf(body, 0)), load(t, playing(fmt.Sprintf(body, 100)))
	if _, err := game.Replay(many, few.Record, few.config); err != nil {
		t.Error(err)
	}
}
