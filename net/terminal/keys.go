package terminal

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// panel is the one that is shown, if any.
func (m *model) panel() *panel {
	switch {
	case len(m.dialogs) > 0:
		return m.dialogs[len(m.dialogs)-1]
	case len(m.asks.panels) > 0:
		return m.asks.panels[m.asks.shown]
	case len(m.menu.items) > 0:
		return &panel{Control: &m.menu, submit: m.menu.choose}
	}
	return nil
}

// inChat says whether keys go to the chat line.
func (m *model) inChat() bool {
	return len(m.dialogs) == 0 && m.link != nil && (m.chat.focused || m.panel() == nil)
}

func (m *model) onKey(msg tea.Msg) {
	m.complaint = ""
	switch key := control.KeyOf(msg); key {
	case "ctrl+c":
		m.quit()
	case "tab":
		m.nextFocus()
	case "ctrl+t":
		m.chat.nextChannel()
	case "ctrl+p":
		if p := m.panel(); p != nil && p.ask.Optional {
			m.chat.focused = m.chat.focused && p.ask.Pass.Confirm == ""
			m.onPanelKey(msg)
		}
	case "pgup":
		m.chat.feed.back += feedPage
	case "pgdown":
		m.chat.feed.back = max(0, m.chat.feed.back-feedPage)
	case "shift+up":
		m.table.top--
	case "shift+down":
		m.table.top++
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
	case m.chat.focused:
		m.chat.focused = false
		m.asks.show(0)
	case m.asks.shown+1 < len(m.asks.panels):
		m.asks.show(m.asks.shown + 1)
	case len(m.chat.channels()) > 0 || m.chat.draft.String() != "":
		m.chat.focused = true
	default:
		m.asks.show(0)
	}
}

func (m *model) onChatKey(msg tea.Msg) {
	if len(m.chat.channels()) == 0 && m.chat.draft.String() == "" && control.TextOf(msg) != "" {
		return
	}
	switch outcome, text := m.chat.draft.Update(msg), m.chat.draft.String(); {
	case outcome == control.Done && strings.TrimSpace(text) != "":
		m.chat.send(text)
	case outcome == control.Handled:
	case m.chat.focused && m.panel() != nil && outcome == control.Ignored:
		m.chat.focused = false
	case control.KeyOf(msg) == "esc":
		m.openEscMenu()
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
		m.openEscMenu()
	case strings.TrimSpace(control.TextOf(msg)) != "" && len(m.dialogs) == 0 && m.link != nil && len(m.chat.channels()) > 0:
		// Words that the control has no use for are meant for the other players.
		m.chat.focused = true
		m.chat.draft.Update(msg)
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
	p, own, channels := m.panel(), say.T("enter sends"), m.chat.channels()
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
		if p.ask.Pass.Label != "" {
			pass = "ctrl+p " + draw.Safe(p.ask.Pass.Label)
		}
	}
	if slices.ContainsFunc(channels, func(name string) bool { return name != m.chat.channel }) {
		channel = say.T("ctrl+t channel")
	}
	esc := say.T("esc menu")
	if m.state.CanUndo(time.Now()) {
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
	case m.asks.shown+1 < len(m.asks.panels):
		tab = say.T("tab next ask")
	case p != nil && len(channels) > 0:
		tab = say.T("tab chat")
	}
	return draw.Join(" · ", own, pass, tab, channel, esc)
}
