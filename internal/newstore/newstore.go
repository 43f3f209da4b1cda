// Package newstore gives tests an empty store, without running the migrations for each.
package newstore

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/engine/store"
)

var migrated = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "moonhall")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "moonhall.db")
	empty, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	closing := empty.Close()
	content, err := os.ReadFile(path)
	return content, errors.Join(closing, err)
})

// SQLite returns the path of a file that goes when the test ends.
func SQLite(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "moonhall.db")
	content, err := migrated()
	if err := errors.Join(err, os.WriteFile(path, content, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}
