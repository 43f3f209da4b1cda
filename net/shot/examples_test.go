package shot_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/net/shot"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire/lang"
)

var full = flag.Bool("full", false, "play each example to its end at its least and most players, on every screen in every language, open its folds and tabs, and hold every view to axe-core")

func open(t *testing.T, games bundle.Source) *shot.Studio {
	t.Helper()
	studio, err := shot.Open(t.Context(), browser.Program(t), games)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(studio.Close)
	return studio
}

func load(t *testing.T, games bundle.Source, id string) *game.Rules {
	t.Helper()
	files, err := bundle.From(games, id)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := game.Load(files, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestEachExampleFitsOneScreen(t *testing.T) {
	t.Parallel()
	games := bundle.FS(examples.Games)
	studio, axe := open(t, games), browser.LoadAxe(t)
	ids, _ := games.List()
	for _, id := range ids {
		t.Run(id, func(t *testing.T) {
			rules := load(t, games, id)
			plan := shot.Plan{Rules: rules, Moments: momentsOf(t, rules), SkipHidden: !*full}
			if folder := os.Getenv("MOONHALL_SCREENSHOTS"); folder != "" {
				plan.Folder = filepath.Join(folder, id)
			}
			first := plan.Moments[0].Name + "-" + plan.Moments[0].Set + "-"
			plan.Inspect = func(tab context.Context, screen shot.Screen, picture string) error {
				if !*full && picture != first+screen.Name+"-"+lang.English+".png" {
					return nil
				}
				if screen.Name == "landscape" { // so that both themes are seen
					if _, err := chromedp.Run(tab, chromedp.Evaluate[string](`document.documentElement.dataset.theme = "dark"`)); err != nil {
						return err
					}
				}
				serious, err := axe.Serious(tab)
				if len(serious) > 0 {
					t.Errorf("%s:\n%s", picture, strings.Join(serious, "\n"))
				}
				return err
			}
			for _, language := range lang.Codes() {
				plan.Languages, plan.Sizes = []string{language}, shot.SizesFor(rules)
				if language != lang.English && !*full {
					plan.Sizes = shot.Sizes[:1]
				}
				report, err := studio.Shoot(plan)
				if err != nil {
					t.Error(err)
				}
				for _, finding := range report.Findings {
					t.Error(finding)
				}
			}
		})
	}
}

func momentsOf(t *testing.T, rules *game.Rules) (all []shot.Moment) {
	counts, search := []int{rules.Info.Players.Max}, shot.Search{Games: 1, Steps: 40, Limits: game.DefaultLimits()}
	if *full {
		counts, search.Games, search.Steps = slices.Compact([]int{rules.Info.Players.Min, counts[0]}), 6, 20_000
	}
	for _, players := range counts {
		moments, err := search.Moments(t.Context(), rules, playtest.Scenario{Players: players, Seed: 1}, fmt.Sprint(players, "p"))
		if err != nil || len(moments) == 0 || moments[0].Name == "position" {
			t.Fatalf("with %d players it asks nothing: %v", players, err)
		}
		all = append(all, slices.DeleteFunc(moments, func(m shot.Moment) bool { return m.Spare && !*full })...)
	}
	return all
}
