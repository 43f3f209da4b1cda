package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal"
	"github.com/moonhall/moonhall/wire/lang"
)

type playCommand struct {
	serverArg
	Name   string `help:"Whom to play as: a user remembered here, or else a new guest. Without it, the last one."`
	Room   string `placeholder:"CODE" help:"A room to join, by its code or id. An invite link as the URL does the same."`
	Lang   string `placeholder:"CODE" help:"The language, such as zh. Without it, that of your locale."`
	Tokens string `placeholder:"DIR" help:"Where users are remembered. Without it, moonhall/tokens in your configuration folder."`
}

func (c *playCommand) Run() error {
	server, err := client.At(c.URL)
	if err != nil {
		return err
	}
	locale, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), ".")
	server.Language, server.Translate = cmp.Or(c.Lang, lang.Code(locale), lang.English), lang.ForGame
	if _, roomID, invited := strings.Cut(c.URL, "#/room/"); invited && c.Room == "" {
		c.Room = roomID
	}
	if c.Tokens == "" {
		folder, err := os.UserConfigDir()
		if err != nil {
			return fmt.Errorf("%w; name a folder with --tokens", err)
		}
		c.Tokens = filepath.Join(folder, "moonhall", "tokens")
	}
	return terminal.Run(context.Background(), terminal.Config{Server: server, Name: c.Name, Room: c.Room, Tokens: c.Tokens})
}
