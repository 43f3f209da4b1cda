package vm_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/scripts/vm"
)

var update = flag.Bool("update", false, "rewrite testdata/cases/*.expected with what lua5.1 prints")

func cases(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/cases/*.lua")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	return paths
}

func expectedPath(path string) string { return strings.TrimSuffix(path, ".lua") + ".expected" }

// runFile returns what a script prints.
func runFile(t *testing.T, path string) string {
	t.Helper()
	r := openRoom(t, vm.NewProgram(func(name string) ([]byte, error) {
		return os.ReadFile(filepath.Join(filepath.Dir(path), name))
	}))
	defer r.Close()
	r.SetLimits(vm.DefaultLimits().Times(10))
	chunk, err := r.Load(filepath.Base(path))
	if err == nil {
		_, err = r.Call(chunk)
	}
	if err != nil {
		t.Fatal(asError(t, err).Report())
	}
	return r.output() + "\n"
}

// runReference returns what PUC Lua 5.1 prints for a script.
func runReference(t *testing.T, path string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, need.Program(t, "lua5.1"), filepath.Base(path))
	command.Dir, command.Env, command.Stderr = filepath.Dir(path), []string{"TZ=UTC", "LUA_PATH=?.lua"}, t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func compareLines(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	if len(gotLines) != len(wantLines) {
		t.Errorf("got %d lines, want %d", len(gotLines), len(wantLines))
	}
	for i, shown := 0, 0; i < min(len(gotLines), len(wantLines)) && shown < 20; i++ {
		if gotLines[i] != wantLines[i] {
			t.Errorf("line %d:\n got %q\nwant %q", i+1, gotLines[i], wantLines[i])
			shown++
		}
	}
}

func TestExpectedOutputsAreLua51s(t *testing.T) {
	for _, path := range cases(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			reference := runReference(t, path)
			if *update {
				if err := os.WriteFile(expectedPath(path), []byte(reference), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			compareLines(t, readFile(t, expectedPath(path)), reference)
		})
	}
}

func TestCases(t *testing.T) {
	for _, path := range cases(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			compareLines(t, runFile(t, path), readFile(t, expectedPath(path)))
		})
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// These scripts print too much to keep, so they are run on both sides.
func TestComparedWithLua51(t *testing.T) {
	for _, name := range []string{"language.lua", "library.lua", "numbers.lua"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata/compared", name)
			compareLines(t, runFile(t, path), runReference(t, path))
		})
	}
}
