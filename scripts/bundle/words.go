package bundle

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/moonhall/moonhall/wire/lang"
)

// LanguageFolder holds a game's translations.
const LanguageFolder = "lang"

// The limits on a game's language and help files.
const (
	MaxLanguageBytes = 1 << 20
	MaxHelpBytes     = 128 << 10
	maxWordFiles     = 256
)

var wordFile = regexp.MustCompile(`(?i)^(?:lang/([^/]+)\.json|help(?:\.([^/]+))?\.md)$`)

// IsWordFile says whether a slash path in a game's folder is that of a language or help file.
func IsWordFile(name string) bool { return wordFile.MatchString(name) }

// Words are a game's translations and help. They are not part of its rules, so editing them changes only
// the text that players see.
type Words struct {
	// Languages and Help are by language code. That of help.md is "".
	Languages map[string]*Language
	Help      map[string]string
	// LanguageOffer and HelpOffer choose among the codes of each.
	LanguageOffer, HelpOffer lang.Offer
	// Edition changes with any of the files, and is "" if there are none.
	Edition  string
	Mistakes []*WordsError
}

// Language is a file in lang/.
type Language struct {
	File    string
	Entries []lang.Entry
	Catalog lang.Catalog
}

// WordsError is why a language or help file cannot be used.
type WordsError struct {
	File string
	lang.Mistake
}

func (e *WordsError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// LoadWords reads the translations and help in a game's folder. If a file has a mistake, its earlier
// content is taken from last, which may be nil.
func LoadWords(folder fs.FS, last *Words) *Words {
	w, sum := &Words{Languages: map[string]*Language{}, Help: map[string]string{}}, sha256.New()
	names := WordFiles(folder)
	for i, name := range names {
		match := wordFile.FindStringSubmatch(name)
		isHelp, spelt := match[1] == "", match[1]+match[2]
		code := lang.Code(spelt)
		content, err := readWords(folder, name, isHelp)
		fmt.Fprintf(sum, "%d:%s%d:%s", len(name), name, len(content), content)
		switch {
		case i >= maxWordFiles:
			err = fmt.Errorf("a game may have %d language and help files", maxWordFiles)
		case spelt != "" && code == "":
			err = fmt.Errorf("%q is not a language's code, such as zh or pt-BR", spelt)
		case err != nil:
		case isHelp && len(bytes.TrimSpace(content)) > 0:
			w.Help[code] = string(content)
		case !isHelp:
			var entries []lang.Entry
			entries, err = lang.Parse(content)
			if err == nil {
				w.Languages[code] = &Language{name, entries, lang.CatalogOf(code, entries)}
			}
		}
		if err == nil {
			continue
		}
		mistake := &lang.Mistake{Line: 1, Message: err.Error()}
		errors.As(err, &mistake)
		w.Mistakes = append(w.Mistakes, &WordsError{name, *mistake})
		if last != nil && isHelp && last.Help[code] != "" {
			w.Help[code] = last.Help[code]
		} else if last != nil && !isHelp && last.Languages[code] != nil {
			w.Languages[code] = last.Languages[code]
		}
	}
	w.LanguageOffer = lang.NewOffer(slices.Sorted(maps.Keys(w.Languages)))
	w.HelpOffer = lang.NewOffer(slices.DeleteFunc(slices.Sorted(maps.Keys(w.Help)), func(code string) bool { return code == "" }))
	if len(names) > 0 {
		w.Edition = fmt.Sprintf("%.6x", sum.Sum(nil))
	}
	return w
}

// WordFiles lists the translations and help in a game's folder.
func WordFiles(folder fs.FS) (names []string) {
	for _, within := range []string{".", LanguageFolder} {
		entries, _ := fs.ReadDir(folder, within) // most games have no such folder
		for _, entry := range entries {
			if name := path.Join(within, entry.Name()); wordFile.MatchString(name) && !Ignored(entry.Name()) && !entry.IsDir() {
				names = append(names, name)
			}
		}
	}
	return names
}

func readWords(folder fs.FS, name string, isHelp bool) ([]byte, error) {
	limit := int64(MaxLanguageBytes)
	if isHelp {
		limit = MaxHelpBytes
	}
	// Anyone may read these, and a link could lead to the rules.
	info, err := statPublic(folder, name)
	if err != nil {
		return nil, errors.New("this must be a plain file, not a link")
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("the file is over the limit of %d KiB", limit>>10)
	}
	content, err := fs.ReadFile(folder, name)
	if err == nil {
		content, err = PlainText(content)
	}
	for i, line := range strings.Split(string(content), "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return nil, &lang.Mistake{Line: i + 1, Message: "this is not UTF-8; save the file as UTF-8"}
		}
	}
	return content, err
}

// Codes lists the languages that there is a language or help file for.
func (w *Words) Codes() []string {
	codes := slices.AppendSeq(slices.Collect(maps.Keys(w.Languages)), maps.Keys(w.Help))
	slices.Sort(codes)
	return slices.DeleteFunc(slices.Compact(codes), func(code string) bool { return code == "" })
}

// HelpIn returns the help in a language, or else help.md, or else any.
func (w *Words) HelpIn(code string) string {
	if len(w.Help) == 0 {
		return ""
	}
	return cmp.Or(w.Help[code], w.Help[""], w.Help[slices.Min(slices.Collect(maps.Keys(w.Help)))])
}
