package lang

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/language"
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

// Stranger returns a placeholder of the translation that its text lacks, or "".
func (e Entry) Stranger() string {
	known := Names(e.Text)
	for _, name := range Names(e.Translation) {
		if !slices.Contains(known, name) {
			return name
		}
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
func CatalogOf(entries []Entry) Catalog {
	catalog := Catalog{}
	for _, entry := range entries {
		if entry.Translation != "" && entry.Stranger() == "" {
			catalog[entry.Text] = entry.Translation
		}
	}
	return catalog
}

// Code returns the usual spelling of a language's code, such as "zh" or "pt-BR", or "" if it is none.
func Code(spelt string) string {
	tag, err := language.Parse(spelt)
	if err != nil || tag == language.Und {
		return ""
	}
	return tag.String()
}

const maxWishBytes = 256

// Choose returns the code on offer that best suits a list such as "zh-CN,zh;q=0.9,en", or English.
func Choose(wishes string, offered []string) string {
	for wish := range strings.SplitSeq(wishes[:min(len(wishes), maxWishBytes)], ",") {
		wish, _, _ = strings.Cut(wish, ";") // clients list the best first
		wish = Code(strings.TrimSpace(wish))
		if wish == "" {
			continue
		}
		if code := Nearest(wish, offered); code != "" {
			return code
		}
		if base(wish) == English {
			break
		}
	}
	return English
}

// Nearest returns code if it is on offer, or else another form of its language, or "".
func Nearest(code string, offered []string) string {
	for _, wanted := range []string{code, base(code)} {
		if slices.Contains(offered, wanted) {
			return wanted
		}
	}
	if index := slices.IndexFunc(offered, func(other string) bool { return base(other) == base(code) }); index >= 0 {
		return offered[index]
	}
	return ""
}

func base(code string) string {
	first, _, _ := strings.Cut(code, "-")
	return first
}
