package playtest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/playtest"
)

const peek = `return { players = 2, play = function(room)
  local a, b = unpack(room.players)
  a.private.card, b.private.card = "ace", "two"
  b:send("whisper", { n = 7 })
  room:log("dealt")
  local card = a:ask({ name = "play", undo = true, choices = { { name = "Bolt" }, { name = "Bust" } } })
  assert(card.name == "Bolt", "bust")
  room:log("played")
  room:ask_all({ a, b }, { name = "reply", choices = { "yes" } })
  return { winners = { b } }
end }`

func TestEnvShowsEachSeatItsOwnViewAsksAndNews(t *testing.T) {
	env := playtest.NewEnv(load(t, peek), limits, nil)
	defer env.Close()
	var reply struct {
		State string
		Seats []json.RawMessage
	}
	if err := json.Unmarshal(env.Reply([]byte(`{"reset":{}}`)), &reply); err != nil || reply.State != "playing" || len(reply.Seats) != 2 {
		t.Fatal(err, reply)
	}
	first, second := string(reply.Seats[0]), string(reply.Seats[1])
	if want := `{"view":{"public":{},"private":{"2":{"card":"two"}}},"asks":[],"actions":[],"events":[{"name":"whisper","data":{"n":7}}],"log":["dealt"]}`; second != want {
		t.Errorf("got  %s\nwant %s", second, want)
	}
	if !strings.Contains(first, `"ace"`) || !strings.Contains(first, `{"key":2,"value":{"name":"Bust"}}`) || strings.Contains(first, `"two"`) || strings.Contains(first, "whisper") {
		t.Error(first)
	}
}

func TestEnvAnswersEveryLineAndGoesOn(t *testing.T) {
	env := playtest.NewEnv(load(t, peek), limits, nil)
	defer env.Close()
	for _, step := range [][2]string{
		{`{"seat":1,"value":1}`, `{"refused":"there is no game yet; send {\"reset\": {}} first","state":null,"result":null,"seats":[]}`},
		{`{"reset":{"seed":3}}`, `{"refused":null,"state":"playing","result":null,`},
		{`{"reset":{"players":9}}`, `{"refused":"this game is for 2 players, not 9","state":"playing"`},
		{`{"reset":{},"seat":1,"value":1}`, `on lines of their own`},
		{`{"seat":1,"value":`, `the JSON ends too soon`},
		{`[1]`, `a request cannot be a JSON array`},
		{`{"seat":"one","value":1}`, `"refused":"seat cannot be a JSON string; give a whole number"`},
		{`{"sit":1}`, `unknown field \"sit\"`},
		{`{"rest":{}}`, `"refused":"unknown field \"rest\"; did you mean \"reset\"?"`},
		{`{"reset":{"player":2}}`, `did you mean \"players\"?`},
		{`{"reset":{},"seed":2}`, `it belongs inside \"reset\"`},
		{`{"reset":{"seat":2}}`, `it belongs to a move, on a line of its own`},
		{`{"reset":true}`, `reset cannot be a JSON bool; give an object`},
		{`{"reset":{},"seat":1}`, `on lines of their own`},
		{`{"reset":null}`, `"refused":"send a move, such as`},
		{`{'seat':1}`, `the request is not JSON, at byte 2`},
		{`{"seat":9,"value":1}`, `there is no seat 9; the last is 2`},
		{`{"seat":2,"value":"yes"}`, `seat 2 has no open ask`},
		{`{"seat":1,"value":3}`, `not one of the choices`},
		{`{"seat":1,"value":1}`, `"events":[],"log":["played"]}]}`},
		{`{"seat":1,"undo":true}`, `"name":"play"`},
		{`{"seat":1,"value":2}`, `"state":"failed","result":null,"error":"game.lua:7: bust"`},
		{`{"reset":{"bots":[2],"inputs":[{"seat":1,"value":1},{"seat":1,"value":"yes"}]}}`, `{"refused":null,"state":"finished","result":{"winners":[2]}`},
		{`{"seat":1,"value":1}`, `"refused":"the game is over"`},
		{`{"reset":{"inputs":[{"seat":2,"pass":true}]}}`, `"refused":"input 0: seat 2 has no open ask"`},
	} {
		reply := env.Reply([]byte(step[0]))
		if !strings.Contains(string(reply), step[1]) || !json.Valid(reply) || strings.Index(string(reply), "\n") != len(reply)-1 {
			t.Errorf("%s\n got %s\nwant %s", step[0], reply, step[1])
		}
	}
}
