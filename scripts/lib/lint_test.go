package lib_test

import (
	"os/exec"
	"testing"

	"github.com/moonhall/moonhall/internal/need"
)

func TestAllLuaPassesTheLanguageServer(t *testing.T) {
	server := need.Program(t, "lua-language-server")
	if output, err := exec.Command(server, "--check", "../..", "--logpath", t.TempDir()).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
