package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// How many choices the terminal and the page show.
const (
	shownFlagged, shownBest, shownWorst, shownLeastTaken = 10, 5, 3, 3
	maxPageChoices                                       = 300
)

// ChoicesVerdict says in a sentence which choices are flagged.
func (r *Report) ChoicesVerdict() string {
	return fmt.Sprintf("%s offered often; %s", count(len(r.Choices), "choice"), cmp.Or(r.marked(Strong, NeverTaken), "none is flagged"))
}

// ChoicesHints says which choices have a hint, if any do.
func (r *Report) ChoicesHints() string {
	if hints := r.marked(Ahead, SeldomTaken, Behind); hints != "" {
		return "Worth a look: " + hints
	}
	return ""
}

// marked names the clearest choice with each mark.
func (r *Report) marked(marks ...string) string {
	var verdicts []string
	for _, mark := range marks {
		choices := slices.DeleteFunc(slices.Clone(r.Choices), func(c Choice) bool { return c.Mark() != mark })
		switch mark {
		case SeldomTaken:
			slices.SortStableFunc(choices, byTaken)
		case Behind:
			slices.SortStableFunc(choices, byWorst)
		}
		if len(choices) > 1 {
			verdicts = append(verdicts, fmt.Sprintf("%q and %d more are %s", choices[0].Title(), len(choices)-1, mark))
		} else if len(choices) == 1 {
			verdicts = append(verdicts, fmt.Sprintf("%q is %s", choices[0].Title(), mark))
		}
	}
	return strings.Join(verdicts, "; ")
}

func byTaken(a, b Choice) int { return cmp.Compare(a.TakeRate.High, b.TakeRate.High) }
func byWorst(a, b Choice) int { return cmp.Compare(a.Wins.High-a.Even, b.Wins.High-b.Even) }

// TooFewOffers says why there are no Choices, if more games would bring some.
func (r *Report) TooFewOffers() string {
	if len(r.Choices) > 0 || r.RareChoices == 0 {
		return ""
	}
	return fmt.Sprintf("No choice has yet been offered %d times, in at least %d games", leastOffers, leastOfferGames)
}

// PageChoices leaves out the last, if there are very many.
func (r *Report) PageChoices() []Choice { return r.Choices[:min(len(r.Choices), maxPageChoices)] }

// shownChoices are those that are flagged, those whose takers fared best and worst, and those least taken.
func (r *Report) shownChoices() []Choice {
	flagged := len(r.Choices)
	if index := slices.IndexFunc(r.Choices, func(c Choice) bool { return c.Flag == "" }); index >= 0 {
		flagged = index
	}
	best := min(len(r.Choices), flagged+shownBest)
	rest := slices.SortedStableFunc(slices.Values(r.Choices[best:]), byWorst)
	slices.SortStableFunc(rest[min(len(rest), shownWorst):], byTaken)
	rest = rest[:min(len(rest), shownWorst+shownLeastTaken)]
	slices.SortStableFunc(rest, func(a, b Choice) int { return cmp.Compare(b.lead, a.lead) })
	return slices.Concat(r.Choices[:min(flagged, shownFlagged)], r.Choices[flagged:best], rest)
}

func (r *Report) writeChoices(text *strings.Builder) {
	if why := r.TooFewOffers(); why != "" {
		fmt.Fprintf(text, "\nChoices\n %s\n", why)
	}
	if len(r.Choices) == 0 {
		return
	}
	fmt.Fprintf(text, "\nChoices, with 95%% intervals\n %s\n", r.ChoicesVerdict())
	if hints := r.ChoicesHints(); hints != "" {
		fmt.Fprintf(text, " %s\n", hints)
	}
	fmt.Fprintf(text, "  %-19s  %-19s  %6s\n", "     taken", "  its takers won", "even")
	shown := r.shownChoices()
	for _, c := range shown {
		fared, mark := fmt.Sprintf("%27s", ""), ""
		if c.Taken > 0 {
			fared = fmt.Sprintf("%s  %6s", c.Wins.figures(), percent(c.Even))
		}
		if c.Mark() != "" {
			mark = " (" + c.Mark() + ")"
		}
		fmt.Fprintf(text, "  %s  %s  %s%s\n", c.TakeRate.figures(), fared, c.Title(), mark)
	}
	if hidden := len(r.Choices) - len(shown); hidden > 0 {
		fmt.Fprintf(text, " These fared best or worst, or were taken least. --html and --json have %d more.\n", hidden)
	}
}
