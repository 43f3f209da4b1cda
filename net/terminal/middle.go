package terminal

import (
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// The feed goes beside a table that leaves it leastFeedWidth, or else below.
const leastFeedWidth, leastFeedLines = 28, 3

// leastTableWidth is what a table gets, if there is room, though half the screen is less.
const leastTableWidth = 49

// arrangement is how the middle of the screen has had to give way. It never goes
// back during a game, or the table would jump about.
type arrangement struct {
	tight, wide, feedBelow bool
	tableWidth             int
}

// tableAndFeed shares out the middle of the screen, and scrolls a table that is too
// tall even when tight.
func (m *model) tableAndFeed(height int) []string {
	a, widest := &m.arrangement, m.width-leastFeedWidth-3
	if !a.feedBelow {
		a.wide = a.wide || m.picture(a.tight, m.width/2).Cramped
		if !a.wide {
			widest = min(widest, max(m.width/2, leastTableWidth))
		}
		picture := m.picture(a.tight, widest)
		a.feedBelow = picture.Cramped || widest < leastWidth
		if !a.feedBelow {
			lines := linesOf(picture.Table)
			if len(lines) > height && !a.tight {
				a.tight = true
				return m.tableAndFeed(height)
			}
			a.tableWidth = min(widest, max(a.tableWidth, widthOf(picture.Table)))
			return m.beside(m.scroll(lines, height), a.tableWidth, height)
		}
	}
	lines := linesOf(m.picture(a.tight, m.width).Table)
	if len(lines)+1+2*leastFeedLines > height && !a.tight {
		a.tight = true
		return m.tableAndFeed(height)
	}
	return m.below(m.scroll(lines, height-1-min(leastFeedLines, len(m.feed.entries), height/4)), height)
}

func (m *model) beside(table []string, width, height int) []string {
	lines, feed := fill(table, height), fill(m.feed.view(m.width-width-3, height, m.muted), height)
	for i := range lines {
		lines[i] = draw.Fit(lines[i], width) + draw.Muted.Render(" │ ") + feed[i]
	}
	return lines
}

func (m *model) below(table []string, height int) []string {
	if len(m.feed.entries) == 0 {
		return fill(table, height)
	}
	return fill(slices.Concat(table, []string{m.rule()}, m.feed.view(m.width, height-len(table)-1, m.muted)), height)
}

// scroll follows the cursor if the table has it, and otherwise the player's keys.
func (m *model) scroll(lines []string, height int) []string {
	if len(lines) <= height {
		return lines
	}
	shown := max(1, height-1)
	m.tableScroll = max(0, min(m.tableScroll, len(lines)-shown))
	if cursor := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, draw.CursorRow) }); cursor >= 0 {
		m.tableScroll = max(cursor+1-shown, min(m.tableScroll, cursor))
	}
	return append(lines[m.tableScroll:m.tableScroll+shown], draw.Muted.Render(say.T("shift+↑↓ for more")))
}
