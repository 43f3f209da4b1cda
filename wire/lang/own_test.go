package lang_test

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/wire/lang"
)

const literal = `("(?:[^"\\\n]|\\.)*")`

// sources says how a text is known in the code of each folder.
var sources = map[string]*regexp.Regexp{
	"net/web/page":       regexp.MustCompile(`\bt(?:Parts)?\(` + literal),
	"net/terminal":       regexp.MustCompile(`say\.T\(` + literal),
	"scripts/definition": regexp.MustCompile(`ByRules\(.*reason, ` + literal),
	"scripts/room":       regexp.MustCompile(`(?:Refusal\{.*Message: (?:fmt\.Sprintf\()?|ByRules\(.*reason, |(?:Fault|Line) += )` + literal),
	"scripts/game":       refusals,
	"engine":             refusals, "scheduler": refusals, "net/server": refusals, "net/cluster": refusals, "net/pack": refusals,
}

var (
	refusals = regexp.MustCompile(`(?:\bMessage: (?:fmt\.Sprintf\()?|\brefuse\([\w.]+, |\brefuse\("\w+", |\bunavailable\()` + literal)
	verb     = regexp.MustCompile(`%[.\d]*[a-zA-Z]|\{(\d|why)\}`)
)

// readCode returns the texts that the code asks for, and all of the code.
func readCode(t *testing.T) (wanted map[string]string, code string) {
	wanted, root := map[string]string{}, os.DirFS("../..")
	var all strings.Builder
	for _, folder := range []string{"net", "engine", "scheduler", "scripts", "wire"} {
		err := fs.WalkDir(root, folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !regexp.MustCompile(`\.(go|js|lua)$`).MatchString(path) || strings.Contains(path, "_test.") || strings.Contains(path, "testdata") {
				return err
			}
			content, err := fs.ReadFile(root, path)
			all.Write(content)
			for within, pattern := range sources {
				if !strings.HasPrefix(path, within+"/") || strings.HasPrefix(path, "engine/workbench") {
					continue
				}
				for _, match := range pattern.FindAllStringSubmatch(string(content), -1) {
					if text, err := strconv.Unquote(match[1]); err != nil {
						t.Errorf("%s: %s: %v", path, match[1], err)
					} else if text != "%v" && !strings.HasSuffix(text, ": ") {
						wanted[text] = path
					}
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return wanted, all.String()
}

func TestEachLanguageHasEveryText(t *testing.T) {
	wanted, code := readCode(t)
	if len(wanted) < 300 || len(lang.Codes()) < 2 {
		t.Fatalf("found only %d texts and the languages %v", len(wanted), lang.Codes())
	}
	files, known := map[string]map[string]bool{}, map[string]bool{}
	for _, language := range lang.Codes()[1:] {
		content, _ := os.ReadFile(language + ".json")
		entries, err := lang.Parse(content)
		if err != nil {
			t.Fatalf("%s.json: %v", language, err)
		}
		files[language] = map[string]bool{}
		for _, entry := range entries {
			if entry.Translation == "" || entry.Flaw(language) != "" || files[language][verb.ReplaceAllString(entry.Text, "%")] {
				t.Errorf("%s.json:%d is empty, repeated, or has a placeholder that its text lacks", language, entry.Line)
			}
			files[language][verb.ReplaceAllString(entry.Text, "%")], known[entry.Text] = true, true
			if !inCode(entry.Text, code) {
				t.Errorf("%s.json:%d: no code says %q", language, entry.Line, entry.Text)
			}
		}
	}
	for text := range known { // such as a notice, which is put together from pieces
		if wanted[text] == "" {
			wanted[text] = "another language"
		}
	}
	for language, has := range files {
		for _, text := range slices.Sorted(maps.Keys(wanted)) {
			if !has[verb.ReplaceAllString(text, "%")] {
				t.Errorf("%s.json lacks %q, of %s", language, text, wanted[text])
			}
		}
	}
}

// inCode finds a text, or the words of a message that the server puts together from pieces.
func inCode(text, code string) bool {
	if !verb.MatchString(text) {
		return strings.Contains(code, strconv.Quote(text)) || slices.Contains(joined, text)
	}
	return !slices.ContainsFunc(strings.Fields(verb.ReplaceAllString(text, " ")), func(word string) bool {
		return !strings.Contains(code, strings.Trim(word, ".,:“”"))
	})
}

var joined = []string{"An operator banned you, which ended your wait for a game.", "a name cannot be empty", "An operator banned you."}
