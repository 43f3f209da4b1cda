package game_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestAReloadFindsTheTablesThatWereChosen(t *testing.T) {
	const (
		ward, fire, heal = `{ name = "Ward", cost = 1 }`, `{ name = "Fire", cost = 3 }`, `{ name = "Heal", cost = 1 }`
		gone             = "no longer among the choices"
	)
	list := func(items ...string) string { return "choices = { " + strings.Join(items, ", ") + " }" }
	staged := func(first, second string) string { return first + ", next = function() return { " + second + " } end" }
	for _, c := range []struct{ old, answer, changed, want string }{
		{list(ward, heal), `1`, list(fire, ward, heal), `{"cost":1,"name":"Ward"}`},
		{list(ward, fire), `2`, list(`{ name = "Fire", cost = 2 }`, ward), `{"cost":2,"name":"Fire"}`},
		{list(ward), `1`, list(heal), gone},
		{list(`{ id = 1, name = "Ward" }`), `1`, list(`{ id = 1, name = "Fire" }`), gone},
		{list(`{ id = 1, label = "Town" }`, `{ id = 2, label = "Town" }`), `2`, list(`{ id = 2, label = "Village" }`), `{"id":2,"label":"Village"}`},
		{list(`{ name = "Pawn", x = 1 }`, `{ name = "Pawn", x = 2 }`), `1`, list(`{ name = "Pawn", x = 2 }`), gone},
		{list(`{ x = 1 }`, `{ x = 2 }`), `2`, list(`{ x = 2, new = true }`, `{ x = 1, new = true }`), `{"new":true,"x":2}`},
		{list(`{ x = 1 }`, `{ x = 1, twice = true }`), `1`, list(`{ x = 1, twice = true }`), gone},
		{list(`{ x = 1 }`), `1`, list(`{ x = 1, y = 1 }`, `{ x = 1, y = 2 }`), gone},
		{list(`{ 1, 2 }`, `{ 1, 3 }`), `2`, list(`{ 1, 3, 4 }`, `{ 1, 3 }`), `[1,3]`},
		{list(`{ n = 1 }`, `{ n = 2 }`) + `, labels = { "a", "b" }`, `1`, list(`{ n = 5 }`, `{ n = 6 }`) + `, labels = { "b", "a" }`, `{"n":6}`},
		{list(`{ n = 1 }`) + `, labels = { "tha" }`, `1`, list(`{ n = 1 }`) + `, labels = { "the" }`, `{"n":1}`},
		{list(ward, heal, ward) + ", pick = {}", `[3,1]`, list(ward, ward, fire) + ", pick = {}", `[{"cost":1,"name":"Ward"},{"cost":1,"name":"Ward"}]`},
		{list(ward, ward) + ", pick = {}", `[1,2]`, list(ward, fire) + ", pick = {}", gone},
		{list(ward, heal) + ", hidden = true", `1`, list(heal, ward) + ", hidden = true", `{"cost":1,"name":"Heal"}`},
		{list(ward, `"pass"`), `2`, list(`"pass"`), `"pass"`},
		{list("3", "1"), `1`, list("3", "1", ward), `1`},
		{staged(list(ward, heal), list(`{ x = 1 }`, `{ x = 2 }`)), `[2,1]`, staged(list(heal), list(`{ x = 2 }`, `{ x = 1 }`)), `[{"cost":1,"name":"Heal"},{"x":1}]`},
		{`one_of = { { key = "k", ` + list(ward, heal) + ` } }`, `{"key":"k","value":2}`, `one_of = { { key = "k", ` + list(heal, ward) + ` } }`, `{"key":"k","value":{"cost":1,"name":"Heal"}}`},
		{`fields = { { key = "k", ` + list(ward, heal) + ` } }`, `{"k":2}`, `fields = { { key = "k", ` + list(heal, ward) + ` } }`, `{"k":{"cost":1,"name":"Heal"}}`},
	} {
		for move, rules := range map[string]string{
			`{"seat":1,"value":`:           `room.public.got = room.players[1]:ask({ name = "c", SHAPE })`,
			`{"seat":1,"act":"c","value":`: `room:on("c", { SHAPE }, function(_, got) room.public.got = got end) room.players[2]:ask({ name = "wait", choices = { 1 } })`,
		} {
			tb := begin(t, strings.Replace(rules, "SHAPE", c.old, 1), move+c.answer+"}")
			tb.Record = game.WithMeanings(tb.Game.Rules(), tb.Record, tb.config)
			g, result := reloaded(t, load(t, playing(strings.Replace(rules, "SHAPE", c.changed, 1))), tb)
			if cut := strings.Contains(result.Note, gone); cut != (c.want == gone) || !cut && string(g.Public()) != `{"got":`+c.want+"}" {
				t.Errorf("%s of %s in %s gives %s and %q, want %s", c.answer, c.old, c.changed, g.Public(), result.Note, c.want)
			}
		}
	}
}
