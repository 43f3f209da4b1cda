package game_test

import (
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestJoining(t *testing.T) {
	for name, c := range map[string]struct {
		lateJoin, handler string
		input             game.Input
		public            string
		botMoves          bool
	}{
		"the rules hear of it":             {"true", `room.public.heard = p.name .. tostring(p.bot)`, game.Joining(2, "Zoë"), `{"heard":"Zoëfalse"}`, false},
		"their error costs nobody a seat":  {"true", `room.public.heard = 1 error("no")`, game.Joining(2, "Zoë"), `{}`, false},
		"a person's seat is not taken":     {"true", `room.public.heard = 1`, game.Joining(1, "Zoë"), `{}`, true},
		"no player can send it":            {"true", `room.public.heard = 1`, game.Input{Kind: game.Act, Seat: 1, Name: "join"}, `{}`, true},
		"an older game keeps its own join": {"nil", `room.public.heard = 1`, game.Input{Kind: game.Act, Seat: 1, Name: "join"}, `{"heard":1}`, true},
	} {
		t.Run(name, func(t *testing.T) {
			source := `return { players = 2, late_join = ` + c.lateJoin + `, play = function(room)
				room:on("join", function(p) ` + c.handler + ` end)
				room.players[2]:ask({ name = "pick", choices = { 1 }, timeout = 60 })
			end }`
			rules, err := game.Load(bundle.New("late", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
			if err != nil {
				t.Fatal(err)
			}
			header := game.Header{Runtime: game.Runtime, Options: []byte("{}"), Seats: []game.Seat{{Name: "Ann"}, {Name: "Bot 1", Bot: true}}}
			g := game.New(rules, header, game.Config{Limits: game.DefaultLimits(), ForgiveInputs: true, BotPauseMillis: 1000})
			defer g.Close()
			record := game.Record{Header: header}
			for _, in := range []game.Input{{Kind: game.Start}, c.input} {
				if out := g.Step(in); out.Ran {
					record.Entries = append(record.Entries, out.Entry)
				}
			}
			if public, next := string(g.Public()), g.Next().Kind; public != c.public || (next == game.BotTurn) != c.botMoves {
				t.Errorf("the view is %s, and next comes a %v", public, next)
			}
			again, err := game.Replay(rules, record, game.Config{Limits: game.DefaultLimits()})
			if err != nil {
				t.Fatal(err)
			}
			again.Close()
		})
	}
}
