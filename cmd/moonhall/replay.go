package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

type replayCommand struct {
	Game string `arg:"" optional:"" help:"A recorded game's id, or an exported file. Without it, list the games."`
	storeFlag
	Seat   *int        `xor:"mode" placeholder:"N" help:"Print only what this seat saw; 0 is a watcher. Without it, the inputs and what a watcher saw."`
	Export string      `xor:"mode" placeholder:"FILE" help:"Write the game, with its rules and seed, to a file that replays anywhere."`
	Check  string      `xor:"mode" placeholder:"GAME" help:"Replay it on the rules in this folder, and name the first step that differs."`
	Last   int         `default:"50" help:"How many games to list."`
	Limits game.Limits `embed:"" group:"Limits of a room"`
}

func (c *replayCommand) Run() error {
	if c.Game == "" {
		if c.Seat != nil || c.Export+c.Check != "" {
			return errors.New("name a game; moonhall replay lists their ids")
		}
		return c.visit(c.list)
	}
	recording, mask, err := c.find()
	if err == nil && mask != nil && c.Check == "" {
		recording.Record, mask, err = c.rename(recording, mask)
	}
	switch {
	case err != nil:
		return err
	case c.Export != "" && mask != nil:
		return errors.New("this game cannot be exported: it replays only under the name of a player who has been deleted")
	case c.Export != "":
		return c.export(recording)
	case c.Check != "":
		return c.check(recording.Record)
	}
	return c.show(recording, mask)
}

func (c *replayCommand) list(s *store.Store) error {
	games, err := s.Games("", store.Page{Limit: c.Last})
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tGAME\tVERSION\tSTARTED\tSTATE\tPLAYERS")
	for _, g := range games {
		var players []string
		for _, seat := range g.Seats {
			players = append(players, seat.Name)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", g.ID, printable(g.Game), g.Version,
			time.UnixMilli(g.StartedAt).Format(time.DateTime), g.State, printable(strings.Join(players, ", ")))
	}
	return table.Flush()
}

// find also returns a mask if a player of a stored game has been deleted.
func (c *replayCommand) find() (recording playtest.Recording, mask *names.Mask, err error) {
	if file, err := os.Open(c.Game); err == nil {
		defer file.Close()
		recording, err = playtest.ReadRecording(decodeText(file))
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w", c.Game, err)
		}
		return recording, nil, err
	}
	err = c.visit(func(s *store.Store) error {
		recorded, err := s.Game(c.Game)
		if err != nil {
			return err
		}
		mask = recorded.Mask
		recording.Record, err = s.Record(c.Game)
		if err == nil {
			recording.Bundle, err = s.Rules(recording.Record.Header.Rules)
		}
		for i, seat := range recording.Record.Header.Seats {
			if !seat.Bot { // or else its user came late
				recording.Record.Header.Seats[i].UserID = recorded.Seats[i].UserID
			}
		}
		return err
	})
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("%q is neither a file nor the id of a game in %s", c.Game, address.Public(c.Data))
	}
	return recording, mask, err
}

// rename takes deleted players' names out of a game. If it cannot, it gives the mask back.
func (c *replayCommand) rename(recording playtest.Recording, mask *names.Mask) (game.Record, *names.Mask, error) {
	rules, err := game.LoadStored(recording.Bundle, c.Limits)
	if err != nil {
		return game.Record{}, nil, errors.New(printable(game.Report(err)))
	}
	if record, renamed := records.Rename(recording.Record, rules, mask, game.Config{Limits: c.Limits}); renamed {
		return record, nil, nil
	}
	return recording.Record, mask, nil
}

func (c *replayCommand) export(recording playtest.Recording) error {
	var err error
	if recording.Record.Header, err = c.withoutUnusedSaves(recording); err != nil {
		return fmt.Errorf("this game cannot be exported, as only a replay tells which of its players' saved progress it needs: %s", printable(err.Error()))
	}
	file, err := os.OpenFile(c.Export, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(recording.Export(file), file.Close()); err != nil {
		return errors.Join(err, os.Remove(c.Export))
	}
	fmt.Printf("Wrote %d steps to %s\n", len(recording.Record.Entries), c.Export)
	return nil
}

func (c *replayCommand) withoutUnusedSaves(recording playtest.Recording) (game.Header, error) {
	header := recording.Record.Header
	if header.Saved == nil {
		return header, nil
	}
	rules, err := game.LoadStored(recording.Bundle, c.Limits)
	if err != nil {
		return header, err
	}
	return game.WithoutUnusedSaves(rules, recording.Record, func(int) bool { return true }, game.Config{Limits: c.Limits})
}

func (c *replayCommand) check(record game.Record) error {
	rules, err := loadRules(c.Check, c.Limits)
	if err != nil {
		return err
	}
	record.Header.Options = rules.CarryOptions(record.Header.Options)
	g, err := game.Replay(rules, record, game.Config{Limits: c.Limits})
	if err != nil {
		return errors.New(printable(err.Error()))
	}
	g.Close()
	fmt.Printf("All %d steps are the same on version %s\n", len(record.Entries), rules.Info.Version)
	return nil
}

func (c *replayCommand) show(recording playtest.Recording, mask *names.Mask) error {
	header, viewer := recording.Record.Header, game.Watcher
	if c.Seat != nil {
		viewer = *c.Seat
	}
	if viewer < 0 || viewer > len(header.Seats) {
		return fmt.Errorf("the game has seats 1 to %d, and 0 for a watcher", len(header.Seats))
	}
	rules, err := game.LoadStored(recording.Bundle, c.Limits)
	if err != nil {
		return errors.New(printable(game.Report(err)))
	}
	g := game.New(rules, header, game.Config{Limits: c.Limits})
	defer g.Close()
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	say := func(format string, args ...any) { fmt.Fprintln(out, printable(fmt.Sprintf(format, args...))) }
	for step, entry := range game.Standing(recording.Record.Entries) {
		value := g.Labelled(entry.Input)
		output, err := g.Redo(step, entry)
		if err != nil {
			return errors.New(printable(err.Error()))
		}
		frame := mask.Frame(g.Frame(viewer))
		heading := fmt.Sprintf("step %d at %.3fs", step, float64(entry.At)/1000)
		if c.Seat == nil || entry.Seat == viewer && viewer != game.Watcher {
			say("%s", strings.TrimSpace(fmt.Sprintf("%s: %s %s", heading, entry.Describe(), mask.JSON(value))))
			if entry.Undone() && entry.Kind != game.Undo && entry.Kind != game.Amend {
				say("  later taken back")
			} else if output.Refusal != nil {
				say("  refused: %s", mask.Text(output.Refusal.Message))
			}
		} else if frame != nil {
			say("%s", heading)
		}
		if frame != nil {
			say("  %s", frame)
		}
	}
	if g.Failure() != nil && c.Seat == nil {
		say("failed: %s", mask.Text(g.Failure().Report()))
	} else {
		say("%s", strings.TrimSpace(fmt.Sprintf("%s %s", g.State(), mask.JSON(g.Result()))))
	}
	return nil
}
