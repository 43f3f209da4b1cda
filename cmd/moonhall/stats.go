package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

type statsCommand struct {
	Game string `arg:"" help:"The game's folder, or its id."`
	storeFlag
	Rules string `placeholder:"VERSION" help:"Only the games on this version of the rules; current is the one in the folder."`
	Since string `placeholder:"DATE" help:"Only the games begun on this day or later, such as 2027-03-01, or from '2027-03-01 18:30'."`
	Until string `placeholder:"DATE" help:"Only the games begun on this day or earlier."`
	reportFlags
	Limits game.Limits `embed:"" group:"Limits of a room"`
}

func (c *statsCommand) Run(parsed *kong.Context) error {
	picked, err := c.pick()
	if err != nil {
		return err
	}
	if !namesStore(parsed) {
		c.Data = storeOf(c.Game, c.Data)
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err = c.visit(func(s *store.Store) error {
		games, err := records.PlaytestsOf(s, picked, c.Limits)
		if err != nil {
			return err
		}
		progress, clearProgress := progressBar(len(games.Over))
		report := games.Review(interrupted, progress)
		clearProgress()
		for _, problem := range report.Problems {
			problem.Command = fmt.Sprintf("moonhall replay %s --data %s", problem.Game, shellWord(address.Public(c.Data)))
		}
		if report.Games+report.Running == 0 {
			if err := c.explainNone(s, picked); err != nil {
				return err
			}
		}
		return errors.Join(c.publish(report), context.Cause(interrupted))
	})
	if _, missing := os.Stat(c.Data); errors.Is(err, fs.ErrNotExist) && missing != nil && !address.IsURL(c.Data) {
		return fmt.Errorf("%w; play in the hall of moonhall dev first, or name a server's store with --data", err)
	}
	return err
}

func (c *statsCommand) pick() (picked store.Playtested, err error) {
	picked = store.Playtested{Game: c.Game, Version: c.Rules, To: math.MaxInt64}
	if c.isFolder() || c.Rules == "current" {
		b, err := bundle.FromFolder(c.Game)
		if err != nil {
			return picked, err
		}
		picked.Game = b.ID
		if c.Rules == "current" {
			picked.Version = b.Hash
		}
	}
	if c.Since != "" {
		if picked.From, _, err = readDate("--since", c.Since); err != nil {
			return picked, err
		}
	}
	if c.Until != "" {
		_, picked.To, err = readDate("--until", c.Until)
	}
	if err == nil && c.Since != "" && picked.From >= picked.To {
		err = errors.New("--since is later than --until")
	}
	return picked, err
}

func (c *statsCommand) isFolder() bool {
	_, err := os.Stat(filepath.Join(c.Game, bundle.MainFile))
	return err == nil
}

const minuteLayout = "2006-01-02 15:04"

// readDate returns when a day or a minute of local time begins and ends, in Unix milliseconds.
func readDate(flag, text string) (from, to int64, err error) {
	if day, err := time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return day.UnixMilli(), day.AddDate(0, 0, 1).UnixMilli(), nil
	}
	minute, err := time.ParseInLocation(minuteLayout, strings.Replace(text, "T", " ", 1), time.Local)
	if err != nil {
		return 0, 0, fmt.Errorf("%s needs a date such as 2027-03-01 or '2027-03-01 18:30', not %q", flag, text)
	}
	return minute.UnixMilli(), minute.Add(time.Minute).UnixMilli(), nil
}

// explainNone says why no game was picked. It refuses a name that is no folder and that the store does not know.
func (c *statsCommand) explainNone(s *store.Store, picked store.Playtested) error {
	id := picked.Game
	names, err := s.Playtests().GameNames()
	if err != nil {
		return err
	}
	if slices.Contains(names, id) {
		return explainLeftOut(s, id)
	}
	unknown := fmt.Sprintf("%s has no game of %q", address.Public(c.Data), id)
	if len(names) > 0 {
		unknown += ", only of " + printable(strings.Join(names, ", "))
	}
	if !c.isFolder() {
		return errors.New(unknown)
	}
	fmt.Fprintln(os.Stderr, "warning:", unknown)
	return nil
}

// shownVersions is how many of the latest versions explainLeftOut names.
const shownVersions = 5

// explainLeftOut says which dates and versions would have picked some games.
func explainLeftOut(s *store.Store, id string) error {
	games, err := s.Playtests().Games(store.Playtested{Game: id, To: math.MaxInt64})
	if err != nil {
		return err
	}
	if len(games) == 0 {
		fmt.Fprintln(os.Stderr, "warning: each stored game was voided, or had only bots")
		return nil
	}
	var versions []string
	for _, g := range slices.Backward(games) {
		if !slices.Contains(versions, g.Version) {
			versions = append(versions, g.Version)
		}
	}
	if older := len(versions) - shownVersions; older > 0 {
		versions = append(versions[:shownVersions], fmt.Sprint("and ", older, " older"))
	}
	began := func(g store.Game) string { return time.UnixMilli(g.StartedAt).Format(minuteLayout) }
	fmt.Fprintf(os.Stderr, "warning: --rules, --since or --until left out every game; people played from %s to %s, on the rules %s\n",
		began(games[0]), began(games[len(games)-1]), strings.Join(versions, ", "))
	return nil
}
