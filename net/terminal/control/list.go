package control

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// List is a cursor on some labels. Its Value is the cursor, from 0.
type List struct {
	// Labels are safe to show, and have no styles.
	Labels []string
	Cursor int
	// Tall gives each label a line of its own.
	Tall bool
	// columns is as last drawn, which is how the player expects the arrows to move.
	columns int
}

// Update is Control's.
func (l *List) Update(msg tea.Msg) Outcome {
	count, row := len(l.Labels), max(1, l.columns)
	if count == 0 {
		return Ignored
	}
	if row >= count {
		row = 1
	}
	switch KeyOf(msg) {
	case "left":
		l.Cursor = (l.Cursor + count - 1) % count
	case "right":
		l.Cursor = (l.Cursor + 1) % count
	case "up":
		l.Cursor -= row
		if l.Cursor < 0 {
			l.Cursor = count - 1
		}
	case "down":
		if l.Cursor == count-1 {
			l.Cursor = 0
		} else {
			l.Cursor = min(l.Cursor+row, count-1)
		}
	case "home":
		l.Cursor = 0
	case "end":
		l.Cursor = count - 1
	case "enter":
		return Done
	default:
		return Ignored
	}
	return Handled
}

// View is Control's.
func (l *List) View(space Space) string {
	items, widest := make([]string, len(l.Labels)), 1
	for i, label := range l.Labels {
		label = draw.Clip(label, space.Width-3) + " "
		items[i] = "  " + label
		if i == l.Cursor {
			items[i] = cursorOn("› "+label, space)
		}
		widest = max(widest, lipgloss.Width(items[i]))
	}
	switch line := strings.Join(items, ""); {
	case l.Tall:
		l.columns = 1
	case lipgloss.Width(line) <= space.Width:
		l.columns = len(items)
		return line
	default:
		l.columns = max(1, space.Width/widest)
	}
	var lines []string
	for row := range slices.Chunk(items, l.columns) {
		line := ""
		for _, item := range row {
			line += draw.Fit(item, widest)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	if len(lines) <= max(1, space.Height) {
		return draw.Stack(lines...)
	}
	first, end := draw.Window(len(lines), space.Height-1, l.Cursor/l.columns)
	return draw.Stack(draw.Stack(lines[first:end]...), draw.Muted.Render("  "+say.T("{n} of {all}", "n", l.Cursor+1, "all", len(items))))
}

// Value is Control's.
func (l *List) Value() any { return l.Cursor }

// Summary is Control's.
func (l *List) Summary() string { return l.Labels[l.Cursor] }

// Keys is Control's.
func (l *List) Keys() string { return say.T("arrows move · enter chooses") }

// Pointer is Control's.
func (l *List) Pointer() draw.Pointer { return draw.Pointer{} }
