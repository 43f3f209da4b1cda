package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/moonhall/moonhall/docs"
	"github.com/moonhall/moonhall/scripts/spelling"
)

type docsCommand struct {
	Page string `arg:"" optional:"" help:"A page, such as tutorial or layout. If left out, they are listed."`
}

func (c *docsCommand) Run() error {
	pages, _ := fs.Glob(docs.Pages, "*.md") // the pattern is valid
	for i := range pages {
		pages[i] = strings.TrimSuffix(pages[i], ".md")
	}
	if c.Page == "" {
		return listPages(pages)
	}
	// A link that is pasted from one page, such as layout.md#cards, leads to the next.
	wanted, _, _ := strings.Cut(strings.ToLower(c.Page), "#")
	wanted = strings.TrimSuffix(path.Base(wanted), ".md")
	if slices.Contains(pages, wanted) {
		_, err := fmt.Print(pageText(wanted))
		return err
	}
	if near := likeliestPage(wanted, pages); near != "" {
		return fmt.Errorf("the manual has no page %q; did you mean %q?", c.Page, near)
	}
	return fmt.Errorf("the manual has no page %q; its pages are: %s", c.Page, strings.Join(pages, ", "))
}

func pageText(page string) string {
	text, _ := docs.Pages.ReadFile(page + ".md") // it is built in
	return string(text)
}

// likeliestPage mends a spelling, or else finds the page with most headings that have the word.
func likeliestPage(word string, pages []string) string {
	best, most := spelling.Nearest(word, pages), 0
	if best != "" {
		return best
	}
	for _, page := range pages {
		count := 0
		for line := range strings.Lines(strings.ToLower(pageText(page))) {
			if strings.HasPrefix(line, "#") && strings.Contains(line, " "+word) {
				count++
			}
		}
		if count > most {
			best, most = page, count
		}
	}
	return best
}

func listPages(pages []string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, page := range pages {
		title, _, _ := strings.Cut(pageText(page), "\n")
		fmt.Fprintf(table, "%s\t%s\n", page, strings.Trim(title, "# \r"))
	}
	fmt.Fprintln(table, "\nRead one with: moonhall docs PAGE. To write a game, begin with tutorial.")
	return table.Flush()
}
