package site

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/help"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

// maxPages is what fits under the entry screen's form.
const maxPages = 12

var pageID = regexp.MustCompile(`^[\pL\pN_-]+$`)

// Page is a Markdown file, with its translations.
type Page struct {
	ID          string
	Title, HTML wire.Localized
}

// Page finds one by its id, or gives nil.
func (s Site) Page(id string) *Page {
	if i := slices.IndexFunc(s.Pages, func(page Page) bool { return page.ID == id }); i >= 0 {
		return &s.Pages[i]
	}
	return nil
}

// PageID reads a file's name, such as terms.md or terms.zh.md. The code is "" for an ending that is no language.
func PageID(name string) (id, code string) {
	id, spelt, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(name), ".md"), ".")
	return id, lang.Code(cmp.Or(spelt, lang.English))
}

func (s *Site) readPage(f *folder, name string) error {
	id, code := PageID(name)
	source, err := f.readText(name)
	switch {
	case err != nil:
		return err
	case !pageID.MatchString(id) || code == "":
		return errors.New("name a page like terms.md or house-rules.md, and its translation like terms.zh.md")
	case strings.TrimSpace(source) == "":
		return errors.New("the page is empty")
	case !help.HasText(source):
		return errors.New("the page has no text outside HTML, which is left out; write it in Markdown")
	case s.Page(id) == nil && len(s.Pages) == maxPages:
		return fmt.Errorf("a site may have %d pages", maxPages)
	case s.Page(id) == nil:
		s.Pages = append(s.Pages, Page{id, wire.Localized{}, wire.Localized{}})
	}
	page := s.Page(id)
	if page.HTML[code] != "" {
		return fmt.Errorf("another file is the page %s in the same language; one with no code counts as English", id)
	}
	found := outline{file: name, pageID: id}
	page.HTML[code], err = found.read(help.HTML(source))
	if err != nil {
		return err
	}
	f.outlines = append(f.outlines, found)
	page.Title[code], err = readLine("its heading", cmp.Or(help.Title(source), plainTitle(id)), maxLineLength)
	return err
}

// plainTitle turns "house-rules" into "House rules".
func plainTitle(id string) string {
	letters := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(id))
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}

// sortPages puts the terms first, and then the privacy notice.
func (s *Site) sortPages() {
	rank := func(page Page) int { return -slices.Index([]string{"privacy", "terms"}, page.ID) }
	slices.SortStableFunc(s.Pages, func(a, b Page) int { return rank(a) - rank(b) })
}
