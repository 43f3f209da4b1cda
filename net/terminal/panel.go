package terminal

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// panel is what the bottom of the screen asks: an ask, a menu or a dialog.
type panel struct {
	control.Control
	title  string
	submit func(value any)
	// stays keeps a dialog open after it is sent, so that a refusal loses nothing.
	stays bool
	// sent is the id of the request that it made last.
	sent int64
	ask  client.Ask
}

// open shows a dialog over any that is there.
func (m *model) open(title string, c control.Control, submit func(value any)) *panel {
	dialog := &panel{Control: c, title: title, submit: submit}
	m.dialogs = append(m.dialogs, dialog)
	return dialog
}

func (m *model) close(dialog *panel) {
	m.dialogs = slices.DeleteFunc(m.dialogs, func(p *panel) bool { return p == dialog })
}

// panel is the one that is shown, if any.
func (m *model) panel() *panel {
	switch {
	case len(m.dialogs) > 0:
		return m.dialogs[len(m.dialogs)-1]
	case len(m.asks) > 0:
		return m.asks[m.ask]
	case len(m.menu.items) > 0:
		return &panel{Control: &m.menu, submit: m.menu.choose}
	}
	return nil
}

type item struct {
	label string
	// key finds the item again when its label changes; the label if "".
	key string
	do  func()
}

type menu struct {
	control.List
	items []item
}

// set replaces the items, and keeps the cursor on the one that it was on.
func (m *menu) set(items []item) {
	keyOf := func(i item) string { return cmp.Or(i.key, i.label) }
	if len(m.items) > 0 {
		key := keyOf(m.items[m.Cursor])
		m.Cursor = max(0, slices.IndexFunc(items, func(i item) bool { return keyOf(i) == key }))
	}
	m.items, m.Labels = items, nil
	for _, i := range items {
		m.Labels = append(m.Labels, draw.Safe(i.label))
	}
}

func (m *menu) choose(index any) {
	if do := m.items[index.(int)].do; do != nil {
		do()
	}
}

func (m *model) openMenu(title string, items []item) *menu {
	choice := &menu{}
	choice.set(items)
	m.open(title, choice, choice.choose)
	return choice
}

// placeMenu is what can be done where the player is, while nothing is asked of them.
func (m *model) placeMenu() []item {
	quit := item{label: say.T("Quit"), do: m.quit}
	room := m.state.Room
	m.menu.Tall = room == nil
	switch {
	case m.link == nil:
		return append(m.entryMenu(), quit)
	case m.state.User.ID == "" || !m.opened: // the welcome, or the room that it named, is on its way
		return nil
	case room == nil:
		return m.hallMenu()
	case room.State == client.Waiting:
		return m.waitingMenu()
	case room.Over():
		return m.overMenu()
	case m.state.Released:
		return slices.Concat([]item{{label: say.T("Stay")}, m.leave()}, m.nextGame())
	case m.inDailySeat() && m.state.View != nil:
		return append(m.nextGame(), m.stepOut())
	}
	return nil
}
