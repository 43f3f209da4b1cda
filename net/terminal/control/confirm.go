package control

import (
	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// confirmed holds an answer back until the player says yes to its confirm.
type confirmed struct {
	Control
	shape    client.Shape
	question string // while it is being put
	reply    List
}

// ForAnswer is New for the whole of an ask or an action, whose confirm it heeds.
func ForAnswer(shape client.Shape, preset any, optional bool) Control {
	return &confirmed{Control: New(shape, preset, optional), shape: shape}
}

func (c *confirmed) Update(msg tea.Msg) Outcome {
	if c.question == "" {
		outcome := c.Control.Update(msg)
		if outcome != Done || c.Value() == nil {
			return outcome
		}
		c.question = draw.Safe(c.shape.Confirmation(c.Value()))
		if c.question == "" {
			return Done
		}
		c.reply = List{Labels: []string{say.T("Cancel"), say.T("Confirm")}} // so that a second Enter is harmless
		return Handled
	}
	outcome := c.reply.Update(msg)
	if outcome != Done && KeyOf(msg) != "esc" {
		return outcome
	}
	c.question = ""
	if outcome == Done && c.reply.Cursor == 1 {
		return Done
	}
	return Handled
}

func (c *confirmed) View(space Space) string {
	if c.question == "" {
		return c.Control.View(space)
	}
	return viewUnder(c.question+" ("+c.Summary()+")", &c.reply, space)
}

func (c *confirmed) Keys() string {
	if c.question == "" {
		return c.Control.Keys()
	}
	return c.reply.Keys() + EscBack()
}
