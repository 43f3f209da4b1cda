package main

import (
	"errors"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/store/backend"
)

type keyCommand struct {
	Name   string `arg:"" help:"What the key is for, such as backend."`
	Revoke bool   `help:"End the key of that name, at once."`
}

func (c *keyCommand) Run(admin *adminCommand) error {
	if c.Revoke {
		return admin.visit(c.revoke)
	}
	s, err := store.Visit(admin.Data)
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, backend.ErrEmpty) { // a studio makes its key before it first serves
		fmt.Fprintln(os.Stderr, "Making a new store at", address.Public(admin.Data))
		s, err = store.Open(admin.Data)
	}
	if err != nil {
		return err
	}
	key, err := account.KeysIn(s).Make(c.Name)
	if err == nil {
		fmt.Println(key)
	}
	return errors.Join(err, s.Close())
}

func (c *keyCommand) revoke(s *store.Store) error {
	err := account.KeysIn(s).Revoke(c.Name)
	if err == nil {
		fmt.Println("Revoked the key", printable(c.Name))
	}
	return err
}

type keysCommand struct{}

func (*keysCommand) Run(admin *adminCommand) error {
	return admin.visit(func(s *store.Store) error {
		keys, err := account.KeysIn(s).List()
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tMADE")
		for _, key := range keys {
			fmt.Fprintf(table, "%s\t%s\n", key.Name, time.UnixMilli(key.CreatedAt).Format(time.DateTime))
		}
		return table.Flush()
	})
}
