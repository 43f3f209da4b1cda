package control

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

func choiceLabel(choice client.Choice, hidden bool) string {
	switch {
	case choice.Label != "":
		return draw.Safe(choice.Label)
	case hidden:
		return say.T("Card {n}", "n", draw.Read(choice.Key))
	case choice.Key == true:
		return say.T("Yes")
	case choice.Key == false:
		return say.T("No")
	}
	return draw.CardName(cmp.Or(choice.Value, choice.Key))
}

// choices is one of a list. Past its end, the cursor is on passing.
type choices struct {
	List
	offered []client.Choice
	// axes are as last drawn. They name cells if the choices are those of a grid.
	axes draw.Axes
	speller
}

func newChoices(shape client.Shape, preset any, pass string) Control {
	c := choices{offered: shape.Choices}
	for i, choice := range shape.Choices {
		c.Labels = append(c.Labels, choiceLabel(choice, shape.Hidden))
		if choice.Key == preset {
			c.Cursor = i
		}
	}
	if shape.Pick != nil {
		return newPick(c, *shape.Pick, preset)
	}
	if pass != "" {
		c.Labels = append(c.Labels, pass)
	}
	return &c
}

func (c *choices) Value() any {
	if c.Cursor == len(c.offered) {
		return nil
	}
	return c.offered[c.Cursor].Key
}

func (c *choices) Pointer() draw.Pointer {
	return draw.Pointer{Offered: c.offered, Choices: slices.Clone(c.offered[c.Cursor:min(c.Cursor+1, len(c.offered))])}
}

// pick is several of a list, in the order in which they were picked.
type pick struct {
	choices
	count   client.Range
	picked  []int
	refused bool
}

func newPick(c choices, count client.Range, preset any) *pick {
	p := &pick{choices: c, count: count}
	keys, _ := preset.([]any)
	for _, key := range keys {
		for i, choice := range c.offered {
			if choice.Key == key && !slices.Contains(p.picked, i) {
				p.picked = append(p.picked, i)
				break
			}
		}
	}
	return p
}

func (p *pick) Update(msg tea.Msg) Outcome {
	p.refused = false
	switch key, at := KeyOf(msg), slices.Index(p.picked, p.Cursor); {
	case key == "space" && at >= 0:
		p.picked = slices.Delete(p.picked, at, at+1)
	case key == "space" && len(p.picked) < p.count.Max && len(p.offered) > 0:
		p.picked = append(p.picked, p.Cursor)
	case key == "space", key == "enter" && len(p.picked) < p.count.Min:
		p.refused = true
	case key == "enter":
		return Done
	default:
		return p.List.Update(msg)
	}
	return Handled
}

func (p *pick) View(space Space) string {
	boxes := List{Cursor: p.Cursor}
	for i, label := range p.Labels {
		mark := " "
		if at := slices.Index(p.picked, i); at >= 0 {
			mark = strconv.Itoa(at + 1)
		}
		boxes.Labels = append(boxes.Labels, "["+mark+"] "+label)
	}
	space.Height--
	list, wanted, style := boxes.View(space), say.T("{min} to {max}", "min", p.count.Min, "max", p.count.Max), draw.Muted
	p.columns = boxes.columns
	if p.count.Min == p.count.Max {
		wanted = strconv.Itoa(p.count.Min)
	}
	if p.refused {
		style = draw.Bad
	}
	return draw.Stack(list, style.Render("  "+say.T("Pick {wanted}; you have {n}.", "wanted", wanted, "n", len(p.picked))))
}

func (p *pick) Value() any {
	keys := []any{}
	for _, index := range p.picked {
		keys = append(keys, p.offered[index].Key)
	}
	return keys
}

func (p *pick) Summary() string {
	var labels []string
	for _, index := range p.picked {
		labels = append(labels, p.Labels[index])
	}
	return cmp.Or(strings.Join(labels, ", "), say.T("none"))
}

func (p *pick) Keys() string { return say.T("arrows move · space picks · enter confirms") }

func (p *pick) Pointer() draw.Pointer {
	pointer := draw.Pointer{Offered: p.offered}
	for i, choice := range p.offered {
		if i == p.Cursor || slices.Contains(p.picked, i) {
			pointer.Choices = append(pointer.Choices, choice)
		}
	}
	return pointer
}
