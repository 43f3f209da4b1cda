package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

type adminCommand struct {
	storeFlag
	Grant  grantCommand  `cmd:"" help:"Give an account the admin or the moderator role."`
	Revoke revokeCommand `cmd:"" help:"Take the admin or the moderator role from an account."`
	Reset  resetCommand  `cmd:"" help:"Print a link with which an account's owner can choose a new password, once."`
	Void   voidCommand   `cmd:"" help:"Take back a result, or all of one user's, and give the points back."`
	Revive reviveCommand `cmd:"" help:"Let a game that was set aside go on."`
	Bot    botCommand    `cmd:"" help:"Mark an account as one that a program plays."`
	Key    keyCommand    `cmd:"" help:"Print a new service key for a back end, or revoke one."`
	Keys   keysCommand   `cmd:"" help:"List the service keys."`
}

type accountArg struct {
	Name string `arg:"" help:"An account's name."`
}

func (a accountArg) use(admin *adminCommand, use func(*store.Store, store.User) error) error {
	return admin.visit(func(s *store.Store) error {
		user, err := s.Account(names.Key(a.Name))
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("there is no account named %q; register it on the page first", a.Name)
		} else if err != nil {
			return err
		}
		return use(s, user)
	})
}

func (a accountArg) setAdmin(admin *adminCommand, role bool, outcome string) error {
	return a.use(admin, func(s *store.Store, user store.User) error {
		err := s.SetAdmin(user.ID, role)
		if err == nil {
			fmt.Println(user.Name, outcome)
		}
		return err
	})
}

type grantCommand struct{ roleArg }

func (c *grantCommand) Run(admin *adminCommand) error {
	if c.Moderator {
		return c.setModerator(admin, wire.ActGrant, "is now a moderator")
	}
	return c.setAdmin(admin, true, "is now an admin")
}

type revokeCommand struct{ roleArg }

func (c *revokeCommand) Run(admin *adminCommand) error {
	if c.Moderator {
		return c.setModerator(admin, wire.ActRevoke, "is no longer a moderator")
	}
	return c.setAdmin(admin, false, "is no longer an admin")
}

type botCommand struct {
	accountArg
	Off bool `help:"Make it a person's account again."`
}

func (c *botCommand) Run(admin *adminCommand) error {
	return c.use(admin, func(s *store.Store, user store.User) error {
		err := store.IdentitiesIn(s).SetBot(user.ID, !c.Off)
		if err == nil && c.Off {
			fmt.Println(user.Name, "is no longer a bot account")
		} else if err == nil {
			fmt.Println(user.Name, "is now a bot account")
		}
		return err
	})
}

type resetCommand struct {
	accountArg
	URL string `name:"url" default:"http://127.0.0.1:8080/" help:"Where players find the server's page."`
}

func (c *resetCommand) Run(admin *adminCommand) error {
	return c.use(admin, func(s *store.Store, user store.User) error {
		token, err := account.IssueReset(s, user)
		if err == nil {
			fmt.Printf("Give this to %s alone. It works once, within %.0f hours, if --url is where players find the server:\n%s/%s\n",
				user.Name, account.ResetLifetime.Hours(), strings.TrimSuffix(c.URL, "/"), account.ResetPath(token))
		}
		return err
	})
}

type reviveCommand struct {
	Game   string      `arg:"" help:"The game's id, as the log or moonhall replay gives it."`
	Limits game.Limits `embed:"" group:"Limits of a room"`
}

// revivalPatience is several times the pause between a server's looks at its tasks.
const revivalPatience = 20 * time.Second

func (c *reviveCommand) Run(admin *adminCommand) error {
	return admin.visit(func(s *store.Store) error {
		if err := c.checkReplays(s); err != nil {
			return fmt.Errorf("cannot revive %s: %w", c.Game, err)
		}
		revival, err := s.Revival(c.Game)
		if err != nil {
			return err
		}
		// With no server to ask, this command holds the hall for a moment.
		own, err := store.Open(admin.Data)
		if errors.Is(err, store.ErrInUse) {
			return c.askServer(s)
		} else if err != nil {
			return err
		}
		roomID, err := own.Revive(revival)
		if err == nil {
			fmt.Printf("Revived %s in room %s. It goes on when the server starts, if it replays within that server's limits.\n", c.Game, roomID)
		}
		return errors.Join(err, own.Close())
	})
}

func (c *reviveCommand) askServer(s *store.Store) error {
	before, err := s.Game(c.Game)
	if err == nil {
		err = s.AskRevival(c.Game)
	}
	for began := time.Now(); err == nil; time.Sleep(50 * time.Millisecond) {
		var now store.Game
		now, err = s.Game(c.Game)
		switch {
		case err != nil:
		case now.State != game.Failed && now.Attempts == 0: // the server has replayed it
			fmt.Printf("Revived %s in room %s. It goes on now.\n", c.Game, now.RoomID)
			return nil
		case now.State == game.Failed && now.EndedAt != before.EndedAt:
			return fmt.Errorf("the server has set %s aside again: %s", c.Game, now.Problem)
		case time.Since(began) > revivalPatience:
			return fmt.Errorf("the server has not revived %s yet; it does so when it can, or its log says why not", c.Game)
		}
	}
	return err
}

// checkReplays replays the game here, where it can do the server no harm.
func (c *reviveCommand) checkReplays(s *store.Store) error {
	record, err := s.Record(c.Game)
	if errors.Is(err, store.ErrNotFound) {
		return errors.New("there is no such game; moonhall replay lists them")
	} else if err != nil {
		return err
	}
	files, err := s.Rules(record.Header.Rules)
	if err != nil {
		return err
	}
	rules, err := game.LoadStored(files, c.Limits)
	if err != nil {
		return err
	}
	g, err := game.Replay(rules, record, game.Config{Limits: c.Limits})
	if err != nil {
		return fmt.Errorf("it still does not replay: %w", err)
	}
	defer g.Close()
	if g.State() != game.Playing {
		return fmt.Errorf("it was not set aside: by its own rules it has %s", g.State())
	}
	return nil
}
