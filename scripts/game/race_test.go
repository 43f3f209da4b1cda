package game_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestWhoeverLosesEveryRaceCannotLeaveUnrated(t *testing.T) {
	for races, early := range []bool{true, false} {
		s := serve(t, among("", `while true do room:race(room.players, { name = "snap", choices = { 1 } }) end`), people(2, true), game.DefaultLimits())
		for range races {
			s.answer(1, "1")
		}
		s.step(game.Input{Kind: game.Leave, Seat: 2})
		s.wantEnding(t, fmt.Sprint(`finished {"reason":"B left the game","winners":[1]} left [2] early `, early))
	}
}
