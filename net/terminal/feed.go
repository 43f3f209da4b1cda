package terminal

import (
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire"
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
	// lineID and speaker are those of a line of chat.
	lineID, speaker string
}

func leftReasons() map[string]string {
	return map[string]string{
		"kicked": say.T("You were kicked from the room."), "idle": say.T("You were idle for too long, and have left the room."),
		"expired": say.T("The room has expired."), "closed": say.T("The room was closed."),
	}
}

func (f *feed) add(text string, ofGame bool) {
	f.entries = append(f.entries[max(0, len(f.entries)+1-maxFeedEntries):], entry{text: text, ofGame: ofGame})
	if f.back > 0 {
		f.back++
	}
}

func (f *feed) take(m *client.Message, state *client.State) {
	switch {
	case m.Type == "step":
		f.takeStep(m, m.Events != nil && !draw.HasLayout(state.Room))
	case m.Type == "chat":
		f.hear(*m)
	case m.Type == "recent_chat":
		f.hear(m.Lines...)
	case m.Type == "chat_removed":
		f.entries = slices.DeleteFunc(f.entries, func(e entry) bool { return slices.Contains(m.LineIDs, e.lineID) })
	case m.Type == "relation" && m.Relation == wire.RelationBlocked:
		f.entries = slices.DeleteFunc(f.entries, func(e entry) bool { return e.speaker == m.UserID })
	case m.Type == "notice" && m.NoticeID == "": // one that is stored stays under the header
		f.add(draw.Warning.Render(draw.Safe(m.Text)), false)
	case m.Type == "left" && leftReasons()[m.Reason] != "":
		f.add(draw.Warning.Render(leftReasons()[m.Reason]), false)
	}
}

// hear leaves out the lines that come back after a reconnection, and are still here.
func (f *feed) hear(lines ...client.Message) {
	for _, line := range lines {
		if line.LineID != "" && slices.ContainsFunc(f.entries, func(e entry) bool { return e.lineID == line.LineID }) {
			continue
		}
		channel := ""
		if line.Channel != "all" && line.Channel != "hall" {
			channel = draw.Bad.Render("#" + draw.Safe(line.Channel))
		}
		f.add(draw.Join(" ", channel, draw.Accent.Bold(true).Render("<"+draw.MarkedName(line.From, line.Bot)+">"), draw.Safe(line.Text)), false)
		last := &f.entries[len(f.entries)-1]
		last.lineID, last.speaker = line.LineID, line.UserID
	}
}

// markMissed puts a heading over the log's last lines, which some steps brought.
func (f *feed) markMissed(steps []*client.Message) {
	lines, changed := 0, false
	for _, step := range steps {
		lines, changed = lines+len(step.Log), changed || step.Patch != nil
	}
	if lines == 0 {
		if changed {
			f.add(draw.Accent.Render(say.T("The table has changed since you last looked.")), true)
		}
		return
	}
	at := len(f.entries)
	for at > 0 && lines > 0 {
		at--
		if f.entries[at].ofGame {
			lines--
		}
	}
	f.entries = slices.Insert(f.entries, at, entry{text: draw.Accent.Render(say.T("Since you last looked:")), ofGame: true})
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
		lines = []string{draw.Muted.Render(say.T("↓ {n} more: pgdown", "n", f.back))}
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
