// Package texts finds what a game has to translate, and holds its language files against that.
package texts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire/lang"
)

// Texts are those in a game's source, and those that its games have shown since Gather.
type Texts struct {
	rules *game.Rules
	// literals has every string of the source, at its first line.
	literals map[string]vm.Position
	joined   []vm.Position

	mutex  sync.Mutex
	wanted map[string]vm.Position
	// plain has the first of the plain values that each line has put into a template.
	plain map[vm.Position]plainValue
}

// Gather reads the source, and goes on to watch the games of rules that none uses yet.
func Gather(rules *game.Rules) *Texts {
	t := &Texts{rules: rules, literals: map[string]vm.Position{}, wanted: map[string]vm.Position{}, plain: map[vm.Position]plainValue{}}
	for _, file := range rules.Bundle.Scripts() {
		t.readSource(file)
	}
	for _, mention := range layout.Mentions(layout.Parse(rules.Info.Layout)) {
		if mention.IsTranslated {
			t.Shown(mention.Written, vm.Position{})
		}
	}
	rules.WatchTexts(t)
	return t
}

// Shown passes over a plain string that is in no file: the rules have put it together.
func (t *Texts) Shown(text string, at vm.Position) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if written, found := t.literals[text]; found {
		t.want(text, written)
	} else if _, known := t.wanted[text]; !known {
		if at.Line == 0 {
			at.File, at.Line = t.rules.Bundle.FindInData(text)
		}
		if at.Line > 0 {
			t.want(text, at)
		}
	}
}

var placeholder = regexp.MustCompile(`\{[^{}|]*\}`)

func (t *Texts) want(text string, at vm.Position) {
	if _, known := t.wanted[text]; !known && hasWords(layout.WithoutIcons(placeholder.ReplaceAllString(text, ""))) {
		t.wanted[text] = at
	}
}

var twoLetters = regexp.MustCompile(`\pL\pL`)

// hasWords is false for marks such as "e4" and "×".
func hasWords(text string) bool {
	return twoLetters.MatchString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Lo, r) })
}

func (t *Texts) inData(text string) bool {
	file, _ := t.rules.Bundle.FindInData(text)
	return file != ""
}

// inOrder lists the texts by where they stand.
func (t *Texts) inOrder() []string {
	return slices.SortedFunc(maps.Keys(t.wanted), func(a, b string) int {
		return cmp.Or(cmp.Compare(t.wanted[a].File, t.wanted[b].File), t.wanted[a].Line-t.wanted[b].Line, cmp.Compare(a, b))
	})
}

// Compare lists what each language file lacks, has in vain, or cannot fill in.
func (t *Texts) Compare(words *bundle.Words) (warnings []vm.Warning) {
	warn := func(at vm.Position, format string, args ...any) {
		warnings = append(warnings, vm.Warning{Position: at, Message: fmt.Sprintf(format, args...)})
	}
	for _, code := range slices.Sorted(maps.Keys(words.Languages)) {
		language, given, stock := words.Languages[code], map[string]bool{}, lang.Stock(code)
		for _, entry := range language.Entries {
			at := vm.Position{File: language.File, Line: entry.Line}
			switch _, repeated := given[entry.Text]; {
			case repeated:
				warn(at, "%q is here twice", entry.Text)
			case !t.uses(code, entry.Text):
				warn(at, "%q is unused", entry.Text)
			case entry.Flaw(code) != "":
				warn(at, "%s", entry.Flaw(code))
			}
			given[entry.Text] = given[entry.Text] || entry.Translation != ""
		}
		for _, text := range t.inOrder() {
			if !given[text] && stock[text] == "" {
				warn(t.wanted[text], "%q is missing from %s", text, language.File)
			}
		}
		if words.Help[""] != "" && words.HelpOffer.Nearest(code) == "" {
			warn(vm.Position{File: "help.md", Line: 1}, "help.%s.md is missing", code)
		}
	}
	if len(words.Languages) > 0 {
		for _, at := range t.joined {
			warn(at, `a text that is put together cannot be translated; use a template, such as "{who} wins", with { who = p }`)
		}
		warnings = append(warnings, t.plainWarnings()...)
	}
	return warnings
}

// uses is generous, as the rules may pick a text from a table in a game that no check has played.
func (t *Texts) uses(code, text string) bool {
	_, wanted := t.wanted[text]
	_, written := t.literals[text]
	return wanted || written || t.inData(text) || lang.Stock(code)[text] != ""
}

// File returns a language file with the entries, and after them an empty one for each text that they lack.
func (t *Texts) File(entries []lang.Entry) (content []byte, toDo int) {
	for _, text := range t.inOrder() {
		if !slices.ContainsFunc(entries, func(entry lang.Entry) bool { return entry.Text == text }) {
			entries = append(entries, lang.Entry{Text: text})
		}
	}
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = "\n  " + quote(entry.Text) + ": " + quote(entry.Translation)
		if entry.Translation == "" {
			toDo++
		}
	}
	return []byte("{" + strings.Join(lines, ",") + "\n}\n"), toDo
}

func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always does
	return strings.TrimSuffix(quoted.String(), "\n")
}
