package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
)

const (
	maxFeedEntries = 1000
	// feedPage is how many entries a page key scrolls.
	feedPage = 5
)

// feed is the log and the chat, in the order in which they came.
type feed struct {
	entries []entry
	// back is how many entries the player has scrolled up.
	back int
}

type entry struct {
	text   string
	ofGame bool
}

var leftReasons = map[string]string{
	"kicked": "You were kicked from the room.", "idle": "You were idle for too long, and have left the room.",
	"expired": "The room has expired.", "closed": "The room was closed.",
}

func (f *feed) add(text string, ofGame bool) {
	f.entries = append(f.entries[max(0, len(f.entries)+1-maxFeedEntries):], entry{text, ofGame})
	if f.back > 0 {
		f.back++
	}
}

func (f *feed) take(m *client.Message, state *client.State) {
	switch {
	case m.Type == "step":
		f.takeStep(m, m.Events != nil && !draw.HasLayout(state.Room))
	case m.Type == "chat":
		channel := ""
		if m.Channel != "all" && m.Channel != "hall" {
			channel = draw.Bad.Render("#" + draw.Safe(m.Channel))
		}
		f.add(draw.Join(" ", channel, draw.Accent.Bold(true).Render("<"+draw.Safe(m.From)+">"), draw.Safe(m.Text)), false)
	case m.Type == "notice":
		f.add(draw.Warning.Render(draw.Safe(m.Text)), false)
	case m.Type == "left" && leftReasons[m.Reason] != "":
		f.add(draw.Warning.Render(leftReasons[m.Reason]), false)
	}
}

// takeStep shows events only for a game with no layout, which may have no other way
// of saying what happened.
func (f *feed) takeStep(m *client.Message, withEvents bool) {
	var talk []entry
	if m.View != nil { // it brings the whole log again
		talk = slices.DeleteFunc(f.entries, func(e entry) bool { return e.ofGame })
		f.entries, f.back = nil, 0
	}
	for _, line := range m.Log {
		f.add(draw.Safe(line), true)
	}
	for _, event := range m.Events {
		if withEvents {
			f.add(draw.Muted.Render(draw.Join(" · ", draw.Label("", event.Name), draw.Read(event.Data))), true)
		}
	}
	f.entries = append(f.entries, talk...)
}

// view is the latest lines that fit.
func (f *feed) view(width, height int) (lines []string) {
	f.back = max(0, min(f.back, len(f.entries)-1))
	if f.back > 0 {
		lines = []string{draw.Muted.Render(fmt.Sprintf("↓ %d more: pgdown", f.back))}
	}
	for _, e := range slices.Backward(f.entries[:len(f.entries)-f.back]) {
		if len(lines) >= height {
			break
		}
		// The rest of a long entry is set in, so that it cannot pass for one of its own.
		wrapped := strings.ReplaceAll(draw.Wrap(e.text, width-2), "\n", "\n  ")
		lines = append(strings.Split(wrapped, "\n"), lines...)
	}
	return lines[max(0, len(lines)-max(0, height)):]
}
