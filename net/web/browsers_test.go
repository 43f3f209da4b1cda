package web_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// tooNew is CSS that a supported browser lacks, and that leaves the page broken without it.
var tooNew = map[string]*regexp.Regexp{
	"light-dark()":             regexp.MustCompile(`light-dark\(`),
	"nesting":                  regexp.MustCompile(`&`),
	":has()":                   regexp.MustCompile(`:has\(`),
	"a range in @media":        regexp.MustCompile(`@media[^{]*[<>]`),
	"a relative colour":        regexp.MustCompile(`\(from `),
	"an at-rule":               regexp.MustCompile(`@(scope|starting-style|property)|@container[^{]*style\(`),
	"a selector":               regexp.MustCompile(`:(popover-open|user-invalid|user-valid|dir\(|nth-(last-)?child\([^)]* of )`),
	"a value":                  regexp.MustCompile(`subgrid|\d(r?lh|cap)\b|\b(round|mod|abs|anchor)\(`),
	"mask with no -webkit-one": regexp.MustCompile(`^(?:[^-]|-[^w])*\bmask:`),
}

func TestStylesSuitTheOldestBrowsers(t *testing.T) {
	files, _ := filepath.Glob("page/styles/*.css")
	if len(files) == 0 {
		t.Fatal("there are no styles")
	}
	for _, file := range files {
		styles, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(styles), "\n") {
			for what, pattern := range tooNew {
				if pattern.MatchString(line) {
					t.Errorf("%s:%d: %s is too new for the browsers in docs/playing.md", file, i+1, what)
				}
			}
		}
	}
}

func TestAnOlderBrowserIsToldSo(t *testing.T) {
	t.Parallel()
	tab := browser.Start(t).Tab(halltest.Embed(t, "", nil).URL)
	tab.Await(".entrance", "")
	equal(t, "whether a new browser is called old", tab.Has("#too-old", ""), false)
	tab.BeforeEachLoad("delete Array.prototype.findLast")
	tab.Reload()
	tab.Await("#too-old", "Please update to Safari 16")
	equal(t, "whether the page starts", tab.Has(".entrance", ""), false)
}
