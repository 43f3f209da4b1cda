package layout

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// How paths, text and conditions are written.

// viewRoots are those that any path may begin with. Scope.root gives their values.
var viewRoots = []string{"public", "private", "mine", "options", "result", "$me", "$seat"}

const eventRoot = "event"

// HasViewRoot says whether a path needs only the view, and not a card, an event or the like.
func HasViewRoot(path string) bool {
	keys := strings.Split(path, ".")
	return slices.Contains(viewRoots, keys[0]) && !slices.ContainsFunc(keys, isItemWord)
}

// UsesMe says whether a path leads elsewhere for another Scope.Me.
func UsesMe(path string) bool {
	keys := strings.Split(path, ".")
	return keys[0] == "mine" || slices.Contains(keys, "$me")
}

// UsesSeat says whether a path leads elsewhere for another Scope.Seat.
func UsesSeat(path string) bool {
	keys := strings.Split(path, ".")
	return keys[0] == "private" || slices.Contains(keys, "$seat")
}

func checkPath(path string, roots []string) error {
	keys := strings.Split(path, ".")
	if slices.Contains(keys, "") || strings.ContainsAny(path, " :{}[]") {
		return errors.New(`a path is keys joined by dots, with no braces or brackets, such as "public.board.1"`)
	}
	if !slices.Contains(roots, keys[0]) {
		return fmt.Errorf("a path cannot begin with %.40q; %s", keys[0], suggestWord(keys[0], roots))
	}
	for _, key := range keys {
		if err := checkDollarWord(key, roots); err != nil {
			return err
		}
	}
	return nil
}

func isSeatWord(word string) bool { return word == "$me" || word == "$seat" }

func isItemWord(word string) bool { return word == "$it" || word == "$key" }

func checkDollarWord(word string, roots []string) error {
	switch {
	case isItemWord(word) && !slices.Contains(roots, word[1:]):
		return fmt.Errorf("there is no %s here; a face has it, and so do the widgets of a row, a column or tabs with each", word)
	case strings.HasPrefix(word, "$") && !isSeatWord(word) && !isItemWord(word):
		return fmt.Errorf("there is no %.40q; use $me or $seat, or $it or $key", word)
	}
	return nil
}

// placeholder captures a path, and a format with its colon. Plural forms may follow.
var placeholder = regexp.MustCompile(`\{([^{}:|]*)(:[^{}|]*)?(?:\|[^{}]*)?\}`)

// NameFormat follows a path in a text, to turn seats into the names of their players.
const NameFormat = ":name"

// signedFormat puts a plus before a number above 0.
const signedFormat = ":signed"

// PathsIn lists those that a text has in braces.
func PathsIn(text string) (paths []string) {
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

func checkTemplate(text string, roots []string) error {
	if strings.ContainsAny(placeholder.ReplaceAllString(text, ""), "{}") {
		return errors.New(`its braces do not pair up; write text such as "Round {public.round}"`)
	}
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		path, format := match[1], match[2]
		if format != "" && format != NameFormat && format != signedFormat {
			return errors.New(`only :name or :signed may follow a path, as in "{public.turn:name}"`)
		}
		if err := checkPath(path, roots); err != nil {
			return err
		}
	}
	return nil
}

// parsedCondition is "[not ]PATH[ VERB WORD]".
type parsedCondition struct {
	path, verb, word  string
	negated, compares bool
}

func parseCondition(written string) (c parsedCondition) {
	var rest string
	written, c.negated = strings.CutPrefix(written, "not ")
	c.path, rest, c.compares = strings.Cut(written, " ")
	c.verb, c.word, _ = strings.Cut(rest, " ")
	return c
}

const decimalPattern = `-?\d+(?:\.\d+)?`

var (
	decimal = regexp.MustCompile(`^` + decimalPattern + `$`)
	// dottedPath tells a path from a word. A root alone, such as result or key, is a word.
	dottedPath = regexp.MustCompile(`^(public|private|mine|options|result|event|it|card|cell|row)\.\S+$`)
)

const termPattern = `\s*(?:` + decimalPattern + `|\{[^{}:|]*\})\s*`

var wholeSum = regexp.MustCompile(`^` + termPattern + `(?:[-+*/]` + termPattern + `)*$`)

func checkSum(written string, roots []string) error {
	if !wholeSum.MatchString(written) {
		return errors.New(`write numbers and paths in braces, joined by + - * /, such as "80 * {it.hp} / {it.max}"`)
	}
	return checkTemplate(written, roots)
}

// otherPath is the path that it compares with, or "".
func (c parsedCondition) otherPath() string {
	if c.verb == "is" && !dottedPath.MatchString(c.word) || decimal.MatchString(c.word) {
		return ""
	}
	return c.word
}

func pathsInCondition(written string) []string {
	c := parseCondition(written)
	if other := c.otherPath(); other != "" {
		return []string{c.path, other}
	}
	return []string{c.path}
}

func checkCondition(written string, roots []string) error {
	c := parseCondition(written)
	isComparison := slices.Contains([]string{"is", ">", "<"}, c.verb) && c.word != ""
	if c.compares && (!isComparison || strings.HasPrefix(c.word, "not ") || strings.ContainsAny(c.word[:1], `"' `)) {
		return errors.New(`write "PATH" or "PATH is WORD", with no quotes round the word, and with or without "not " in front; numbers also take > and <`)
	}
	if err := checkPath(c.path, roots); err != nil {
		return err
	}
	if other := c.otherPath(); other != "" && c.verb != "is" {
		return checkPath(other, roots)
	}
	return checkDollarWord(c.word, roots)
}
