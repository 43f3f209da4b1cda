package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// How many choices the terminal and the page show.
const (
	shownFlagged, shownBest, shownLeastTaken = 10, 5, 3
	maxPageChoices                           = 300
)

// ChoicesVerdict says in a sentence which choices are flagged.
func (r *Report) ChoicesVerdict() string {
	var verdicts []string
	for _, flag := range []string{Strong, NeverTaken} {
		var names []string
		for _, c := range r.Choices {
			if c.Flag == flag {
				names = append(names, c.Title())
			}
		}
		if len(names) > 1 {
			verdicts = append(verdicts, fmt.Sprintf("%q and %d more are %s", names[0], len(names)-1, flag))
		} else if len(names) == 1 {
			verdicts = append(verdicts, fmt.Sprintf("%q is %s", names[0], flag))
		}
	}
	return fmt.Sprintf("%s offered often; %s", count(len(r.Choices), "choice"), cmp.Or(strings.Join(verdicts, "; "), "none stands out"))
}

// PageChoices leaves out the last, if there are very many.
func (r *Report) PageChoices() []Choice { return r.Choices[:min(len(r.Choices), maxPageChoices)] }

// writeChoices shows those that are flagged, those whose takers fared best, and those least taken.
func (r *Report) writeChoices(text *strings.Builder) {
	if len(r.Choices) == 0 {
		return
	}
	fmt.Fprintf(text, "\nChoices, with 95%% intervals\n %s\n  %-19s  %-19s  %6s\n", r.ChoicesVerdict(), "     taken", "  its takers won", "even")
	flagged := len(r.Choices)
	if index := slices.IndexFunc(r.Choices, func(c Choice) bool { return c.Flag == "" }); index >= 0 {
		flagged = index
	}
	best := min(len(r.Choices), flagged+shownBest)
	leastTaken := slices.SortedStableFunc(slices.Values(r.Choices[best:]), func(a, b Choice) int { return cmp.Compare(a.TakeRate.High, b.TakeRate.High) })
	shown := slices.Concat(r.Choices[:min(flagged, shownFlagged)], r.Choices[flagged:best], leastTaken[:min(len(leastTaken), shownLeastTaken)])
	for _, c := range shown {
		fared, flag := fmt.Sprintf("%27s", ""), ""
		if c.Taken > 0 {
			fared = fmt.Sprintf("%s  %6s", c.Wins.figures(), percent(c.Even))
		}
		if c.Flag != "" {
			flag = " (" + c.Flag + ")"
		}
		fmt.Fprintf(text, "  %s  %s  %s%s\n", c.TakeRate.figures(), fared, c.Title(), flag)
	}
	if hidden := len(r.Choices) - len(shown); hidden > 0 {
		fmt.Fprintf(text, " These fared best or were taken least. --html and --json have %d more.\n", hidden)
	}
}
