package main

import (
	"errors"
	"fmt"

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
	kept, err := store.Restore(c.File, c.Data)
	if err != nil {
		return fmt.Errorf("cannot restore: %w", err)
	}
	fmt.Println("Restored", c.Data, "from", c.File)
	if kept != "" {
		fmt.Println("What it held before is kept as", kept)
	}
	return nil
}
