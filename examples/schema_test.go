package examples_test

import (
	"math/rand/v2"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

func TestStepsFitTheProtocolsSchema(t *testing.T) {
	check := halltest.SchemaOf("Step")
	for _, id := range exampleIDs {
		t.Run(id, func(t *testing.T) {
			rules, random := example(t, id), rand.New(rand.NewPCG(1, 1))
			answers := 0
			tb := begin(t, rules, playtest.Scenario{Seed: 1, Players: rules.Info.Players.Min}, func(g *game.Game, _ game.Output) {
				for viewer := range rules.Info.Players.Min + 1 {
					if frame := g.Frame(viewer); frame != nil {
						if err := check(string(frame)); err != nil {
							t.Fatal(err)
						}
					}
				}
			})
			for range 20 {
				var asks []wire.Ask
				for seat := range rules.Info.Players.Min {
					snapshot := tb.Game.Snapshot(seat+1, tb.Game.Now())
					if err := check(string(snapshot)); err != nil {
						t.Fatal(err)
					}
					asks = append(asks, decode[wire.Step](t, snapshot).Asks...)
				}
				if len(asks) == 0 {
					tb.advance(30)
				} else if tb.Play(playtest.Move{Seat: asks[0].Seat, Value: encode(asks[0].Random(random))}) == nil {
					answers++
				}
			}
			if answers < 3 {
				t.Errorf("only %d answers were taken", answers)
			}
		})
	}
}
