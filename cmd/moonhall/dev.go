package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/net/devserver"
)

type devCommand struct {
	serverFlags
	Guard devserver.Guard `embed:"" group:"Who may connect"`
	Share shareFlags      `embed:"" group:"Who may connect"`
}

func (c *devCommand) Run(parsed *kong.Context) error {
	if err := c.Guard.CheckAddr(c.Addr); err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	if err := c.Guard.CheckAddr(c.DiagnosticsAddr); err != nil && c.DiagnosticsAddr != "" {
		return fmt.Errorf("--diagnostics-addr: %w", err)
	}
	shared, err := c.Share.listen(c.Addr, c.Guard)
	if err != nil {
		return err
	}
	defer shared.close()
	c.Server.SharedURL = shared.url(c.Server.PathPrefix())
	c.Dir = orCurrent(c.Dir)
	kept, inGames := benchFolder(c.Data), c.Dir != "" && !namesStore(parsed)
	if inGames {
		c.Data = storeOf(c.Dir, c.Data)
	}
	config := c.engineConfig()
	bench := workbench.New(workbench.Config{
		Games: config.Games, Folder: kept, InGames: inGames, Limits: config.Limits, BotPause: config.Timing.BotPause, Logger: config.Logger,
	})
	config.Dev, config.OnRules = true, bench.SetRules
	config.Comments = c.Server.SharedURL != ""
	c.Guard.Prefix = c.Server.PathPrefix()
	benchServer := devserver.New(bench)
	defer benchServer.Close()
	otherOrigins := len(c.Server.Origins) > 0
	return c.serve(config, front{
		public: func(hall http.Handler) http.Handler {
			shared.serve(devserver.Guard{AllowRemote: true, AllowHosts: c.Guard.AllowHosts, Prefix: c.Guard.Prefix}.Around(hall, otherOrigins, config.Logger), config.Logger)
			return c.Guard.Around(benchServer.Before(hall, c.Server.PathPrefix()), otherOrigins, config.Logger)
		},
		diagnostics: func(handler http.Handler) http.Handler { return c.Guard.Around(handler, false, config.Logger) },
		announce: func(url string) {
			fmt.Print(invitation(c.Server.SharedURL))
			fmt.Println("The workbench is at", url+devserver.Path)
		},
	})
}

// namesStore says whether a flag, the environment or a file of settings gave --data.
func namesStore(parsed *kong.Context) bool {
	return os.Getenv("MOONHALL_DATA") != "" ||
		slices.ContainsFunc(parsed.Path, func(part *kong.Path) bool { return part.Flag != nil && part.Flag.Name == "data" })
}

// storeOf puts the hall's store with its games, so that dev finds it from any
// folder. One that is already here, and not there, stays in use.
func storeOf(dir, name string) string {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	if there := filepath.Join(dir, name); exists(there) || exists(dir) && !exists(name) {
		return there
	}
	return name
}

// benchFolder lies beside the store. It is hidden, so that writing to it inside a
// game's folder does not look like a save that is under way.
func benchFolder(data string) string {
	if strings.Contains(data, "://") {
		return ".moonhall-workbench"
	}
	return filepath.Join(filepath.Dir(data), "."+filepath.Base(data)+"-workbench")
}
