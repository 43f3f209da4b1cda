package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/store"
)

type migrateCommand struct {
	File string `arg:"" help:"The SQLite store. Stop its server first; the file stays usable."`
	Data string `required:"" placeholder:"URL" help:"The postgres:// URL of an empty database."`
}

func (c *migrateCommand) Run() error {
	if address.IsURL(c.File) || !address.IsURL(c.Data) {
		return errors.New("migrate copies a SQLite file to PostgreSQL: moonhall migrate FILE --data postgres://HOST/DATABASE")
	}
	if _, err := os.Stat(c.File); err != nil {
		return err
	}
	source, err := store.Open(c.File)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := store.Open(c.Data)
	if err != nil {
		return err
	}
	defer target.Close()
	copied, err := source.CopyTo(target)
	if err != nil {
		return fmt.Errorf("cannot migrate: %w", err)
	}
	fmt.Println("Copied", c.File, "to", address.Public(c.Data))
	for _, table := range copied {
		fmt.Printf("%9d %s\n", table.Rows, table.Table)
	}
	return nil
}
