// Package need lets a test ask for something outside the repository. The test
// skips and says why when the thing is absent, but fails when CI is set, so
// that a green CI run has left nothing out.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Program returns the path of the first of the named programs on PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Absent(t, names[0]+" is not on PATH")
	return ""
}

// Corpus returns the path of a file of real games, in the folder that
// MOONHALL_CORPUS names.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("MOONHALL_CORPUS")
	if folder == "" {
		Absent(t, "MOONHALL_CORPUS is not set")
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err != nil {
		Absent(t, err.Error())
	}
	return path
}

// Absent ends the test for want of something.
func Absent(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}
