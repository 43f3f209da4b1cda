package lang

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Catalog is a language file: texts and their translations. An empty one is still to do.
type Catalog map[string]string

// Mistake is what is wrong at a line of a language file.
type Mistake struct {
	Line    int
	Message string
}

func (m *Mistake) Error() string { return fmt.Sprintf("line %d: %s", m.Line, m.Message) }

// Entry is a member of a language file.
type Entry struct {
	Text, Translation string
	Line              int
}

// Flaw says why the translation cannot be used in a language, or is "".
func (e Entry) Flaw(code string) string {
	known := Names(e.Text)
	for _, name := range Names(e.Translation) {
		if !slices.Contains(known, name) {
			return fmt.Sprintf("the translation of %q has {%s}, which the text lacks, so it is not used", e.Text, name)
		}
	}
	if found, wanted := miscounted(code, e.Translation); found != "" {
		return fmt.Sprintf("the translation of %q has %s, but the forms of %s are %s, so it is not used", e.Text, found, code, strings.Join(wanted, "|"))
	}
	return ""
}

// Parse reads a language file. Its error is a *Mistake.
func Parse(content []byte) (entries []Entry, _ error) {
	decoder := json.NewDecoder(bytes.NewReader(content))
	line, counted := 1, 0
	lineAt := func(offset int64) int {
		end := max(counted, min(int(offset), len(content)))
		line, counted = line+bytes.Count(content[counted:end], []byte("\n")), end
		return line
	}
	fail := func(err error, otherwise string) ([]Entry, error) {
		if err != nil {
			otherwise = "this is not JSON: " + err.Error()
		}
		return nil, &Mistake{lineAt(decoder.InputOffset()), otherwise}
	}
	opening, err := decoder.Token()
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	if opening != json.Delim('{') {
		return fail(err, `a language file is one object, such as { "Your move": "轮到你了" }`)
	}
	for decoder.More() {
		key, err := decoder.Token()
		text, isText := key.(string)
		if !isText {
			return fail(err, "a text is missing")
		}
		at := lineAt(decoder.InputOffset())
		value, err := decoder.Token()
		translation, isText := value.(string)
		if !isText {
			return fail(err, fmt.Sprintf("the translation of %.60q must be a string", text))
		}
		entries = append(entries, Entry{text, translation, at})
	}
	if _, err := decoder.Token(); err != nil {
		return fail(nil, "the object is not closed")
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fail(nil, "there is more after the object")
	}
	return entries, nil
}

// CatalogOf leaves out what could not be filled in.
func CatalogOf(code string, entries []Entry) Catalog {
	catalog := Catalog{}
	for _, entry := range entries {
		if entry.Translation != "" && entry.Flaw(code) == "" {
			catalog[entry.Text] = entry.Translation
		}
	}
	return catalog
}
