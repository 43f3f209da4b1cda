package game_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

func TestATimeoutIsToldOnlyToThoseWhoKnewOfTheAsk(t *testing.T) {
	const (
		own, moved, all = "Your time ran out.|", "A move was made for you.|", "Player 1 ran out of time.|"
		timeout, answer = `{"seat":1,"timeout":true}`, `{"seat":1,"value":1}`
		rest            = `{"seat":2,"value":1},{"seat":3,"value":1},`
	)
	for name, c := range map[string]struct{ body, moves, own, others string }{
		"a turn":                      {`public.mover = a ask(a, "move")`, timeout, all + moved, all},
		"one of several to play":      {`public.mover = { b, a } ask(a, "move")`, timeout, all + moved, all},
		"a turn that goes on":         {`public.mover = a ask(a, "move") ask(a, "move")`, answer + "," + timeout, all + moved, all},
		"nothing stands in":           {`public.mover = a a:ask({ name = "move", choices = { 1 }, default = false })`, timeout, all, all},
		"a wolf at night":             {`ask(a, "kill")`, timeout, own + moved, ""},
		"another's turn":              {`public.mover = b ask(a, "kill")`, timeout, own + moved, ""},
		"a mark that was left":        {`public.mover = a ask(a, "speak") ask(a, "kill")`, answer + "," + timeout, own + moved, ""},
		"a race":                      {`public.mover = a room:race({ a }, { name = "react", choices = { 1 } })`, timeout, own, ""},
		"behind a delay":              {`public.mover = a room:first(function() ask(a, "react") end, function() room:delay(99) end)`, timeout, own + moved, ""},
		"a step that is unseen":       {`public.mover = a ask(a, "peek") ask(a, "move")`, timeout, own + moved, ""},
		"a turn off the layout":       {`public.mover, public.turn = b, a ask(a, "move")`, timeout, all + moved, all},
		"a count of turns":            {`public.mover, public.turn = b, 1 ask(a, "kill")`, timeout, own + moved, ""},
		"a public race":               {`room:race({ a }, { name = "guess", choices = { 1 }, public = true })`, timeout, all, all},
		"public, and else unseen":     {`a:ask({ name = "peek", choices = { 1 }, public = true }) ask(a, "move")`, timeout, all + moved, all},
		"a turn kept secret":          {`public.mover = a a:ask({ name = "move", choices = { 1 }, public = false })`, timeout, own + moved, ""},
		"all must answer":             {`room:ask_all(room.players, { name = "bid", choices = { 1 } })`, rest + timeout, all + moved, all},
		"the first of all to be late": {`room:ask_all(room.players, { name = "bid", choices = { 1 } })`, timeout + "," + strings.TrimSuffix(rest, ","), all + moved, all},
		"a sealed default":            {`room:ask_all(room.players, { name = "bid", choices = { 1 }, default = 1 })`, rest + timeout, own + moved, ""},
		"all may pass":                {`room:ask_all(room.players, { name = "react", choices = { 1 }, optional = true })`, rest + timeout, own, ""},
		"a pack of wolves":            {`room:ask_all({ a, b }, { name = "kill", choices = { 1 } })`, `{"seat":2,"value":1},` + timeout, own + moved, ""},
		"a secret controller":         {`a:control(b) ask(b, "kill")`, `{"seat":2,"timeout":true}`, own + moved, ""},
	} {
		t.Run(name, func(t *testing.T) {
			tb := lay(t, load(t, `return { players = 3, layout = { widgets = { { type = "seats", turn = "public.mover" } } }, play = function(room)
			  local public, a, b = room.public, unpack(room.players)
			  local function ask(p, name) p:ask({ name = name, choices = { 1 } }) end
			  `+c.body+`
			  public.dawn = true
			  a:ask({ name = "next", choices = { 1 } })
			end }`), playtest.Scenario{}, game.DefaultLimits())
			tb.Start()
			for move := range strings.SplitSeq(strings.ReplaceAll(c.moves, "},", "} "), " ") {
				tb.must(move)
			}
			for viewer, want := range []string{c.others, c.own, c.others, c.others} {
				var step wire.Step
				if err := json.Unmarshal(tb.Game.Snapshot(viewer, 0), &step); err != nil {
					t.Fatal(err)
				}
				if got := strings.Join(append(step.Log, ""), "|"); got != want || step.TimedOut != (viewer == 1) {
					t.Errorf("viewer %d reads %q, not %q, and timed_out is %v", viewer, got, want, step.TimedOut)
				}
			}
			tb.checkReplay()
			tb.must(answer)
			if last := tb.frames[1][len(tb.frames[1])-1]; strings.Contains(last, "timed_out") {
				t.Errorf("an answer leaves %s", last)
			}
		})
	}
}
