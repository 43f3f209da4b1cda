package main

import (
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

type voidCommand struct {
	Game   string `arg:"" optional:"" help:"A game's id, as moonhall replay gives it."`
	User   string `placeholder:"NAME" help:"Void every result of this account, or of the user with this id."`
	Reason string `placeholder:"TEXT" help:"Why, in the notice that the players get."`
}

func (c *voidCommand) Run(admin *adminCommand) (err error) {
	c.Reason, err = names.CleanReason(c.Reason)
	switch {
	case err != nil:
		return err
	case (c.Game == "") == (c.User == ""):
		return errors.New("name either a game or a --user")
	case c.Game != "":
		return admin.visit(c.voidGame)
	}
	return admin.visit(c.voidGamesOfUser)
}

func (c *voidCommand) voidGame(s *store.Store) error {
	err := s.VoidGame(c.Game, wire.Moderation{Reason: c.Reason})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return fmt.Errorf("there is no finished game %q; moonhall replay lists them", c.Game)
	case errors.Is(err, store.ErrAlreadyVoided):
		return fmt.Errorf("%s was already voided", c.Game)
	case err == nil:
		fmt.Println("Voided", c.Game)
	}
	return err
}

func (c *voidCommand) voidGamesOfUser(s *store.Store) error {
	user, err := s.Account(names.Key(c.User))
	if errors.Is(err, store.ErrNotFound) {
		user.ID = c.User
	} else if err != nil {
		return err
	}
	voided, err := s.VoidGamesOf(user.ID, wire.Moderation{Reason: c.Reason})
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("%q is neither an account's name nor a user's id", c.User)
	}
	fmt.Println("Results voided:", voided)
	return err
}
