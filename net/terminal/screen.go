package terminal

import (
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// screen is a place where the player can be. Each has a file named after it.
type screen interface {
	// items is the menu that shows while nothing is asked of the player.
	items() []item
	// prompt stands above that menu.
	prompt() string
	// escItems is what the screen adds to the menu behind esc.
	escItems() []item
	// picture draws the room, if there is one.
	picture(scene draw.Scene, width int) draw.Picture
}

// screen is where the player is now.
func (m *model) screen() screen {
	switch room := m.state.Room; {
	case m.link == nil:
		return m.entry
	case room == nil:
		return m.hall
	case room.State == client.Waiting:
		return m.waiting
	case room.Over():
		return m.over
	}
	return m.play
}

// openEscMenu starts with a harmless item, since a later one may resign the game.
func (m *model) openEscMenu() {
	if m.link == nil {
		return
	}
	items := []item{{label: say.T("Back")}}
	if notices := m.state.Notices; len(notices) > 0 {
		items = append(items, item{label: say.T("Dismiss the notice"), do: func() { m.dismiss(notices[0].NoticeID) }})
	}
	items = append(items, m.screen().escItems()...)
	if len(m.state.You) > 0 {
		items = slices.Concat(items, m.yours.nextGame(), []item{m.stepOut()})
	}
	items = append(items, m.help.items()...)
	items = append(items, item{label: say.T("Block…"), do: m.chooseBlock})
	m.openMenu(say.T("Menu"), append(items, item{label: say.T("Quit"), do: m.quit}))
}
