// Package draw turns a game's view into lines for a terminal, by the game's layout
// or without one. Whatever a player or the rules wrote goes through Safe.
package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/scripts/layout"
)

// The styles use the terminal's own colours, which suit its background.
var (
	Bold    = lipgloss.NewStyle().Bold(true)
	Muted   = lipgloss.NewStyle().Faint(true)
	Accent  = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
	Good    = lipgloss.NewStyle().Foreground(lipgloss.Green)
	Warning = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
	Bad     = lipgloss.NewStyle().Foreground(lipgloss.Red)
	Pointed = lipgloss.NewStyle().Reverse(true).Bold(true)
)

// Safe makes text into one line that cannot command a terminal. It also drops what
// joins and restyles emoji, since terminals disagree on how wide the result is.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && r != '\u3000':
			return ' '
		case unicode.IsControl(r):
			return utf8.RuneError
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector), r >= 0x1F3FB && r <= 0x1F3FF: // skin tones
			return -1
		}
		return r
	}, text)
}

// Read says a JSON value safely, on one line.
func Read(value any) string { return Safe(layout.Read(value)) }

func words(key string) string { return Safe(strings.ReplaceAll(key, "_", " ")) }

// Label is label, or without one a key such as "big_blind" as "Big blind".
func Label(label, key string) string {
	return cmp.Or(Safe(label), Sentence(words(key)))
}

// Sentence is Safe text that begins with a capital.
func Sentence(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return Safe(strings.ToUpper(text[:size]) + text[size:])
}

// Clock is seconds as m:ss, or from an hour on as a Duration.
func Clock(seconds float64) string {
	whole := int64(math.Ceil(max(0, seconds)))
	if whole >= 3600 {
		return Duration(float64(whole))
	}
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// Duration is a long time as people say it, such as "2 d 4 h", and never more than there is.
func Duration(seconds float64) string {
	minutes := int64(max(0, seconds)) / 60
	switch days, hours, minutes := minutes/(24*60), minutes/60%24, minutes%60; {
	case days > 0 && hours > 0:
		return say.T("{days} d {hours} h", "days", days, "hours", hours)
	case days > 0:
		return say.T("{days} d", "days", days)
	case hours > 0 && minutes > 0:
		return say.T("{hours} h {minutes} min", "hours", hours, "minutes", minutes)
	case hours > 0:
		return say.T("{hours} h", "hours", hours)
	default:
		return say.T("{minutes} min", "minutes", minutes)
	}
}

// Clip cuts a line to a width in columns.
func Clip(line string, width int) string { return ansi.Truncate(line, max(0, width), "…") }

// Fit clips or pads a line to a width.
func Fit(line string, width int) string {
	line = Clip(line, width)
	return line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}

// Wrap breaks text into lines of a width, each with its own styles.
func Wrap(text string, width int) string { return lipgloss.Wrap(text, max(2, width), "") }

// Stack puts the blocks that are not empty one under another.
func Stack(blocks ...string) string { return Join("\n", blocks...) }

// Join leaves out what is empty.
func Join(separator string, items ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" }), separator)
}

// Paint is style.Render, but leaves empty text empty.
func Paint(style lipgloss.Style, text string) string {
	if text == "" {
		return ""
	}
	return style.Render(text)
}

// flow puts blocks side by side, and goes on below when the width is used up.
func flow(blocks []string, gap string, width int) string {
	var rows []string
	for _, block := range blocks {
		last := len(rows) - 1
		switch {
		case block == "":
		case last < 0 || lipgloss.Width(rows[last])+len(gap)+lipgloss.Width(block) > width:
			rows = append(rows, block)
		case lipgloss.Height(block) == 1:
			rows[last] = lipgloss.JoinHorizontal(lipgloss.Center, rows[last], gap, block)
		default:
			rows[last] = lipgloss.JoinHorizontal(lipgloss.Top, rows[last], gap, block)
		}
	}
	return Stack(rows...)
}

// Columns lines up the cells of rows, and leaves out a column that is empty in all.
func Columns(rows [][]string) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for y, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Fit(cell, widths[i])
		}
		lines[y] = strings.TrimRight(Join("  ", cells...), " ")
	}
	return lines
}

func indent(block, margin string) string {
	if block == "" {
		return ""
	}
	return margin + strings.ReplaceAll(block, "\n", "\n"+margin)
}
