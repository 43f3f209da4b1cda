package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
)

type simCommand struct {
	Game           string `arg:"" help:"The game's folder."`
	Games          int    `default:"1000" help:"How many games to play."`
	Seed           int64  `default:"1" help:"One seed always gives the same games."`
	Players        int    `placeholder:"N" help:"Seats in each game; if left out, every number that the rules allow, in turn."`
	Options        string `placeholder:"JSON" help:"What the host chose, such as '{\"hands\":5}'."`
	Saved          string `placeholder:"JSON" help:"The p.saved that every seat begins with, such as '{\"level\":3}'."`
	Levels         []int  `placeholder:"N" help:"Levels of bot, from 1 to 3, to play against each other, such as 3,2; they take the seats in turn. Level 0 plays at random."`
	NoBotFunctions bool   `help:"Let bot.model, or else chance, answer the asks that have a bot function too."`
	CheckAll       bool   `help:"Replay every game, with and without undos, and not only a sample."`
	Profile        bool   `help:"Also list the lines of the rules that run the most."`
	reportFlags
	Problems string      `default:"sim-problems" placeholder:"DIR" help:"Where to save a scenario file for each problem; sim-problems if left out."`
	Limits   game.Limits `embed:"" group:"Limits of a room"`
}

func (c *simCommand) Run() error {
	if c.Games < 1 {
		return errors.New("--games must be above 0")
	}
	rules, err := loadRules(c.Game, c.Limits)
	if err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	progress, clearProgress := progressBar(c.Games)
	config := sim.Config{Games: c.Games, Seed: c.Seed, Players: c.Players, Levels: c.Levels, Limits: c.Limits, Folder: os.DirFS(c.Game), Progress: progress}
	config.NoBotFunctions, config.CheckAll, config.Profile = c.NoBotFunctions, c.CheckAll, c.Profile
	if c.Options != "" {
		config.Options = []byte(c.Options)
	}
	if c.Saved != "" {
		config.Saved = []byte(c.Saved)
	}
	report, err := sim.Run(interrupted, rules, config)
	clearProgress()
	if err != nil {
		return errors.New(printable(err.Error()))
	}
	// A file that cannot be written must not cost the report.
	err = errors.Join(c.saveScenarios(report), c.publish(report))
	if len(report.Problems) > 0 {
		err = errors.Join(err, fmt.Errorf("%d of %d games met a problem", report.Games-report.Finished, report.Games))
	}
	return errors.Join(err, context.Cause(interrupted))
}

func (c *simCommand) saveScenarios(report *sim.Report) error {
	for _, problem := range report.Problems {
		line, _ := json.Marshal(problem.Scenario) // it was played, so its options are JSON
		path := filepath.Join(c.Problems, fmt.Sprintf("%s-%s-%d.jsonl", report.Game, problem.Kind, problem.Scenario.Seed))
		if err := errors.Join(os.MkdirAll(c.Problems, 0o777), os.WriteFile(path, append(line, '\n'), 0o666)); err != nil {
			return err
		}
		problem.File = path
		problem.Command = fmt.Sprintf("moonhall run %s --scenarios %s", shellWord(c.Game), shellWord(path))
		if problem.Kind == sim.NeverEnds {
			problem.Command += fmt.Sprint(" --game-steps ", c.Limits.GameSteps)
		}
	}
	return nil
}

// progressBar draws on standard error, if that is a terminal.
func progressBar(total int) (draw func(done int), erase func()) {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return nil, func() {}
	}
	began, drawn := time.Now(), time.Time{}
	return func(done int) {
		if time.Since(drawn) > 100*time.Millisecond {
			drawn = time.Now()
			fmt.Fprintf(os.Stderr, "\r%s %d of %d games, %.0f a second\x1b[K",
				sim.Bar(float64(done)/float64(total)), done, total, float64(done)/time.Since(began).Seconds())
		}
	}, func() { fmt.Fprint(os.Stderr, "\r\x1b[K") }
}
