package terminal

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// ui is what every screen works with: the session, and the panels at the bottom.
type ui struct {
	*session
	// menu is the screen's own, and dialogs lie over it, the newest last.
	menu    menu
	dialogs []*panel
}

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
func (u *ui) open(title string, c control.Control, submit func(value any)) *panel {
	dialog := &panel{Control: c, title: title, submit: submit}
	u.dialogs = append(u.dialogs, dialog)
	return dialog
}

func (u *ui) close(dialog *panel) {
	u.dialogs = slices.DeleteFunc(u.dialogs, func(p *panel) bool { return p == dialog })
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

func (u *ui) openMenu(title string, items []item) *menu {
	choice := &menu{}
	choice.set(items)
	u.open(title, choice, choice.choose)
	return choice
}

func (u *ui) chooseGame(title string, games []client.Game, then func(client.Game)) {
	if len(games) == 0 {
		u.complain(say.T("this server has no games"))
		return
	}
	var rows [][]string
	for _, game := range games {
		players := strconv.Itoa(game.Players.Min)
		if game.Players.Max > game.Players.Min {
			players += "–" + strconv.Itoa(game.Players.Max)
		}
		rows = append(rows, []string{draw.Safe(game.Title), say.T("for {players}", "players", players), draw.Safe(game.Description)})
	}
	var items []item
	for i, label := range draw.Columns(rows) {
		game := games[i]
		items = append(items, item{label: label, do: func() { then(game) }})
	}
	u.openMenu(title, items).Tall = true
}
