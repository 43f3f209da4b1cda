package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/moonhall/moonhall/engine/store"
)

// visit lends a command the store, whether or not a server has it open.
func (f storeFlag) visit(use func(*store.Store) error) error {
	s, err := store.Visit(f.Data)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

type backupCommand struct {
	storeFlag
	File string `arg:"" help:"The copy to make. moonhall restore puts it back."`
}

func (c *backupCommand) Run() error {
	if err := store.Backup(c.Data, c.File); err != nil {
		return fmt.Errorf("cannot back up: %w", err)
	}
	fmt.Println("Copied", c.Data, "to", c.File)
	return nil
}

type restoreCommand struct {
	storeFlag
	File string `arg:"" help:"A file that moonhall backup made. It stays as it is."`
}

func (c *restoreCommand) Run() error {
	done, err := store.Restore(c.File, c.Data)
	if err != nil {
		return fmt.Errorf("cannot restore: %w", err)
	}
	fmt.Println("Restored", c.Data, "from", c.File)
	fmt.Println("A backup brings back accounts that were deleted and tokens that were ended since it was made.\n" +
		"It also undoes later sign-ups, bans, lifted bans, passwords, admin rights and results.")
	if done.Unused != nil {
		fmt.Printf("No such change was carried over from the store that it replaces, as %v.\n"+
			"Make those changes again. Every running game becomes unrated at the first start.\n", done.Unused)
	} else {
		printCarried(done)
	}
	if done.Kept != "" {
		fmt.Println("What it held before is kept as", done.Kept)
	}
	return nil
}

func printCarried(done store.Restored) {
	fmt.Printf(`So these were carried over from the store that it replaces:
%7d new accounts and guests
%7d deleted accounts
%7d bans, made or lifted
%7d ended tokens
%7d changed passwords
%7d admin rights, given or taken
%7d results
%7d voided results
`, done.NewUsers, done.Deletions, done.Bans, done.EndedTokens, done.Passwords, done.Admins, done.Results, done.Voided)
	if len(done.DamagedTables) > 0 {
		fmt.Printf("Some may be missing, as these of its tables are damaged: %s.\n", strings.Join(done.DamagedTables, ", "))
	}
	for _, id := range done.WentBack {
		fmt.Println("Game", id, "has gone back, and is unrated.")
	}
	for _, id := range done.Lost {
		fmt.Println("Game", id, "was begun after the backup, and is abandoned.")
	}
}
