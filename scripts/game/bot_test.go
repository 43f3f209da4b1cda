package game_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// needles are shapes with one legal answer v, which draws are unlikely to find.
const needles = `
choices = upto(5000) --> v == 4321
choices = upto(13), pick = { min = 0, max = 5 } --> table.concat(v, " ") == "2 3 5 7 13"
choices = upto(6), pick = { min = 6 } --> table.concat(v) == "615243"
number = { min = -50, max = 50, step = 0.25 } --> v == 49.75
cell = { width = 99, height = 50 } --> v.x == 99 and v.y == 50
fields = { { key = "n", number = { min = 1, max = 999 } }, { key = "p", choices = room.players }, { key = "say", text = { max = 1 } } } --> v.n == 999 and v.p == c and v.say == "w"
one_of = { { key = "no" }, { key = "at", cell = { width = 70, height = 70 } } } --> v.key == "at" and v.value.x + v.value.y == 140
`

const upto = "local function upto(n) local t = {} for i = 1, n do t[i] = i end return t end\n"

func TestABotFindsTheOneLegalAnswerOfAnyFiniteShape(t *testing.T) {
	eachCase(t, needles, func(t *testing.T, shape, legal string) {
		tb := bare(t, upto+fmt.Sprintf(`local function legal(v) return %s end
local found = a:ask({ name = "search", validate = legal, %[2]s })
local tries = 0
local again = a:ask({ name = "own", %[2]s, bot = function() return found end, validate = function(v) tries = tries + 1; return legal(v) end })
room.public = { legal(found), legal(again), tries }`, legal, shape), game.DefaultLimits(), 1)
		tb.wantPublic(`{"1":true,"2":true,"3":1}`)
		tb.checkReplay()
	})
}

func TestBotsPauseLikePeopleAndStayInsideTheDeadline(t *testing.T) {
	rules := load(t, playing(`local pauses, distinct = {}, 0
for _ = 1, 50 do
  local began = room:now()
  a:ask({ name = "q", choices = { 1 } })
  local pause = room:now() - began
  assert(pause > 0.999 and pause < 3.001, pause)
  if not pauses[pause] then pauses[pause], distinct = true, distinct + 1 end
end
room.public = { distinct > 40, (select(2, a:ask({ name = "q", choices = { 1 }, timeout = 0.1 }))) }`))
	tb := lay(t, rules, playtest.Scenario{Bots: []int{1, 2, 3}, BotPause: 2}, game.DefaultLimits())
	tb.Start()
	tb.wantPublic(`{"1":true,"2":"answered"}`)
}

func TestAControlledSeatIsAnsweredByWhoeverPlaysIt(t *testing.T) {
	const body = `a:control(b); b:ask({ name = "q", choices = { 1 } })`
	for bot, want := range map[int]game.State{1: game.Finished, 2: game.Playing} {
		if got := bare(t, body, game.DefaultLimits(), bot).Game.State(); got != want {
			t.Errorf("with a bot in seat %d the game is %s", bot, got)
		}
	}
}
