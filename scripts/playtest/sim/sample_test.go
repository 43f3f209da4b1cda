package sim

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestASampleOfGamesIsReplayedOrAll(t *testing.T) {
	rules := inline(t, `for _ = 1, 9 do a:ask({ name = "q", choices = { 1, 2 }, undo = true }) end return { winners = { b } }`)
	some, all := run(t, rules, Config{Games: 60}), run(t, rules, Config{Games: 60, CheckAll: true})
	for report, want := range map[*Report]string{
		some: "each finished, and a sample of 3 replayed the same, also with 9 undos.",
		all:  "each finished, and replayed the same, also with 180 undos.",
	} {
		if !strings.HasSuffix(report.Headline(), want) {
			t.Error(report.Headline())
		}
	}
	all.Replayed, all.Undos = some.Replayed, some.Undos
	if !reflect.DeepEqual(some, all) {
		t.Errorf("the checks changed the report\n%s\n%s", some.Text(), all.Text())
	}
}

func TestAShortRunStillFindsWhatOnlyALaterGameComesTo(t *testing.T) {
	rules := load(t, bundle.New("rare", map[string][]byte{game.MainFile: []byte(`return {
  players = { min = 2, max = 6 },
  layout = { widgets = { { type = "text", text = "{public.late}" }, { type = "text", text = "{public.never}" },
    { type = "cards", path = "public.cards", asks = { "pick" } } } },
  play = function(room)
    room.public.cards, room.public.never = { "a" }, nil
    if #room.players == 6 then
      room.public.late = 1
      room.players[1]:ask({ name = "pick", choices = { "a" } })
    end
  end,
}`)}))
	if warnings := run(t, rules, Config{Games: 4}).Warnings; len(warnings) != 3 {
		t.Errorf("without the game for six: %v", warnings)
	}
	if warnings := run(t, rules, Config{Games: 5}).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0].Message, "public.never") {
		t.Errorf("with it: %v", warnings)
	}
}

func TestAProfileNamesTheHottestLinesAndChangesNothing(t *testing.T) {
	rules := inline(t, `for _ = 1, 30 do
  for _ = 1, 100 do end
  a:ask({ name = "q", choices = { 1, 2 }, bot = function()
    for _ = 1, 300 do end
    string.rep("x", 600 * 16)
    return math.random(2)
  end })
end`)
	plain, profiled := run(t, rules, Config{Games: 100}), run(t, rules, Config{Games: 100, Profile: true})
	hottest := profiled.Hottest
	for i, want := range []struct{ line, instructions int }{{6, 600}, {5, 300}, {3, 100}} {
		got := hottest.Lines[i]
		if estimate := got.Share * float64(hottest.InstructionsPerGame) / 30; got.Line != want.line || math.Abs(estimate/float64(want.instructions)-1) > 0.15 {
			t.Errorf("%+v runs %.0f instructions a move", got, estimate)
		}
	}
	var page strings.Builder
	if err := profiled.WriteHTML(&page); err != nil || !strings.Contains(page.String(), "game.lua:6") || !strings.Contains(profiled.Text(), `game.lua:6   string.rep("x"`) {
		t.Error(err, profiled.Text())
	}
	profiled.Hottest = nil
	if !reflect.DeepEqual(plain, profiled) {
		t.Error("the profile changed the games")
	}
}
