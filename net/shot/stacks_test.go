package shot_test

import (
	"slices"
	"testing"

	"github.com/moonhall/moonhall/net/shot"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestAMoveIsFollowedThroughAStack(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{"war/game.lua": `return { players = 1, play = function(room)
	  room.public.items = { { id = "west", x = 0, y = 0, color = "green" }, { id = "east", x = 1, y = 0, color = "green" },
	    { id = "a", at = "west", stack = 1, w = 0.5, color = "red", text = "A" }, { id = "b", at = "west", stack = 1, w = 0.5, color = "red", text = "B" } }
	  room.players[1]:ask({ name = "move", choices = { "a", "b" }, next = function() return { choices = { "east" } } end })
	  return {}
	end, layout = { widgets = { { type = "board", path = "public.items" } } } }`})
	rules := load(t, games, "war")
	moments, err := search.Moments(t.Context(), rules, playtest.Scenario{}, "1p")
	if err != nil {
		t.Fatal(err)
	}
	report, err := open(t, games).Shoot(shot.Plan{Rules: rules, Moments: moments, Sizes: shot.Sizes[:1], Languages: []string{"en"}, Folder: t.TempDir(), All: true})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Findings) > 0 || !slices.Contains(report.Pictures, "move-1p-tap2-phone-en.png") {
		t.Errorf("found %v in %q", report.Findings, report.Pictures)
	}
}
