package terminal

import (
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// entryScreen is for a player who is not signed in.
type entryScreen struct {
	*ui
	account *account
}

func (e *entryScreen) items() []item {
	return append(e.account.signInItems(), item{label: say.T("Quit"), do: e.quit})
}

func (*entryScreen) prompt() string                       { return "" }
func (*entryScreen) escItems() []item                     { return nil }
func (*entryScreen) picture(draw.Scene, int) draw.Picture { return draw.Picture{} }

func (e *entryScreen) greeting() string {
	return draw.Stack(" ", draw.Bold.Render(say.T("Welcome to Moonhall")), draw.Muted.Render(draw.Safe(e.config.Server.URL)))
}
