package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// findGames lists the games that a DIR argument stands for.
func findGames(dir string) (bundle.Source, []string, error) {
	source := bundle.Source(bundle.Dir(dir))
	if dir == "" {
		source = bundle.FS(examples.Games)
		fmt.Println("These are the built-in examples. For your own game, name its folder; . is the one you are in.")
	}
	ids, err := source.List()
	if err == nil && len(ids) == 0 {
		err = fmt.Errorf("%s has no %s, and no folder in it has one", dir, bundle.MainFile)
	}
	return source, ids, err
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
