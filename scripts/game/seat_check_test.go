package game_test

import (
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

func TestOneCheckOfSeatsLeavesNothingForTheNext(t *testing.T) {
	rules := load(t, `local last
return { players = 1, play = function() end, check_seats = function(players)
  local before = last
  last = players[1].name
  return before == nil, before
end }`)
	for _, name := range []string{"Ann", "Bo"} {
		if _, err := rules.FillSeats([]game.Seat{{Name: name}}, []byte("{}"), 0); err != nil {
			t.Errorf("the table of %s was refused: %v", name, err)
		}
	}
}
