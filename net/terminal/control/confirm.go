package control

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// confirmed holds an answer back until the player says yes to its confirm.
type confirmed struct {
	Control
	ask      client.Ask
	passing  bool   // by the key for that, whatever has been entered
	question string // while it is being put
	reply    List
}

// ForAnswer is New for the whole of an ask or an action, whose confirm it heeds.
func ForAnswer(ask client.Ask, preset any) Control {
	return &confirmed{Control: New(ask.Shape, preset, passLabel(ask)), ask: ask}
}

func passLabel(ask client.Ask) string {
	if !ask.Optional {
		return ""
	}
	return cmp.Or(draw.Safe(ask.Pass.Label), say.T("Pass"))
}

func (c *confirmed) Value() any {
	if c.passing {
		return nil
	}
	return c.Control.Value()
}

// confirmation is the question for the answer as it stands, with that answer, or "".
func (c *confirmed) confirmation() string {
	question, summary := c.ask.Pass.Confirm, func() string { return passLabel(c.ask) }
	if value := c.Value(); value != nil {
		question, summary = c.ask.Confirmation(value), c.Summary
	}
	if question == "" {
		return ""
	}
	return draw.Safe(question) + " (" + summary() + ")"
}

func (c *confirmed) Update(msg tea.Msg) Outcome {
	if c.question == "" {
		c.passing = c.ask.Optional && KeyOf(msg) == "ctrl+p"
		if !c.passing {
			if outcome := c.Control.Update(msg); outcome != Done {
				return outcome
			}
		}
		c.question = c.confirmation()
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
	return viewUnder(c.question, &c.reply, space)
}

func (c *confirmed) Keys() string {
	if c.question == "" {
		return c.Control.Keys()
	}
	return c.reply.Keys() + EscBack()
}
