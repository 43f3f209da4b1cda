package game_test

import (
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestAnAnswerIsLabelledForPeople(t *testing.T) {
	const cards = `choices = { { name = "Ward" }, { name = "<Fire>" } }`
	for _, c := range [][3]string{
		{cards, `2`, `"<Fire>"`},
		{cards + `, labels = { "Guard", "Burn" }`, `2`, `"Burn"`},
		{cards + `, pick = {}`, `[2,1]`, `["<Fire>","Ward"]`},
		{cards + `, hidden = true`, `2`, `2`},
		{cards, `3`, `3`},
		{`choices = { { x = 1 }, 7 }`, `1`, `{"x":1}`},
		{`choices = { { x = 1 }, 7 }`, `2`, `7`},
		{`choices = { 5, 7 }`, `7`, `7`},
		{`choices = { b, c }`, `3`, `"Player 3"`},
		{`one_of = { { key = "play", ` + cards + `, next = function() return { choices = { b } } end } }`, `{"key":"play","value":[1,2]}`, `{"key":"play","value":["Ward","Player 2"]}`},
		{`cell = { width = 2, height = 2 }`, `{"x":1,"y":2}`, `{"x":1,"y":2}`},
	} {
		g := begin(t, `a:ask({ name = "q", `+c[0]+` })`).Game
		if got := g.Labelled(game.Input{Kind: game.Answer, Seat: 1, ID: 1, Value: []byte(c[1])}); string(got) != c[2] {
			t.Errorf("%s with %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
