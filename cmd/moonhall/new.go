package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/lib"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
)

// stubsFolder is hidden, so that its files are no part of the rules.
const stubsFolder = ".moonhall"

const editorSettings = `{
  "runtime.version": "Lua 5.1",
  "workspace.library": ["` + stubsFolder + `"],
  "workspace.checkThirdParty": false
}
`

// notForGit is what dev, sim and shot leave in the folder. The store holds users.
const notForGit = "/moonhall.db*\n/sim-problems/\n/shots/\n"

//go:embed game-readme.md
var gameReadme string

type newCommand struct {
	Name  string `arg:"" help:"The folder to make. Its name is the game's id."`
	From  string `placeholder:"EXAMPLE" xor:"what" help:"Start from a copy of a built-in example, such as chess."`
	Stubs bool   `xor:"what" help:"Write only the editor stubs, into a game that exists: after an upgrade, say."`
}

func (c *newCommand) Run() error {
	if c.Stubs {
		if _, err := os.Stat(c.Name); err != nil {
			return err
		}
		return c.writeStubs()
	}
	if err := c.writeGame(); err != nil {
		return err
	}
	if err := c.writeStubs(); err != nil {
		return err
	}
	folder := printable(shellWord(c.Name))
	fmt.Printf(`The rules are in %s. Next:

  moonhall dev %[2]s     # play it, and see each edit at once
  moonhall test %[2]s    # run its tests
  moonhall sim %[2]s     # let bots play it a thousand times
  moonhall shot %[2]s    # see it on a phone and a desktop

"moonhall docs" prints the manual.
`, printable(filepath.Join(c.Name, "game.lua")), folder)
	return nil
}

// model is the game to copy.
func (c *newCommand) model() (fs.FS, error) {
	if c.From == "" {
		return fs.Sub(lib.Starter, "starter")
	}
	ids, err := bundle.FS(examples.Games).List()
	if err == nil && !slices.Contains(ids, c.From) {
		return nil, fmt.Errorf("--from: there is no example %q; they are: %s", c.From, strings.Join(ids, ", "))
	}
	return fs.Sub(examples.Games, c.From)
}

func (c *newCommand) writeGame() error {
	model, err := c.model()
	path, lost := filepath.Abs(c.Name)
	if err = errors.Join(err, lost); err != nil {
		return err
	}
	files, _ := fs.ReadDir(model, ".") // it is built in
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(path, file.Name())); err == nil {
			return fmt.Errorf("%s exists already, so nothing was written; choose another name, or add --stubs for only the editor stubs",
				printable(filepath.Join(c.Name, file.Name())))
		}
	}
	if err := os.CopyFS(path, model); err != nil {
		return err
	}
	text, _ := fs.ReadFile(model, bundle.MainFile)
	text = bytes.Replace(text, []byte(`"Starter"`), []byte(literal.Quote(filepath.Base(path))), 1)
	if err := os.WriteFile(filepath.Join(path, bundle.MainFile), text, 0o666); err != nil {
		return err
	}
	return errors.Join(writeIfAbsent(filepath.Join(path, ".gitignore"), notForGit), writeIfAbsent(filepath.Join(path, "README.md"), gameReadme))
}

func writeIfAbsent(path, text string) error {
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// writeStubs replaces the stubs, with a copy of the modules for the editor to
// read. Settings that the designer has are kept.
func (c *newCommand) writeStubs() error {
	folder := filepath.Join(c.Name, stubsFolder)
	for name, files := range map[string]fs.FS{"stubs": lib.Stubs, "moonhall": lib.Modules} {
		if err := errors.Join(os.RemoveAll(filepath.Join(folder, name)), os.CopyFS(folder, files)); err != nil {
			return err
		}
	}
	settings := filepath.Join(c.Name, ".luarc.json")
	if text, err := os.ReadFile(settings); err == nil {
		if !bytes.Contains(text, []byte(stubsFolder)) {
			fmt.Printf("Your .luarc.json is kept. Add %q to its workspace.library.\n", stubsFolder)
		}
		return nil
	}
	return os.WriteFile(settings, []byte(editorSettings), 0o666)
}
