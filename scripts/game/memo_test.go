package game_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// askedAgain now and then changes a part of its specs, also in steps that ask nothing. With
// fresh it asks with copies, and keeps its action from being remembered.
const askedAgain = `
local fresh = %v
local function copy(value)
  if not fresh or type(value) ~= "table" or getmetatable(value) then return value end
  local copied = {}
  for key, item in pairs(value) do copied[key] = copy(item) end
  return copied
end
local card, range, hand = { rank = 1 }, { min = 1, max = 3 }, { "x", "y" }
local stage = { choices = hand }
local spec = { name = "turn", prompt = "Go", optional = true, data = { card }, one_of = {
  { key = "play", choices = { card, b } }, { key = "bid", number = range },
} }
local staged = { name = "staged", optional = true, choices = { 1, 2, 3, 4 }, next = function(n)
  if math.random(8) == 1 then stage.prompt = "After " .. n end
  return copy(stage)
end }
room:on("show", { choices = fresh and setmetatable(hand, {}) or hand }, function() end)
local changes = {
  function() card.rank = card.rank + 1 end,
  function() range.max = range.max + 1 end,
  function() spec.prompt = spec.prompt .. "!" end,
  function() table.insert(spec.one_of[1].choices, { rank = 0 }) end,
  function() setmetatable(spec, not getmetatable(spec) and { __index = { confirm = "Sure?" } } or nil) end,
  function() table.insert(hand, "z" .. #hand) end,
}
while true do
  local change = changes[math.random(4 * #changes)]
  if change then change() end
  if math.random(3) == 1 then room:delay(1) else a:ask(copy(math.random(4) == 1 and staged or spec)) end
end`

func TestASpecThatIsGivenAgainShowsEveryChange(t *testing.T) {
	for seed := range seeds(10) {
		play := func(fresh bool) (frames []string, digests []uint64) {
			tb := lay(t, load(t, playing(fmt.Sprintf(askedAgain, fresh))), playtest.Scenario{Seed: seed, Manual: true}, game.DefaultLimits())
			tb.Start()
			for range 60 {
				if len(tb.Game.Asks()) > 0 {
					tb.must(`{"seat":1,"pass":true}`)
				} else {
					tb.must(`{"timer":true}`)
				}
			}
			for _, entry := range tb.Record.Entries {
				digests = append(digests, entry.Digest)
			}
			return tb.frames[1], digests
		}
		frames, digests := play(false)
		wantFrames, wantDigests := play(true)
		if !reflect.DeepEqual(frames, wantFrames) || !reflect.DeepEqual(digests, wantDigests) {
			t.Fatalf("seed %d: with one spec the frames are\n%v\nbut with copies\n%v", seed, frames, wantFrames)
		}
	}
}
