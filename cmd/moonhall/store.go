package main

import (
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/engine/names"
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
	File string `arg:"" help:"The copy to make. Serve it with --data."`
}

func (c *backupCommand) Run() error {
	return c.visit(func(s *store.Store) error {
		if err := s.Backup(c.File); err != nil {
			return fmt.Errorf("cannot back up: %w", err)
		}
		fmt.Println("Copied", c.Data, "to", c.File)
		return nil
	})
}

type adminCommand struct {
	storeFlag
	Change string `arg:"" enum:"grant,revoke" help:"grant or revoke."`
	Name   string `arg:"" help:"An account's name."`
}

func (c *adminCommand) Run() error {
	return c.visit(func(s *store.Store) error {
		user, err := s.Account(names.Key(c.Name))
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("there is no account named %q; register it on the page first", c.Name)
		}
		if err == nil {
			err = s.SetAdmin(user.ID, c.Change == "grant")
		}
		if err == nil {
			fmt.Println(user.Name, map[string]string{"grant": "is now an admin", "revoke": "is no longer an admin"}[c.Change])
		}
		return err
	})
}
