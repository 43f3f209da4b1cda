package devserver_test

import (
	"context"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/shot"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

const stageSize = `(({ clientWidth, clientHeight }) => clientWidth + "×" + clientHeight)`

func TestFitNamesTheLineOfAFlawUntilItIsMended(t *testing.T) {
	chromium, long := browser.Start(t), tally{t, t.TempDir()}
	halltest.Write(t, long.folder+"/game.lua", `return { players = 2, play = function(room)
	  room.public.lines = {}
	  for n = 1, 28 do room.public.lines[n] = "Line " .. n end
	  room.players[2]:ask({ name = "go", choices = { "on" } })
	end, layout = { widgets = {
	  { type = "list", path = "public.lines" },
	} } }`)
	tab := chromium.Tab(halltest.Start(t, "dev", long.folder, "--prefix", "/play").URL + "/workbench/")
	tab.Press("Fit")
	tab.Await(pane(2)+"[data-size=Desktop]", "Everything fits.")
	tab.Click("[data-size=Landscape] .flaw summary", `game.lua:6: off screen: in the list widget, the text "Line `)
	tab.Await("[data-size=Landscape] .source [aria-current=true]", `type = "list"`)

	long.edit("1, 28", "1, 2")
	tab.Await("[data-size=Landscape]", "Everything fits.")
	tab.Await("[data-size=Phone]", "Everything fits.")
	framed := browser.Eval[[]string](tab, `[...document.querySelectorAll("iframe")].map((frame) => `+stageSize+`(frame.contentDocument.querySelector(".stage")))`)
	if played := stagesOfPlayers(t, long.folder); !slices.Equal(framed, played) {
		t.Errorf("the workbench gives the game %v, and a player's page %v", framed, played)
	}
}

// stagesOfPlayers measures the room that the page gives a game at its first ask, on each screen.
func stagesOfPlayers(t *testing.T, folder string) []string {
	files, _ := bundle.FromFolder(folder)
	rules, err := game.Load(files, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	moments, _ := shot.Search{Games: 1, Limits: game.DefaultLimits()}.Moments(t.Context(), rules, playtest.Scenario{}, "")
	studio, err := shot.Open(t.Context(), browser.Program(t), bundle.Dir(folder))
	if err != nil {
		t.Fatal(err)
	}
	defer studio.Close()
	stages := make([]string, len(shot.Sizes))
	measure := func(tab context.Context, screen shot.Screen, _ string) (err error) {
		stages[slices.Index(shot.Sizes, screen.Size)], err = chromedp.Run(tab, chromedp.Evaluate[string](stageSize+`(document.querySelector(".stage"))`))
		return err
	}
	if _, err := studio.Shoot(shot.Plan{Rules: rules, Moments: moments, Sizes: shot.Sizes, Languages: []string{"en"}, Inspect: measure}); err != nil {
		t.Fatal(err)
	}
	return stages
}
