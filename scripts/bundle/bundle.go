// Package bundle reads the Lua and data files of a game, names them by their content and
// watches them for changes.
package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// MainFile is the file that makes a folder a game.
const MainFile = "game.lua"

// ModelFile is what moonhall train writes.
const ModelFile = "bot.model"

// TestSuffix ends the name of each file that is a test and no part of the rules.
const TestSuffix = "_test.lua"

// The limits on a game's Lua and data files.
const (
	MaxBytes = 16 << 20
	MaxFiles = 4096
	maxDepth = 16
)

// Bundle is one version of a game's rules. It never changes.
type Bundle struct {
	ID    string
	Hash  string
	Files map[string][]byte // by slash path
	// Model is the ModelFile, or nil. It is no part of the hash.
	Model []byte
}

// New makes a bundle of files that the caller no longer changes.
func New(id string, files map[string][]byte) *Bundle {
	sum := sha256.New()
	fmt.Fprintf(sum, "%d:%s", len(id), id)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(sum, "%d:%s%d:%s", len(name), name, len(files[name]), files[name])
	}
	return &Bundle{ID: id, Hash: hex.EncodeToString(sum.Sum(nil)), Files: files}
}

// Version is the short form of the hash that people see.
func (b *Bundle) Version() string { return Version(b.Hash) }

// Version shortens a bundle's hash.
func Version(hash string) string { return hash[:min(len(hash), 12)] }

// Read returns one of the files.
func (b *Bundle) Read(name string) ([]byte, error) {
	if content, ok := b.Files[name]; ok {
		return content, nil
	}
	return nil, fs.ErrNotExist
}

// FindInData returns the first data file that has a text, and its line there. The file is "" if none has.
func (b *Bundle) FindInData(text string) (file string, line int) {
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		if text == "" || strings.HasSuffix(name, ".lua") {
			continue
		}
		if before, _, found := bytes.Cut(b.Files[name], []byte(text)); found {
			return name, 1 + bytes.Count(before, []byte("\n"))
		}
	}
	return "", 0
}

// Load reads the rules in a game's folder: its Lua and data files, less tests,
// hidden files and what is served to browsers.
func Load(id string, folder fs.FS) (*Bundle, error) {
	l := loader{folder: folder, files: map[string][]byte{}}
	if err := l.addFolder(".", 0); err != nil {
		return nil, err
	}
	if l.files[MainFile] == nil {
		return nil, fmt.Errorf("%s has no %s", id, MainFile)
	}
	b := New(id, l.files)
	b.Model = readModel(folder)
	return b, nil
}

// readModel gives one that cannot be read as empty, which its user then calls no model.
func readModel(folder fs.FS) []byte {
	info, err := fs.Stat(folder, ModelFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > MaxBytes {
		return []byte{}
	}
	content, _ := fs.ReadFile(folder, ModelFile)
	return append([]byte{}, content...)
}

// Tests reads the test files in a game's folder, by slash path.
func Tests(folder fs.FS) (map[string][]byte, error) {
	l := loader{folder: folder, files: map[string][]byte{}, tests: true}
	return l.files, l.addFolder(".", 0)
}

type loader struct {
	tests  bool
	folder fs.FS
	files  map[string][]byte
	bytes  int64
}

// Ignored says whether a file or folder of this name is never part of a game:
// editors' swap and lock files, version control, installed packages.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "~$") || name == "node_modules"
}

func (l *loader) addFolder(folder string, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%s is nested more than %d folders deep", folder, maxDepth)
	}
	entries, err := fs.ReadDir(l.folder, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if Ignored(entry.Name()) || name == "assets" || name == "client" {
			continue
		}
		wanted := strings.HasSuffix(name, TestSuffix) == l.tests && (strings.HasSuffix(name, ".lua") || isData(name))
		info, err := fs.Stat(l.folder, name) // follows a link, if it stays inside
		switch {
		case err != nil && wanted:
			return fmt.Errorf("cannot read %s (a link must stay inside the game's folder): %w", name, err)
		case err != nil:
		case info.IsDir():
			err = l.addFolder(name, depth+1)
			if err != nil {
				return err
			}
		case wanted && info.Mode().IsRegular():
			l.bytes += info.Size()
			if l.bytes > MaxBytes || len(l.files) >= MaxFiles {
				return fmt.Errorf("with %s the rules are too large: a game may have %d Lua and data files and %d MiB", name, MaxFiles, MaxBytes>>20)
			}
			content, err := fs.ReadFile(l.folder, name)
			if err == nil && isData(name) {
				content, err = PlainText(content)
			}
			if err != nil {
				return err
			}
			l.files[name] = append([]byte{}, content...)
		}
	}
	return nil
}
