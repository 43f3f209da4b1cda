package terminal

import (
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire/lang"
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
	lines := []string{" ", draw.Bold.Render(say.T("Welcome to {site}", "site", e.siteName())), draw.Muted.Render(draw.Safe(e.config.Server.URL))}
	for _, page := range e.site.Pages {
		title, _ := lang.Pick(page.Title, e.config.Server.Language)
		lines = append(lines, draw.Muted.Render(draw.Safe(title+": "+e.config.Server.URL+"/"+page.Path)))
	}
	if !e.account.canSignInHere() {
		lines = append(lines, " ", say.T("This server signs nobody in from a terminal. Open it in a browser."))
	}
	return draw.Stack(lines...)
}
