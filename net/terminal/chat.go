package terminal

import (
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// channels lists those in which the player may write.
func (m *model) channels() (names []string) {
	switch {
	case m.state.Room == nil:
		return []string{"hall"}
	case len(m.state.You) == 0:
		return []string{"watchers"}
	case !m.playing():
		return []string{"all"}
	}
	for _, channel := range m.state.Channels {
		if channel.Write {
			names = append(names, channel.Name)
		}
	}
	return names
}

// settleChannel moves on from a channel that has closed, but never under a draft:
// what a wolf was typing at dawn must not go to the village.
func (m *model) settleChannel() {
	if names := m.channels(); m.draft.String() == "" && len(names) > 0 && !slices.Contains(names, m.channel) {
		m.channel = names[0]
	}
}

func (m *model) nextChannel() {
	if names := m.channels(); len(names) > 0 {
		m.channel = names[(slices.Index(names, m.channel)+1)%len(names)]
	}
}

// say gives a message that is refused back to the player.
func (m *model) say(text string) {
	channel := m.channel
	id := m.post("chat", client.Fields{"channel": channel, "text": text}, func(reply *client.Message) {
		if reply.Err != nil && m.draft.String() == "" {
			m.draft.SetValue(text)
			m.channel = channel
		}
	})
	if m.pending[id] != nil {
		m.draft.SetValue("")
	}
}

func (m *model) chatLine() string {
	names, label := m.channels(), say.T("Chat #{channel}", "channel", draw.Safe(m.channel))+" "
	switch {
	case len(names) == 0 && m.draft.String() == "":
		return draw.Muted.Render(say.T("You cannot chat now."))
	case !slices.Contains(names, m.channel):
		label = draw.Bad.Render(label + say.T("(closed)") + " ")
	case m.inChat():
		label = draw.Accent.Render(label)
	default:
		label = draw.Muted.Render(label)
	}
	return label + m.draft.View(control.Space{Width: m.width - widthOf(label), Focused: m.inChat()})
}
