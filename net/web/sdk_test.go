package web_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(halltest.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// documented returns the first example in a language from the page on clients.
func documented(t *testing.T, language string) string {
	_, rest, _ := strings.Cut(read(t, "docs/clients.md"), "```"+language+"\n")
	example, _, _ := strings.Cut(rest, "```")
	return example
}

// nodeTool is a program that npm ci has installed.
func nodeTool(t *testing.T, name string) string {
	path := filepath.Join(halltest.Root(), "node_modules/.bin", name)
	if _, err := os.Stat(path); err != nil {
		need.Absent(t, "npm ci has not been run")
	}
	return path
}

// installSDK takes the package from a server, as the manual says.
func installSDK(t *testing.T, hall halltest.Hall, project string) {
	t.Helper()
	halltest.Write(t, filepath.Join(project, "moonhall.tgz"), hall.HTTP("GET", "/sdk/moonhall.tgz", "", nil).Body)
	npm := exec.Command(need.Program(t, "npm"), "install", "--offline", "--no-audit", "--ignore-scripts", "./moonhall.tgz", filepath.Join(halltest.Root(), "node_modules/ws"))
	npm.Dir = project
	if output, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestThePackedSDK(t *testing.T) {
	t.Parallel()
	node, tsc := need.Program(t, "node"), nodeTool(t, "tsc")
	project := halltest.Games(t, map[string]string{
		"package.json": "{}", "play.mjs": documented(t, "js"),
		"typed.mts": read(t, "net/web/testdata/typed.mts"), "sdk.test.mjs": read(t, "net/web/testdata/sdk.test.mjs"),
	})
	server := halltest.Start(t, "serve", "--bot-pause", "0", "--prefix", "/play")
	run := func(program string, args ...string) string {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), halltest.Patience)
		defer cancel()
		command := exec.CommandContext(ctx, program, args...)
		command.Dir, command.Env = project, append(os.Environ(), "SERVER_URL="+server.URL)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		return strings.TrimSpace(string(output))
	}

	installSDK(t, server.Hall, project)
	run(tsc, "--noEmit", "--strict", "--module", "nodenext", "typed.mts")
	run(node, "sdk.test.mjs")
	if output := run(node, "play.mjs", server.URL); !strings.Contains(output, "five in a row") {
		t.Errorf("the example printed %s", output)
	}
}
