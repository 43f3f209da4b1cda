package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

const (
	barWidth       = 24
	maxShownLabels = 40
)

var headings = map[Kind]string{ScriptError: "Script error", NeverEnds: "Never ends", ReplayDiffers: "Replay differs", UndoDiffers: "Undo differs"}

// Heading names the problem and counts its games.
func (p *Problem) Heading() string {
	return fmt.Sprintf("%s, in %s", headings[p.Kind], count(p.Games, "game"))
}

// Headline is the report in one sentence.
func (r *Report) Headline() string {
	if r.Playtests != nil {
		return r.playedHeadline()
	}
	text := fmt.Sprintf("%s from seed %d", count(r.Games, "bot game"), r.Seed)
	if r.Games < r.Wanted {
		text += fmt.Sprintf(", stopped short of %d", r.Wanted)
	}
	if len(r.Problems) > 0 {
		return fmt.Sprintf("%s: %d finished, and %d met a problem.", text, r.Finished, r.Games-r.Finished)
	}
	text += ": each finished, and "
	if r.Replayed < r.Games {
		text += fmt.Sprintf("a sample of %d ", r.Replayed)
	}
	if r.Undos > 0 {
		return text + "replayed the same, also with " + count(r.Undos, "undo") + "."
	}
	return text + "replayed the same."
}

// Heading says what games the table is of.
func (t Table) Heading() string {
	heading := fmt.Sprintf("%s: %s, %s", count(t.Players, "player"), count(t.Games, "game"), count(t.Draws, "draw"))
	if t.Losses > 0 {
		heading += fmt.Sprintf(", %d lost with no winner", t.Losses)
	}
	if t.Shared > 0 {
		heading += ", " + count(t.Shared, "shared win")
	}
	return heading
}

// Name is the seat or the label.
func (r Rate) Name() string {
	if r.Seat > 0 {
		return fmt.Sprint("seat ", r.Seat)
	}
	return r.Label
}

// ShownLabels leaves out the rarest labels, if there are very many.
func (r *Report) ShownLabels() []Rate {
	if len(r.Labels) <= maxShownLabels {
		return r.Labels
	}
	common := slices.SortedStableFunc(slices.Values(r.Labels), func(a, b Rate) int { return cmp.Compare(b.Games, a.Games) })[:maxShownLabels]
	return slices.DeleteFunc(slices.Clone(r.Labels), func(label Rate) bool { return !slices.Contains(common, label) })
}

// LabelsHeading says so if some labels are left out.
func (r *Report) LabelsHeading() string {
	if len(r.Labels) > maxShownLabels {
		return fmt.Sprintf("Wins by label (the commonest %d of %d)", maxShownLabels, len(r.Labels))
	}
	return "Wins by label"
}

// Group is rates under a heading.
type Group struct {
	Heading string
	Rates   []Rate
}

// Groups lists the wins by level and by label, if there are any.
func (r *Report) Groups() []Group {
	groups := []Group{{"Wins by level", r.Levels}, {r.LabelsHeading(), r.ShownLabels()}}
	return slices.DeleteFunc(groups, func(group Group) bool { return len(group.Rates) == 0 })
}

// Text is the summary for a terminal. The problems come last, where they are seen.
func (r *Report) Text() string {
	var text strings.Builder
	if r.Finished > 0 {
		if answers := r.Answers.Summary(); answers != "" {
			text.WriteString(answers + "\n\n")
		}
		text.WriteString("Wins by seat, with 95% intervals\n")
		for i, table := range r.Tables {
			table.write(&text, i > 0)
		}
		for _, group := range r.Groups() {
			fmt.Fprintf(&text, "\n%s\n", group.Heading)
			for _, rate := range group.Rates {
				fmt.Fprintf(&text, "  %s  %s (%s)\n", rate.bar(), rate.Name(), count(rate.Games, "game"))
			}
		}
		r.writeChoices(&text)
		fmt.Fprintf(&text, "\nLength\n  moves  %s\n         %s\n  time   %s\n\n",
			r.Moves.describe(moves), r.Moves.sparkline(), r.Seconds.describe(duration))
	}
	if r.Playtests != nil {
		r.Playtests.write(&text)
	}
	if r.Hottest != nil {
		r.Hottest.write(&text)
	}
	if len(r.Warnings) > 0 {
		text.WriteString("Warnings\n")
		for _, warning := range r.Warnings {
			fmt.Fprintf(&text, "    %s:%d: %s\n", warning.File, warning.Line, warning.Message)
		}
		text.WriteString("\n")
	}
	for _, p := range r.Problems {
		fmt.Fprintf(&text, "%s\n    %s\n", p.Heading(), strings.ReplaceAll(p.Message, "\n", "\n    "))
		if p.Command != "" {
			fmt.Fprintf(&text, "  See it again: %s\n", p.Command)
		}
		text.WriteString("\n")
	}
	return fmt.Sprintf("%s%s, %s\n", text.String(), r.Title, r.Headline())
}

// write gives a table one line if it is to be brief and has nothing to show.
func (t Table) write(text *strings.Builder, brief bool) {
	if brief && !slices.ContainsFunc(t.Seats, func(seat Rate) bool { return seat.Bias != "" }) {
		byRate := func(a, b Rate) int { return cmp.Compare(a.Rate, b.Rate) }
		fmt.Fprintf(text, " %s; seats win %s to %s, and none stands out\n",
			t.Heading(), percent(slices.MinFunc(t.Seats, byRate).Rate), percent(slices.MaxFunc(t.Seats, byRate).Rate))
		return
	}
	fmt.Fprintf(text, " %s\n", t.Heading())
	for _, seat := range t.Seats {
		fmt.Fprintf(text, "  %s  %s", seat.bar(), seat.Name())
		if seat.Bias != "" {
			fmt.Fprintf(text, ": %s (even is %s)", seat.Bias, percent(t.Even))
		}
		text.WriteString("\n")
	}
}

// bar comes before the name, so that names of any width keep the columns straight.
func (r Rate) bar() string { return Bar(r.Rate) + " " + r.figures() }

func (r Rate) figures() string {
	return fmt.Sprintf("%6s  %5.1f–%-5.1f", percent(r.Rate), 100*r.Low, 100*r.High)
}

// Bar draws a share from 0 to 1.
func Bar(share float64) string {
	full := int(math.Round(share * barWidth))
	return strings.Repeat("█", full) + strings.Repeat("░", barWidth-full)
}

func (s Spread) describe(format func(float64) string) string {
	return fmt.Sprintf("least %s, median %s, 95%% within %s, most %s", format(s.Min), format(s.Median), format(s.P95), format(s.Max))
}

func (s Spread) tallest() int {
	return slices.MaxFunc(s.Histogram, func(a, b Bin) int { return a.Games - b.Games }).Games
}

func (s Spread) sparkline() string {
	levels, line := []rune(" ▁▂▃▄▅▆▇█"), ""
	for _, bin := range s.Histogram {
		line += string(levels[int(math.Ceil(float64(bin.Games*(len(levels)-1))/float64(s.tallest())))])
	}
	return fmt.Sprintf("%s %s %s", moves(s.Min), line, moves(s.Max))
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func moves(n float64) string { return fmt.Sprintf("%.0f", n) }

func duration(seconds float64) string {
	const longest = float64(math.MaxInt64 / time.Second)
	return (time.Duration(math.Round(min(seconds, longest))) * time.Second).String()
}
