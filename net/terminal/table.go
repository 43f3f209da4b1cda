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

// tableArea is the middle of a room's screen, which the table and the feed share.
type tableArea struct {
	chat        *chat
	picture     func(tight bool, width int) draw.Picture
	arrangement arrangement
	// top is the first line shown of a table that is too tall.
	top int
}

// arrangement is what the area has had to do to make the table fit. It is never undone
// during a game, or the table would jump about.
type arrangement struct {
	tight, wide, feedBelow bool
	tableWidth             int
}

func drawTable(scene draw.Scene, width int) draw.Picture {
	if scene.State.View == nil {
		return draw.Picture{}
	}
	return scene.Draw(min(width, widestTable))
}

// view shares out the area, and scrolls a table that is too tall even when tight.
func (t *tableArea) view(width, height int) []string {
	a, widest := &t.arrangement, width-leastFeedWidth-3
	if !a.feedBelow {
		a.wide = a.wide || t.picture(a.tight, width/2).Cramped
		if !a.wide {
			widest = min(widest, max(width/2, leastTableWidth))
		}
		picture := t.picture(a.tight, widest)
		a.feedBelow = picture.Cramped || widest < leastWidth
		if !a.feedBelow {
			lines := linesOf(picture.Table)
			if len(lines) > height && !a.tight {
				a.tight = true
				return t.view(width, height)
			}
			a.tableWidth = min(widest, max(a.tableWidth, widthOf(picture.Table)))
			return t.feedBeside(t.scrolled(lines, height), width, height)
		}
	}
	lines := linesOf(t.picture(a.tight, width).Table)
	if len(lines)+1+2*leastFeedLines > height && !a.tight {
		a.tight = true
		return t.view(width, height)
	}
	return t.feedBelow(t.scrolled(lines, height-1-min(leastFeedLines, len(t.chat.feed.entries), height/4)), width, height)
}

func (t *tableArea) feedBeside(table []string, width, height int) []string {
	tableWidth := t.arrangement.tableWidth
	lines, feed := fill(table, height), fill(t.chat.feed.view(width-tableWidth-3, height), height)
	for i := range lines {
		lines[i] = draw.Fit(lines[i], tableWidth) + draw.Muted.Render(" │ ") + feed[i]
	}
	return lines
}

func (t *tableArea) feedBelow(table []string, width, height int) []string {
	if len(t.chat.feed.entries) == 0 {
		return fill(table, height)
	}
	return fill(slices.Concat(table, []string{rule(width)}, t.chat.feed.view(width, height-len(table)-1)), height)
}

// scrolled follows the cursor if the table has it, and otherwise the player's keys.
func (t *tableArea) scrolled(lines []string, height int) []string {
	if len(lines) <= height {
		return lines
	}
	shown := max(1, height-1)
	t.top = max(0, min(t.top, len(lines)-shown))
	if cursor := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, draw.CursorRow) }); cursor >= 0 {
		t.top = max(cursor+1-shown, min(t.top, cursor))
	}
	return append(lines[t.top:t.top+shown], draw.Muted.Render(say.T("shift+↑↓ for more")))
}
