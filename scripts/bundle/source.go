package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Source is where games come from: one game's folder, or a folder of games.
type Source interface {
	// List returns the ids of the games that are there now.
	List() ([]string, error)
	// Use calls use with a game's folder, which nothing inside it can leave.
	Use(id string, use func(folder fs.FS) error) error
}

// From reads one game of a source.
func From(source Source, id string) (b *Bundle, err error) {
	err = source.Use(id, func(folder fs.FS) error {
		b, err = Load(id, folder)
		return err
	})
	return b, err
}

// FromFolder reads the game in a folder on disk.
func FromFolder(folder string) (*Bundle, error) {
	dir := Dir(folder)
	if _, err := os.Stat(folder); err != nil {
		return nil, err
	}
	if !isGame(os.DirFS(folder), ".") {
		return nil, fmt.Errorf("%s is not a game's folder: it has no %s", folder, MainFile)
	}
	return From(dir, dir.name())
}

// FS is a Source in a file system, such as an embedded one, whose top level
// holds a folder for each game.
func FS(games fs.FS) Source { return fsSource{games} }

type fsSource struct{ games fs.FS }

func (s fsSource) List() ([]string, error) { return listGames(s.games) }

func (s fsSource) Use(id string, use func(fs.FS) error) error {
	folder, err := fs.Sub(s.games, id)
	if err != nil {
		return err
	}
	return use(folder)
}

// Dir is a Source on disk. The path is resolved anew at each use, so the folder
// or a link to it may be swapped.
type Dir string

func (d Dir) name() string {
	absolute, _ := filepath.Abs(string(d)) // fails only with no working directory, as would the read
	return filepath.Base(absolute)
}

// List returns the ids of the games that are there now.
func (d Dir) List() ([]string, error) {
	if _, err := os.ReadDir(string(d)); err != nil {
		return nil, err
	}
	if isGame(os.DirFS(string(d)), ".") {
		return []string{d.name()}, nil
	}
	return listGames(os.DirFS(string(d)))
}

// Path is the folder of a game that List returned.
func (d Dir) Path(id string) string {
	if isGame(os.DirFS(string(d)), ".") {
		return string(d)
	}
	return filepath.Join(string(d), id)
}

// Use calls use with a game's folder, which no link inside it can leave.
func (d Dir) Use(id string, use func(fs.FS) error) error {
	root, err := os.OpenRoot(d.Path(id))
	if err != nil {
		return err
	}
	defer root.Close()
	return use(root.FS())
}

func isGame(fsys fs.FS, folder string) bool {
	_, err := fs.Lstat(fsys, path.Join(folder, MainFile))
	return err == nil
}

func listGames(games fs.FS) ([]string, error) {
	entries, err := fs.ReadDir(games, ".")
	var ids []string
	for _, entry := range entries {
		if !Ignored(entry.Name()) && isGame(games, entry.Name()) {
			ids = append(ids, entry.Name())
		}
	}
	return ids, err
}
