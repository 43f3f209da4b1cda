package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"

	"github.com/moonhall/moonhall/net/shot"
	"github.com/moonhall/moonhall/net/shot/chromium"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

type shotCommand struct {
	Game     string      `arg:"" help:"The game's folder."`
	Out      string      `default:"shots" placeholder:"DIR" help:"Where to save the pictures; shots if left out."`
	Size     []shot.Size `placeholder:"SIZE" help:"phone (360x640), landscape (740x340), desktop (1280x800), display (1920x1080), beside-display (a phone), or any WIDTHxHEIGHT. If left out, the first three, and the next two if the layout has widgets for them."`
	Lang     []string    `default:"en" placeholder:"CODE" help:"The languages to draw in, such as en,zh; en if left out."`
	Players  []int       `placeholder:"N" xor:"players" help:"Seats at the table, such as 3 or 3,4; the least and the most if left out."`
	Options  string      `placeholder:"JSON" xor:"options" help:"What the host chose, such as '{\"hands\":5}'."`
	Scenario *os.File    `placeholder:"FILE" xor:"players,options" help:"Draw where each scenario of a file ends, and let bots play on from there; - for standard input."`
	All      bool        `help:"Save a picture of every view that is checked, even one with no finding."`
	Games    int         `default:"3" help:"How many games to play at each number of players."`
	Seed     int64       `default:"1" help:"One seed always gives the same games."`
	Browser  string      `env:"MOONHALL_BROWSER" placeholder:"PROGRAM" help:"Chrome, Chromium or Edge; looked for if left out."`
	Limits   game.Limits `embed:"" group:"Limits of a room"`
}

func (c *shotCommand) Run() error {
	if c.Games < 1 {
		return errors.New("--games must be above 0")
	}
	rules, err := loadRules(c.Game, c.Limits)
	if err != nil {
		return err
	}
	if len(c.Size) == 0 {
		c.Size = shot.SizesFor(rules)
	}
	browser, err := c.findBrowser()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The moments before a game's failure are still worth their pictures.
	moments, err := c.moments(ctx, rules)
	if len(moments) > 0 && ctx.Err() == nil {
		err = errors.Join(err, c.shoot(ctx, browser, shot.Plan{Rules: rules, Moments: moments, Sizes: c.Size, Languages: c.Lang, Folder: c.Out, All: c.All}))
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return errors.New(printable(err.Error()))
	}
	return nil
}

func (c *shotCommand) findBrowser() (string, error) {
	if c.Browser != "" {
		path, err := exec.LookPath(c.Browser)
		if err != nil {
			return "", fmt.Errorf("--browser must name Chrome, Chromium or Edge: %w", err)
		}
		return path, nil
	}
	path, err := chromium.Find()
	if err != nil {
		return "", fmt.Errorf("%w; install one, or name its program with --browser or MOONHALL_BROWSER", err)
	}
	return path, nil
}

func (c *shotCommand) moments(ctx context.Context, rules *game.Rules) (all []shot.Moment, err error) {
	search := shot.Search{Games: c.Games, Steps: c.Limits.GameSteps, Limits: c.Limits}
	if c.Scenario != nil {
		search.Games, search.Opening = 1, true
		return c.momentsOfScenarios(ctx, rules, search)
	}
	counts := c.Players
	if len(counts) == 0 {
		counts = []int{rules.Info.Players.Min, rules.Info.Players.Max}
	}
	for _, players := range counts {
		if err := rules.Info.Players.Check(players); err != nil {
			return nil, fmt.Errorf("--players: %w", err)
		}
	}
	for _, players := range slices.Compact(slices.Sorted(slices.Values(counts))) {
		scenario := playtest.Scenario{Players: players, Seed: c.Seed}
		if c.Options != "" {
			scenario.Options = []byte(c.Options)
		}
		moments, failure := search.Moments(ctx, rules, scenario, fmt.Sprint(players, "p"))
		all = append(all, moments...)
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("with %d at the table: %w", players, failure))
		}
	}
	return all, err
}

func (c *shotCommand) momentsOfScenarios(ctx context.Context, rules *game.Rules, search shot.Search) (all []shot.Moment, err error) {
	err = eachScenario(c.Scenario, func(line int, scenario playtest.Scenario, unreadable error) error {
		if unreadable != nil {
			return unreadable
		}
		moments, err := search.Moments(ctx, rules, scenario, fmt.Sprint("line", line))
		all = append(all, moments...)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", c.Scenario.Name(), line, err)
		}
		return nil
	})
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s has no scenario", c.Scenario.Name())
	}
	return all, err
}

func (c *shotCommand) shoot(ctx context.Context, browser string, plan shot.Plan) error {
	studio, err := shot.Open(ctx, browser, bundle.Dir(c.Game))
	if err != nil {
		return err
	}
	defer studio.Close()
	report, err := studio.Shoot(plan)
	for _, finding := range report.Findings {
		fmt.Println(printable(finding.String()))
	}
	if err != nil {
		return err
	}
	fmt.Printf("Checked %d views, and saved %d pictures in %s\n", report.Views, len(report.Pictures), printable(c.Out))
	if len(report.Findings) > 0 {
		return fmt.Errorf("not everything fits: %d to mend", len(report.Findings))
	}
	fmt.Println("Everything fits.")
	return nil
}
