package bundle

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// dataEndings mark text files. Going by the name keeps out a store or a log that lives in data/.
var dataEndings = []string{".txt", ".csv", ".tsv", ".json", ".jsonl", ".md", ".xml", ".yaml", ".yml", ".toml", ".tmj", ".tmx", ".tsj", ".tsx"}

// isData says whether a file is text in a data/ folder, of the game or of a folder in it.
func isData(name string) bool {
	return strings.Contains("/"+name, "/data/") && slices.Contains(dataEndings, strings.ToLower(path.Ext(name)))
}

// PlainText drops a byte order mark and makes every line end "\n", so that
// neither changes the hash. UTF-16 with a mark becomes UTF-8.
func PlainText(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), err
}

// Scripts lists the Lua files, in order.
func (b *Bundle) Scripts() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.Files)), isData)
}

// Text returns a data file.
func (b *Bundle) Text(name string) (string, error) {
	content, found := b.Files[path.Clean(name)]
	switch {
	case !isData(path.Clean(name)):
		return "", fmt.Errorf("cannot read %q: it must be in a data folder, and end in one of %s", name, strings.Join(dataEndings, " "))
	case !found:
		return "", fmt.Errorf("there is no file %q", name)
	}
	number := 0
	for line := range bytes.Lines(content) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return "", fmt.Errorf("line %d of %s is not UTF-8; save the file as UTF-8", number, name)
		}
	}
	return string(content), nil
}

// List returns the sorted names of the files and folders directly in a folder.
func (b *Bundle) List(folder string) []string {
	prefix, names := strings.TrimPrefix(path.Clean(folder)+"/", "./"), map[string]bool{}
	for file := range b.Files {
		if rest, inside := strings.CutPrefix(file, prefix); inside {
			name, _, _ := strings.Cut(rest, "/")
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
