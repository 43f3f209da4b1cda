package devserver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// tally is a copy of the game in testdata, for a test to edit.
type tally struct {
	t      testing.TB
	folder string
}

func newTally(t testing.TB) tally {
	game := tally{t, filepath.Join(t.TempDir(), "计分 tally")}
	if err := os.CopyFS(game.folder, os.DirFS("testdata/tally")); err != nil {
		t.Fatal(err)
	}
	return game
}

func (g tally) edit(old, replacement string) {
	g.t.Helper()
	path := filepath.Join(g.folder, "game.lua")
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		g.t.Fatalf("the rules have no %q: %v", old, err)
	}
	halltest.Write(g.t, path, strings.Replace(string(text), old, replacement, 1))
}
