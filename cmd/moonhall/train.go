package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
	"github.com/moonhall/moonhall/scripts/playtest/train"
)

type trainCommand struct {
	Game    string      `arg:"" help:"The game's folder."`
	Seconds *float64    `placeholder:"N" help:"How long to learn; 60 unless --games is given."`
	Games   *int        `placeholder:"N" help:"How many games to learn from. With one seed, they always give the same model."`
	Seed    int64       `default:"1" help:"Sets the deals, and what the bot tries."`
	Players int         `placeholder:"N" help:"Seats in each game; if left out, every number that the rules allow, in turn."`
	Options string      `placeholder:"JSON" help:"What the host chose, such as '{\"hands\":5}'."`
	Versus  int         `placeholder:"GAMES" help:"Also play so many games against the rules' own bot functions."`
	Limits  game.Limits `embed:"" group:"Limits of a room"`
}

const defaultTrainingSeconds, maxTrainingSeconds = 60.0, 30 * 24 * 3600

func (c *trainCommand) Run() error {
	switch {
	case c.Seconds != nil && !(*c.Seconds > 0 && *c.Seconds <= maxTrainingSeconds):
		return errors.New("--seconds must be above 0, and at most 30 days")
	case c.Games != nil && *c.Games < 1:
		return errors.New("--games must be above 0")
	case c.Versus < 0:
		return errors.New("--versus must be a number of games")
	case c.Seconds == nil && c.Games == nil:
		c.Seconds = new(defaultTrainingSeconds)
	}
	rules, err := loadRules(c.Game, c.Limits)
	if err != nil {
		return err
	}
	// A folder that cannot be written shows now, and not after the wait.
	draft, err := os.CreateTemp(c.Game, "."+bundle.ModelFile+"-*")
	if err != nil {
		return err
	}
	if err := errors.Join(draft.Close(), os.Remove(draft.Name())); err != nil {
		return err
	}
	file, games, err := c.learn(rules)
	if err != nil {
		return errors.New(printable(game.Report(err)))
	}
	model, err := policy.Decode(file) // what is tried is what will play
	if err != nil {
		return err
	}
	if err := c.try(rules, model, games); err != nil {
		return err
	}
	// A server that watches the folder must never see half of it.
	path := filepath.Join(c.Game, bundle.ModelFile)
	if err := os.WriteFile(draft.Name(), file, 0o666); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	fmt.Printf("Wrote %s (%d KB).\n", printable(path), (len(file)+999)/1000)
	if model.Spare {
		fmt.Println("Every ask has a bot function, which answers first. Remove those, or see the model play with sim --no-bot-functions.")
	}
	return c.challenge(rules, model)
}

// learn ends early at an interrupt, with what it has.
func (c *trainCommand) learn(rules *game.Rules) (file []byte, games int, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	config, began := train.Config{Seed: c.Seed, Players: c.Players, Options: c.Options, Limits: c.Limits}, time.Now()
	if c.Games != nil {
		config.Games = *c.Games
	}
	if c.Seconds != nil {
		ctx, stop = context.WithTimeout(ctx, time.Duration(*c.Seconds*float64(time.Second)))
		defer stop()
	}
	show, erase := statusLine()
	config.Progress = func(p train.Progress) {
		done := 0.0
		if c.Seconds != nil {
			done = time.Since(began).Seconds() / *c.Seconds
		}
		if c.Games != nil {
			done = max(done, float64(p.Games)/float64(*c.Games))
		}
		show("%s %d games, wins %.0f%% against random play", sim.Bar(min(done, 1)), p.Games, 100*p.Wins)
	}
	model, progress, err := train.Run(ctx, rules, config)
	erase()
	if err != nil {
		return nil, 0, err
	}
	fmt.Printf("Learnt from %d games in %.1f s; --games %[1]d --seed %[3]d gives this model again.\n", progress.Games, time.Since(began).Seconds(), c.Seed)
	if progress.Failure != nil {
		fmt.Fprintf(os.Stderr, "warning: %d of them failed, the first with: %s\n", progress.Failed, printable(game.Report(progress.Failure)))
	}
	return model.Encode(), progress.Games, nil
}

// try takes about a fifth as long as learning did.
func (c *trainCommand) try(rules *game.Rules, model *policy.Model, learntFrom int) error {
	show, erase := statusLine()
	trial, err := train.Try(rules, model, c.Limits, learntFrom/5, func(t train.Trial) { show("Trying it: %d new games", t.Model.Games) })
	erase()
	if err != nil {
		return errors.New(printable(game.Report(err)))
	}
	fmt.Printf("In %d new games against random play it wins %.1f%%, where random play wins %.1f%%.\n", trial.Model.Games, 100*trial.Model.Rate(), 100*trial.Random.Rate())
	if !trial.Beats() {
		return fmt.Errorf("the model does not clearly beat random play, so %s is not written; train for longer, or see moonhall docs bots", bundle.ModelFile)
	}
	return nil
}

func (c *trainCommand) challenge(rules *game.Rules, model *policy.Model) error {
	if c.Versus == 0 {
		return nil
	}
	rules.Model.Store(model) // for the asks that have no function
	tally, err := train.Versus(rules, model, c.Limits, c.Versus)
	if err == nil {
		fmt.Printf("In %d games against seats that use the rules' bot functions, if there are any, it wins %.1f%%.\n", tally.Games, 100*tally.Rate())
	}
	return err
}
