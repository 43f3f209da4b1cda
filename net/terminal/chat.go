package terminal

import (
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const maxChatLength = 500

// chat is the line that the player types, and the feed in which it appears.
type chat struct {
	*session
	feed    feed
	draft   *control.Text
	channel string
	// focused says that the player has moved from the panel to the chat line.
	focused bool
}

// focusIfTyping lets someone who is typing go on, so that their keys do not choose from a new panel.
func (c *chat) focusIfTyping() { c.focused = c.draft.String() != "" }

// channels lists those in which the player may write.
func (c *chat) channels() (names []string) {
	switch {
	case c.state.Room == nil:
		return []string{"hall"}
	case len(c.state.You) == 0:
		return []string{"watchers"}
	case !c.playing():
		return []string{"all"}
	}
	for _, channel := range c.state.Channels {
		if channel.Write {
			names = append(names, channel.Name)
		}
	}
	return names
}

// settleChannel moves on from a channel that has closed, but never under a draft:
// what a wolf was typing at dawn must not go to the village.
func (c *chat) settleChannel() {
	if names := c.channels(); c.draft.String() == "" && len(names) > 0 && !slices.Contains(names, c.channel) {
		c.channel = names[0]
	}
}

func (c *chat) nextChannel() {
	if names := c.channels(); len(names) > 0 {
		c.channel = names[(slices.Index(names, c.channel)+1)%len(names)]
	}
}

// send posts a line, and puts it back in the draft if it is refused.
func (c *chat) send(text string) {
	channel := c.channel
	id := c.post("chat", client.Fields{"channel": channel, "text": text}, func(reply *client.Message) {
		if reply.Err != nil && c.draft.String() == "" {
			c.draft.SetValue(text)
			c.channel = channel
		}
	})
	if c.pending[id] != nil {
		c.draft.SetValue("")
	}
}

func (c *chat) line(width int, hasKeys bool) string {
	names, label := c.channels(), say.T("Chat #{channel}", "channel", draw.Safe(c.channel))+" "
	switch {
	case len(names) == 0 && c.draft.String() == "":
		return draw.Muted.Render(say.T("You cannot chat now."))
	case !slices.Contains(names, c.channel):
		label = draw.Bad.Render(label + say.T("(closed)") + " ")
	case hasKeys:
		label = draw.Accent.Render(label)
	default:
		label = draw.Muted.Render(label)
	}
	return label + c.draft.View(control.Space{Width: width - widthOf(label), Focused: hasKeys})
}
