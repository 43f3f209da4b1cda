package game

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// The paths, text and conditions of a layout.

var (
	layoutRoots = []string{"public", "private", "mine", "options", "result", "$me", "$seat"}
	cardRoots   = append([]string{"card"}, layoutRoots...)
	cellRoots   = append([]string{"cell"}, layoutRoots...)
	rowRoots    = append([]string{"row", "key"}, layoutRoots...)
	placeholder = regexp.MustCompile(`\{([^{}]*)\}`)
)

func pathProblem(path string, roots []string) error {
	keys := strings.Split(path, ".")
	if slices.Contains(keys, "") || strings.ContainsAny(path, " :{}[]") {
		return errors.New(`a path is keys joined by dots, with no braces or brackets, such as "public.board.1"`)
	}
	if !slices.Contains(roots, keys[0]) {
		return fmt.Errorf("a path cannot begin with %.40q; %s", keys[0], suggestWord(keys[0], roots))
	}
	for _, key := range keys {
		if err := seatWordProblem(key); err != nil {
			return err
		}
	}
	return nil
}

func seatWordProblem(word string) error {
	if strings.HasPrefix(word, "$") && word != "$me" && word != "$seat" {
		return fmt.Errorf("there is no %.40q; use $me or $seat", word)
	}
	return nil
}

func textProblem(text string, roots []string) error {
	if strings.ContainsAny(placeholder.ReplaceAllString(text, ""), "{}") {
		return errors.New(`its braces do not pair up; write text such as "Round {public.round}"`)
	}
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		named, _, _ := strings.Cut(match[1], "|")
		path, format, formatted := strings.Cut(named, ":")
		if formatted && format != "name" {
			return errors.New(`only :name may follow a path, as in "{public.turn:name}"`)
		}
		if err := pathProblem(path, roots); err != nil {
			return err
		}
	}
	return nil
}

func conditionProblem(condition string, roots []string) error {
	path, rest, compares := strings.Cut(strings.TrimPrefix(condition, "not "), " ")
	word, hasIs := strings.CutPrefix(rest, "is ")
	if compares && (!hasIs || word == "" || strings.HasPrefix(word, "not ") || strings.ContainsAny(word[:1], `"' `)) {
		return errors.New(`write "PATH" or "PATH is WORD", with no quotes round the word, and with or without "not " in front`)
	}
	if err := pathProblem(path, roots); err != nil {
		return err
	}
	return seatWordProblem(word)
}

func failIf(f form, key string, problem error) {
	if problem != nil {
		f.fail("has %s = %.80q, but %v", key, f.text(key), problem)
	}
}

func checkPath(f form, key string) { failIf(f, key, pathProblem(f.text(key), rootsAt(f, layoutRoots))) }

func checkText(f form, key string) { failIf(f, key, textProblem(f.text(key), rootsAt(f, layoutRoots))) }

func checkCardText(f form, key string) {
	failIf(f, key, textProblem(f.text(key), rootsAt(f, cardRoots)))
}

func checkCondition(f form, key string) {
	failIf(f, key, conditionProblem(f.text(key), rootsAt(f, layoutRoots)))
}

func checkRowCondition(f form, key string) {
	failIf(f, key, conditionProblem(f.text(key), rootsAt(f, rowRoots)))
}

func checkRowText(f form, key string) { failIf(f, key, textProblem(f.text(key), rootsAt(f, rowRoots))) }

func checkCellText(f form, key string) {
	failIf(f, key, textProblem(f.text(key), rootsAt(f, cellRoots)))
}

var checkImage, checkColor = imageWith(layoutRoots), colorWith(layoutRoots)

func imageWith(roots []string) layoutRule {
	return func(f form, key string) {
		failIf(f, key, textProblem(f.text(key), rootsAt(f, roots)))
		checkAssetName(f, key)
	}
}

var (
	namedColors = []string{"black", "white", "red", "blue", "green", "yellow", "purple", "orange", "pink", "teal", "brown", "tan", "gray", "grey"}
	colorForms  = append(slices.Clip(namedColors), "#rrggbb")
	hexColor    = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
)

func colorWith(roots []string) layoutRule {
	return func(f form, key string) {
		if color := f.text(key); strings.Contains(color, "{") {
			failIf(f, key, textProblem(color, rootsAt(f, roots)))
		} else {
			checkFixedColor(f, key)
		}
	}
}

func checkFixedColor(f form, key string) {
	if color := f.text(key); !hexColor.MatchString(color) && !slices.Contains(namedColors, color) {
		f.fail("has %s = %.40q; %s", key, color, suggestWord(color, colorForms))
	}
}

func checkCover(f form, key string) {
	if checkAssetName(f, key); strings.ContainsAny(f.text(key), "{}") {
		failIf(f, key, errors.New("the hall has no view to fill it from; name one file"))
	}
}

func checkAssetName(f form, key string) { failIf(f, key, assetProblem(f.text(key))) }

func assetProblem(name string) error {
	if !fs.ValidPath(name) || strings.HasPrefix(name, "assets/") {
		return errors.New(`an image is named from inside the game's assets folder, such as "cards/ace.svg"`)
	}
	return nil
}
