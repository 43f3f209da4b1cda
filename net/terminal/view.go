package terminal

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const (
	leastWidth, leastHeight = 30, 12
	// widestTable keeps lines of text short enough to read.
	widestTable = 84
	hurry       = 10 * time.Second
)

func widthOf(block string) int { return lipgloss.Width(block) }

func linesOf(block string) []string {
	if block == "" {
		return nil
	}
	return strings.Split(block, "\n")
}

func (m *model) View() tea.View {
	view := tea.NewView(m.render())
	view.AltScreen, view.WindowTitle = true, m.siteName()
	if waiting := len(m.yours.waitingElsewhere()) + min(1, len(m.asks.panels)); waiting > 0 {
		view.WindowTitle = say.T("({n}) Your move", "n", waiting) + " - " + m.siteName()
	}
	return view
}

// render is the header, the table and the feed, the panel, the chat line and the keys.
func (m *model) render() string {
	if m.width < leastWidth || m.height < leastHeight {
		return draw.Clip(say.T("Needs {width}×{height} or more", "width", leastWidth, "height", leastHeight), m.width)
	}
	picture := m.picture(true, m.width)
	foot := []string{draw.Muted.Render(m.keysHelp())}
	if m.complaint != "" {
		foot = linesOf(draw.Wrap(draw.Bad.Bold(true).Render(m.complaint), m.width))
		foot = foot[:min(len(foot), m.height/6)]
	}
	if m.link != nil {
		foot = slices.Insert(foot, 0, m.chat.line(m.width, m.inChat()))
	}
	head := append([]string{m.header(picture)}, m.noticeView()...)
	room := m.height - len(head) - len(foot)
	var body []string
	if m.state.Room == nil {
		body = m.hallView(room)
	} else {
		bottom := append([]string{m.versionRule()}, m.panelView(room*2/3, room/3, picture)...)
		bottom = fill(bottom, max(3, len(bottom))) // most asks take this, so the table stays still
		body = append(m.table.view(m.width, room-len(bottom)), bottom...)
	}
	lines := slices.Concat(head, fill(body, room), foot)
	for i, line := range lines {
		lines[i] = draw.Clip(line, m.width)
	}
	return strings.Join(lines, "\n")
}

// noticeView says if the game has gone back or the player has timed out, and gives
// the oldest notice that the player has not dismissed.
func (m *model) noticeView() (lines []string) {
	if room := m.state.Room; room != nil && room.WentBack {
		lines = linesOf(draw.Wrap(draw.Warning.Render(say.T("This game went back to an earlier point, and is unrated.")), m.width))
	}
	if m.state.TimedOut && m.playing() {
		lines = append(lines, linesOf(draw.Wrap(draw.Warning.Render(say.T("Your time ran out, and the game went on.")), m.width))...)
	}
	if len(m.state.Notices) == 0 {
		return lines
	}
	notice := linesOf(draw.Wrap(draw.Warning.Render(draw.Safe(m.state.Notices[0].Text))+draw.Muted.Render(" "+say.T("(dismiss under esc)")), m.width))
	return append(lines, notice[:min(len(notice), m.height/6)]...)
}

// fill cuts or pads lines to a height.
func fill(lines []string, height int) []string {
	height = max(0, height)
	return append(lines[:min(len(lines), height)], make([]string, max(0, height-len(lines)))...)
}

func rule(width int) string { return draw.Muted.Render(strings.Repeat("─", width)) }

// versionRule is a rule that names the version of the room's rules.
func (m *model) versionRule() string {
	label := " " + say.T("rules {version}", "version", draw.Safe(m.state.Room.Version)) + " ─"
	return draw.Muted.Render(strings.Repeat("─", max(0, m.width-widthOf(label))) + label)
}

func (m *model) hallView(height int) []string {
	if m.link == nil {
		return slices.Concat(linesOf(m.entry.greeting()), []string{""}, m.panelView(height-4, height-6, draw.Picture{}))
	}
	heading := ""
	if len(m.yours.Games) > 0 && len(m.dialogs) == 0 {
		heading = draw.Bold.Render(say.T("Your games"))
	}
	top := append([]string{heading}, m.panelView(height-3, height-6, draw.Picture{})...)
	if len(m.hall.rooms) == 0 && len(m.dialogs) == 0 {
		top = append(top, "", draw.Muted.Render("  "+say.T("No rooms are open. Create one, and bots can fill its seats.")))
	}
	top = append(top, "", rule(m.width))
	return append(top, m.chat.feed.view(m.width, height-len(top))...)
}

func (m *model) picture(tight bool, width int) draw.Picture {
	scene := draw.Scene{State: &m.state, Me: m.asks.me(), Tight: tight}
	if p := m.panel(); p != nil {
		scene.Pointer = p.Pointer()
		scene.Pointer.Ask = p.ask.Name
	}
	return m.screen().picture(scene, width)
}

func (m *model) header(picture draw.Picture) string {
	left, right := draw.Accent.Bold(true).Render(m.siteName()), draw.Muted.Render(draw.Safe(m.state.User.Name))
	if room := m.state.Room; room != nil {
		if room.Over() {
			picture.Phase = draw.Bold.Render(say.T("Game over"))
		}
		left = draw.Join(" · ", draw.Accent.Bold(true).Render(draw.Safe(room.Title)), picture.Phase, draw.Paint(draw.Muted, draw.Safe(room.Name)))
		if len(m.state.You) == 0 {
			right = draw.Muted.Render(say.T("watching"))
		}
	}
	deadline := picture.EndsAt
	if len(m.asks.panels) > 0 {
		deadline, right = m.asks.panels[m.asks.shown].ask.Deadline, draw.Good.Bold(true).Render(say.T("Your move"))
	}
	switch remaining := time.Until(deadline); {
	case m.connecting:
		right = draw.Warning.Render(say.T("Connecting…"))
	case m.link != nil && !m.state.Online:
		right = draw.Bad.Bold(true).Render(say.T("Reconnecting…"))
	case m.pulse.stalled():
		right = draw.Bad.Bold(true).Render(say.T("The server is not answering…"))
	case m.hall.queue != "":
		right = draw.Warning.Render(say.T("Looking for a match of {title}…", "title", m.titleOf(m.hall.queue)))
	case deadline.IsZero() || !m.playing():
	case remaining < hurry && len(m.asks.panels) > 0:
		right += "  " + draw.Bad.Bold(true).Render(draw.Clock(remaining.Seconds()))
	default:
		right += "  " + draw.Bold.Render(draw.Clock(remaining.Seconds()))
	}
	return draw.Fit(left, m.width-widthOf(right)-1) + " " + right
}

// panelView takes at most height lines, and gives a list at most listHeight of them.
func (m *model) panelView(height, listHeight int, picture draw.Picture) []string {
	p, title := m.panel(), ""
	switch {
	case p == nil && m.playing():
		return []string{draw.Muted.Render(say.T("Waiting for the others."))}
	case p == nil:
		return nil
	case p.ask.ID != "":
		title = draw.Join("  ", m.asks.owner(p.ask), draw.Bold.Render(p.title))
		if !draw.HasLayout(m.state.Room) { // a layout shows what matters in its own way
			title = draw.Join("  ", title, draw.Read(p.ask.Data))
		}
	case p.title == "":
		title = m.screen().prompt()
	default:
		title = draw.Paint(draw.Bold, p.title)
	}
	lines := linesOf(draw.Wrap(title, m.width))
	lines = lines[:min(len(lines), max(1, height-3))]
	space := control.Space{Width: m.width, Height: height - len(lines), Focused: !m.inChat(), HasCell: picture.HasCell, Axes: picture.Axes}
	if p.Pointer().Grid == nil {
		space.Height = min(space.Height, max(3, listHeight))
	}
	return append(lines, linesOf(p.View(space))...)
}
