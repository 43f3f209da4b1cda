package terminal

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

func (m *model) quit() { m.run(tea.Quit) }

// inChat says whether keys go to the chat line.
func (m *model) inChat() bool {
	return len(m.dialogs) == 0 && m.link != nil && (m.chatting || m.panel() == nil)
}

func (m *model) onKey(msg tea.Msg) {
	m.complaint = ""
	switch key := control.KeyOf(msg); key {
	case "ctrl+c":
		m.quit()
	case "tab":
		m.nextFocus()
	case "ctrl+t":
		m.nextChannel()
	case "ctrl+p":
		if p := m.panel(); p != nil && p.ask.Optional {
			m.submit(p, nil)
		}
	case "pgup":
		m.feed.back += feedPage
	case "pgdown":
		m.feed.back = max(0, m.feed.back-feedPage)
	case "shift+up":
		m.tableScroll--
	case "shift+down":
		m.tableScroll++
	default:
		if m.inChat() {
			m.onChatKey(msg)
		} else {
			m.onPanelKey(msg)
		}
	}
}

// nextFocus goes round the asks, or the menu, and the chat.
func (m *model) nextFocus() {
	switch {
	case len(m.dialogs) > 0 || m.link == nil:
	case m.chatting:
		m.chatting = false
		m.showAsk(0)
	case m.ask+1 < len(m.asks):
		m.showAsk(m.ask + 1)
	case len(m.channels()) > 0 || m.draft.String() != "":
		m.chatting = true
	default:
		m.showAsk(0)
	}
}

func (m *model) onChatKey(msg tea.Msg) {
	if len(m.channels()) == 0 && m.draft.String() == "" && control.TextOf(msg) != "" {
		return
	}
	switch outcome, text := m.draft.Update(msg), m.draft.String(); {
	case outcome == control.Done && strings.TrimSpace(text) != "":
		m.say(text)
	case outcome == control.Handled:
	case m.chatting && m.panel() != nil && outcome == control.Ignored:
		m.chatting = false
	case control.KeyOf(msg) == "esc":
		m.openGameMenu()
	}
}

func (m *model) onPanelKey(msg tea.Msg) {
	p := m.panel()
	switch outcome := p.Update(msg); {
	case outcome == control.Done:
		m.submit(p, p.Value())
	case outcome == control.Handled:
	case control.KeyOf(msg) == "esc" && len(m.dialogs) > 0:
		m.close(p)
	case control.KeyOf(msg) == "esc":
		m.openGameMenu()
	case strings.TrimSpace(control.TextOf(msg)) != "" && len(m.dialogs) == 0 && m.link != nil && len(m.channels()) > 0:
		// Words that the control has no use for are meant for the other players.
		m.chatting = true
		m.draft.Update(msg)
	}
}

func (m *model) submit(p *panel, value any) {
	if m.connecting || m.pending[p.sent] != nil {
		return
	}
	if !p.stays {
		m.close(p)
	}
	p.submit(value)
}

// keysHelp says which keys do what now.
func (m *model) keysHelp() string {
	p, own, channels := m.panel(), say.T("enter sends"), m.channels()
	if !m.inChat() {
		own = p.Keys()
	}
	own, goesBack := strings.CutSuffix(own, control.EscBack())
	switch {
	case len(m.dialogs) > 0:
		return own + control.EscBack()
	case m.link == nil:
		return own
	case m.inChat() && len(channels) == 0:
		own = ""
	}
	var pass, tab, channel string
	if p != nil && p.ask.Optional {
		pass = say.T("ctrl+p passes")
	}
	if slices.ContainsFunc(channels, func(name string) bool { return name != m.channel }) {
		channel = say.T("ctrl+t channel")
	}
	esc := say.T("esc menu")
	if m.state.Undo {
		esc = say.T("esc undo, menu")
	}
	if goesBack {
		esc = say.T("esc back")
	} else if m.playing() && len(m.state.Actions) > 0 {
		esc = say.T("esc actions")
	}
	switch {
	case m.inChat() && p != nil:
		tab, esc = say.T("tab back"), ""
	case m.ask+1 < len(m.asks):
		tab = say.T("tab next ask")
	case p != nil && len(channels) > 0:
		tab = say.T("tab chat")
	}
	return draw.Join(" · ", own, pass, tab, channel, esc)
}
