package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/vm"
)

// runLua runs main.lua in a folder that has a module, and a link to one outside it.
func runLua(t *testing.T, source string) (stdout, stderr string, err error) {
	t.Helper()
	outside := t.TempDir()
	folder := filepath.Join(outside, "my 游戏")
	for _, err := range []error{
		os.Mkdir(folder, 0o755),
		os.WriteFile(filepath.Join(outside, "secret.lua"), []byte("print('leaked')"), 0o644),
		os.WriteFile(filepath.Join(folder, "cards.lua"), []byte("suits = 4; return 52"), 0o644),
		os.WriteFile(filepath.Join(folder, "main.lua"), []byte(source), 0o644),
		os.Symlink("../secret.lua", filepath.Join(folder, "link.lua")),
		os.Symlink(outside, filepath.Join(folder, "up")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	var out, diagnostics strings.Builder
	err = (&luaCommand{File: filepath.Join(folder, "main.lua"), Limits: vm.DefaultLimits()}).run(&out, &diagnostics)
	return out.String(), diagnostics.String(), err
}

func TestLuaPrintsAndRequires(t *testing.T) {
	stdout, stderr, err := runLua(t, "print(require('cards'), suits)\nprint(suts)")
	if stdout != "52\t4\nnil\n" || stderr != "warning: main.lua:2: global 'suts' is read but never set\n" || err != nil {
		t.Errorf("got %q, %q, %v", stdout, stderr, err)
	}
}

func TestLuaReportsAnErrorAfterItsOutput(t *testing.T) {
	stdout, _, err := runLua(t, "print(1)\nerror('no deal')")
	const want = "main.lua:2: no deal\n    2 | error('no deal')\nstack traceback:\n\tmain.lua:2: in main chunk"
	if stdout != "1\n" || err == nil || err.Error() != want {
		t.Errorf("got %q, %v", stdout, err)
	}
}

func TestLuaCannotRequireOutsideItsFolder(t *testing.T) {
	for _, module := range []string{"../secret", "link", "up.secret"} {
		stdout, _, err := runLua(t, "require('"+module+"')")
		if stdout != "" || err == nil || !strings.Contains(err.Error(), "module '"+module+"'") {
			t.Errorf("%s: got %q, %v", module, stdout, err)
		}
	}
}
