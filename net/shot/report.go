package shot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// picturesNamed is how many of a finding's pictures are listed.
const picturesNamed = 3

// Report is what a Plan came to.
type Report struct {
	// Views counts all that were checked, and Pictures names the files of those that were saved.
	Views    int
	Pictures []string
	Findings []Finding
}

// Finding is one kind of flaw in one widget.
type Finding struct {
	// Kind is "clipped", "covered", "off screen", "too small" or "not drawn".
	Kind string
	// Widget is zero for the ask, and for the rest of the page.
	Widget playtest.Widget
	// Detail is of the first of the Pictures that show it.
	Detail   string
	Pictures []string

	path string
}

// picture is a view that has been checked.
type picture struct {
	name  string
	saved bool
	flaws []flaw
}

func (r *Report) add(p picture, rules *game.Rules) {
	r.Views++
	if p.saved {
		r.Pictures = append(r.Pictures, p.name)
	}
	for _, f := range p.flaws {
		i := slices.IndexFunc(r.Findings, func(known Finding) bool { return known.Kind == f.Kind && known.path == f.Widget })
		if i < 0 {
			i, r.Findings = len(r.Findings), append(r.Findings, Finding{Kind: f.Kind, Widget: playtest.WidgetAt(rules, f.Widget), Detail: f.Detail, path: f.Widget})
		}
		r.Findings[i].Pictures = append(r.Findings[i].Pictures, p.name)
	}
}

func (f Finding) String() string {
	var text strings.Builder
	if f.Widget.File != "" {
		fmt.Fprintf(&text, "%s: ", f.Widget.Position)
	}
	text.WriteString(f.Kind + ": ")
	if f.Widget.Type != "" {
		fmt.Fprintf(&text, "in the %s widget, ", f.Widget.Type)
	}
	fmt.Fprintf(&text, "%s\n    %s", f.Detail, strings.Join(f.Pictures[:min(len(f.Pictures), picturesNamed)], ", "))
	if more := len(f.Pictures) - picturesNamed; more > 0 {
		fmt.Fprintf(&text, " and %d more", more)
	}
	return text.String()
}
