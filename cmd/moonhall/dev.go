package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/net/devserver"
)

type devCommand struct {
	serverFlags
	Guard devserver.Guard `embed:"" group:"Who may connect"`
}

func (c *devCommand) Run() error {
	if err := c.Guard.CheckAddr(c.Addr); err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	if err := c.Guard.CheckAddr(c.DiagnosticsAddr); err != nil && c.DiagnosticsAddr != "" {
		return fmt.Errorf("--diagnostics-addr: %w", err)
	}
	config := c.engineConfig()
	bench := workbench.New(workbench.Config{
		Games: config.Games, Folder: benchFolder(c.Data), Limits: config.Limits, BotPause: config.Timing.BotPause, Logger: config.Logger,
	})
	config.Dev, config.OnRules = true, bench.SetRules
	server := devserver.New(bench)
	defer server.Close()
	return c.serve(config, front{
		public: func(hall http.Handler) http.Handler {
			return c.Guard.Around(server.Before(hall, c.Server.PathPrefix()), len(c.Server.Origins) > 0)
		},
		diagnostics: func(handler http.Handler) http.Handler { return c.Guard.Around(handler, false) },
		announce:    func(url string) { fmt.Println("The workbench is at", url+devserver.Path) },
	})
}

// benchFolder lies beside the store. It is hidden, so that writing to it inside a
// game's folder does not look like a save that is under way.
func benchFolder(data string) string {
	if strings.Contains(data, "://") {
		return ".moonhall-workbench"
	}
	return filepath.Join(filepath.Dir(data), "."+filepath.Base(data)+"-workbench")
}
