package playtest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/playtest"
)

const buzzer = `return { players = { min = 2, max = 3 }, play = function(room)
  room:on("buzz", function(p) return room:wake("buzz", p), "not now" end)
  room:delay(5)
  room.public.buzzer = room:wait("buzz", 10)
  room.public.at = room:now()
  local n = room.players[1]:ask({ name = "n", number = { min = 0, max = 9 }, default = 1 })
  assert(n > 0, "zero")
  room:delay(5)
  return { n = n }
end }`

func TestOutcomes(t *testing.T) {
	rules := load(t, buzzer)
	for line, want := range map[string]string{
		`{}`:                                   `{"state":"playing","result":null,"public":{},"refused":[],"error":null}`,
		`{"inputs":[{"seat":2,"act":"buzz"}]}`: `"public":{"at":5,"buzzer":2},"refused":[]`,
		`{"inputs":[{"advance":9.999}]}`:       `"public":{},`,
		`{"inputs":[{"advance":10},{"seat":2,"act":"buzz"}]}`:                          `"public":{"at":15},"refused":[1]`,
		`{"inputs":[{"seat":1,"value":10},{"seat":1,"value":3},{"seat":1,"value":3}]}`: `"finished","result":{"n":3,"winners":[]},"public":{"at":15},"refused":[0,2]`,
		`{"inputs":[{"seat":1,"timeout":true}]}`:                                       `"result":{"n":1,`,
		`{"inputs":[{"seat":9,"value":1},{"seat":9,"act":"buzz"}]}`:                    `"refused":[0,1]`,
		`{"inputs":[{"seat":1,"value":0},{"seat":1,"value":0}]}`:                       `"refused":[],"error":"game.lua:7: zero"`,
		`{"bots":[1,2],"bot_pause":1}`:                                                 `"state":"finished"`,
		`{"players":4}`:                                                                `"error":"this game is for 2 to 3 players, not 4"`,
		`{"bots":[3]}`:                                                                 `"error":"bots: there is no seat 3"`,
		`{"options":{"x":1}}`:                                                          `"error":"options: unknown key`,
	} {
		if got, _ := json.Marshal(playtest.Run(rules, parse(t, line), limits, nil)); !strings.Contains(string(got), want) {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestABadScenarioNamesTheCause(t *testing.T) {
	for line, want := range map[string]string{
		`[]`:                       "a scenario cannot be a JSON array",
		`{} {}`:                    "each on a line of its own",
		`{"player":2}`:             `unknown field "player"`,
		`{"seat":1}`:               `it belongs to a move, in "inputs"`,
		`{"inputs":[{"seed":1}]}`:  `it belongs beside "inputs"`,
		`{"bots":2}`:               "bots cannot be a JSON number; give a list",
		`{"seed":"7"}`:             "seed cannot be a JSON string",
		`{"players":2.0}`:          "players must be a whole number with no point",
		`{`:                        "put each scenario on one line",
		`{"full_seed":"7"}`:        "64 hexadecimal digits",
		`{"inputs":[{"value":1}]}`: "input 0: seat must be given",
		`{"inputs":[{"seat":1}]}`:  "give exactly one of",
		`{"inputs":[{"seat":1,"value":1,"ask":0}]}`: "by its place from 1",
		`{"inputs":[{"advance":-1}]}`:               "advance must be a number of seconds",
	} {
		if _, err := playtest.ParseScenario([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
