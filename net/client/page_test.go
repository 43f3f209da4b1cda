package client_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestTheManualsProgramPlaysAGame(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(halltest.Root(), "docs", "clients.md"))
	check(t, err)
	program := filepath.Join(t.TempDir(), "main.go")
	halltest.Write(t, program, regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(string(page))[1])
	hall := halltest.Embed(t, "", func(c *engine.Config, s *server.Settings) { c.Timing.BotPause, s.NoRateLimits = 0, true })
	output, err := exec.Command("go", "run", program, hall.URL, "gomoku").CombinedOutput()
	if err != nil || !strings.HasPrefix(string(output), "finished map[reason:") {
		t.Errorf("%v: %s", err, output)
	}
}
