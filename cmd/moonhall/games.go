package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// findGames lists the games that a DIR argument stands for.
func findGames(dir string) (bundle.Source, []string, error) {
	if err := refuseFile(dir); err != nil {
		return nil, nil, err
	}
	dir = orCurrent(dir)
	source := bundle.Source(bundle.Dir(dir))
	if dir == "" {
		source = bundle.FS(examples.Games)
		fmt.Println("There is no game in this folder, so these are the built-in examples.")
	}
	ids, err := source.List()
	if err == nil && len(ids) == 0 {
		err = fmt.Errorf("%s has no %s, and no folder in it has one", dir, bundle.MainFile)
	}
	return source, ids, err
}

// orCurrent makes no DIR the current folder, if that holds games.
func orCurrent(dir string) string {
	if ids, _ := bundle.Dir(".").List(); dir == "" && len(ids) > 0 { // one that cannot be read holds none
		return "."
	}
	return dir
}

// refuseFile explains the mistake of naming game.lua, or a test, for its folder.
func refuseFile(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name the game's folder, %s", path, shellWord(filepath.Dir(path)))
	}
	return nil
}

// indented sets each line of text off under a heading, and ends it.
func indented(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(strings.Trim(text, "\n")) {
		lines.WriteString("    " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return lines.String()
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// shellWord quotes a path for a command that the user may paste.
func shellWord(path string) string {
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
