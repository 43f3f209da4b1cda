package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/moonhall/moonhall/net/pack"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

type packCommand struct {
	Game string `arg:"" help:"The game's folder."`
	Out  string `placeholder:"DIR" help:"Where to write the site; GAME-site beside the game's folder if left out. An earlier pack there is replaced."`
	Zip  bool   `help:"Write one zip file, as itch.io takes it, in place of a folder."`
}

func (c *packCommand) Run() error {
	rules, err := loadRules(c.Game, game.DefaultLimits())
	if err != nil {
		return err
	}
	var site pack.Site
	ownPage := false
	err = bundle.Dir(c.Game).Use(rules.Bundle.ID, func(folder fs.FS) (err error) {
		ownPage = bundle.PublicFiles(folder)["client/index.html"] != ""
		site, err = pack.Make(rules, folder, pack.BuiltIn)
		return err
	})
	if err != nil {
		return errors.New(printable(err.Error()))
	}
	out, err := c.write(site)
	if err != nil {
		return err
	}
	fmt.Printf("Wrote %s. It holds the rules and their data, so anyone who can play it can read them.\n", printable(out))
	if ownPage {
		fmt.Println("It plays at the usual table: the game's own page in client/ needs a server.")
	}
	return nil
}

func (c *packCommand) write(site pack.Site) (out string, err error) {
	folder, err := filepath.Abs(c.Game)
	if err != nil {
		return "", err
	}
	out = c.Out
	if out == "" {
		out = folder + "-site"
	}
	if !c.Zip {
		return out, site.Write(out)
	}
	out = strings.TrimSuffix(filepath.Clean(out), ".zip") + ".zip"
	var zipped bytes.Buffer
	if err := errors.Join(site.Zip(&zipped), os.MkdirAll(filepath.Dir(out), 0o755)); err != nil {
		return "", err
	}
	return out, os.WriteFile(out, zipped.Bytes(), 0o644)
}
