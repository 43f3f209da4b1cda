package game_test

import (
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

const revisedOrders = `for round = 1, 2 do
  room.public[tostring(round)] = room:ask_all({ a, b }, { name = "go", number = { min = 1, max = 9 }, optional = true, timeout = false }, { revise = true })
end`

func TestReloadKeepsRevisedAnswers(t *testing.T) {
	tb := begin(t, revisedOrders, `{"seat":1,"value":1}`, `{"seat":1,"value":2}`, `{"seat":2,"value":3}`, `{"seat":2,"value":4}`, `{"seat":2,"value":5}`)
	g, result := reloaded(t, load(t, playing("room.public.new = true\n"+revisedOrders)), tb)
	g.Step(game.Input{Kind: game.Answer, Seat: 1, ID: g.Asks()[0].ID, Value: []byte("6")})
	if want := `{"1":{"1":2,"2":3},"2":{"1":6,"2":5},"new":true}`; string(g.Public()) != want || result.Note != "" {
		t.Errorf("got %s and %q, want %s", g.Public(), result.Note, want)
	}
}

func TestNobodyWaitsForAnAnswerThatMayBeRevised(t *testing.T) {
	tb := begin(t, revisedOrders, `{"seat":1,"value":1}`, `{"seat":1,"away":true}`)
	if turns := tb.Game.Turns(); len(turns) != 1 || turns[0].Seat != 2 {
		t.Errorf("the turns are %v", turns)
	}
	if next := tb.Game.Next(); next.At != game.Never {
		t.Errorf("this is due: %+v", next)
	}
}

func TestEndlessRevisionsFailNoGame(t *testing.T) {
	limits := game.DefaultLimits()
	limits.GameSteps, limits.SeatInputBytes = 10, 2000
	for _, move := range []string{`{"seat":1,"value":1}`, `{"seat":1,"pass":true}`} {
		tb := lay(t, load(t, playing(revisedOrders)), playtest.Scenario{}, limits)
		tb.Start()
		var refusal *game.Refusal
		for n := 0; n < 1000 && refusal == nil; n++ {
			refusal = tb.play(move)
		}
		if refusal == nil || refusal.Code != game.CodeRateLimited {
			t.Errorf("%s was refused with %v", move, refusal)
		}
		tb.must(`{"seat":2,"value":1}`)
	}
}
