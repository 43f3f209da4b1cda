package main

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/moonhall/moonhall/scripts/vm"
)

type luaCommand struct {
	File string `arg:"" type:"existingfile" help:"The script. It may require files in its own folder."`
	Seed int64  `default:"1" help:"Seed of math.random."`

	Limits vm.Limits `embed:"" group:"Limits of a room"`
}

func (c *luaCommand) Run() error { return c.run(os.Stdout, os.Stderr) }

func (c *luaCommand) run(stdout, stderr io.Writer) error {
	folder, err := os.OpenRoot(filepath.Dir(c.File))
	if err != nil {
		return err
	}
	defer folder.Close()
	name := filepath.Base(c.File)
	program := vm.NewProgram(func(path string) ([]byte, error) {
		if path == name {
			return os.ReadFile(c.File) // the user named it, so it may be a link
		}
		return folder.ReadFile(path)
	})
	out := bufio.NewWriter(stdout)
	err = errors.Join(c.execute(program, name, out, stderr), out.Flush())
	if mistake, ok := errors.AsType[*vm.Error](err); ok {
		return errors.New(mistake.Report())
	}
	return err
}

func (c *luaCommand) execute(program *vm.Program, name string, stdout, stderr io.Writer) error {
	warnings, err := program.Check(name)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		fmt.Fprintln(stderr, "warning:", warning)
	}
	sandbox := vm.New(vm.Config{
		Program: program,
		Limits:  c.Limits,
		Random:  vm.NewRandom(sha256.Sum256(strconv.AppendInt(nil, c.Seed, 10))),
		Print:   func(line string) { fmt.Fprintln(stdout, line) },
	})
	defer sandbox.Close()
	chunk, err := sandbox.Load(name)
	if err != nil {
		return err
	}
	_, err = sandbox.Call(chunk)
	return err
}
