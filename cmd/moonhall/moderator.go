package main

import (
	"fmt"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// roleArg is an account, and which of its roles to change.
type roleArg struct {
	accountArg
	Moderator bool `help:"The moderator role, in place of the admin role."`
}

func (a roleArg) setModerator(admin *adminCommand, kind, outcome string) error {
	return a.use(admin, func(s *store.Store, user store.User) error {
		err := s.Moderation().SetRole(wire.StaffAct{Kind: kind, User: user.Identity})
		if err == nil {
			fmt.Println(user.Name, outcome)
		}
		return err
	})
}
