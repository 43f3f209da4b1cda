package terminal

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire"
)

// account signs the player in and out.
type account struct {
	*ui
	hangUp func()
	// replaced is the token of a user who has gone on to play elsewhere.
	replaced string
	// suggested holds the rooms and queues for which a guest was offered an account.
	suggested map[string]bool
}

const maxNameLength = 32

type signFunc = func(ctx context.Context, name, password string) (client.Grant, error)

// signInItems is for a player who is not signed in, or wants to be someone else.
func (a *account) signInItems() (items []item) {
	server := a.config.Server
	if a.replaced != "" {
		items = append(items, item{label: say.T("Play here again"), do: func() { a.resume(a.replaced) }})
	}
	if a.offers(wire.ByGuest) {
		items = append(items, item{label: say.T("Play as a guest"), do: func() {
			a.open(say.T("Your name"), control.NewText(maxNameLength), func(name any) { a.playAs(name.(string)) }).stays = true
		}})
	}
	if a.offers(wire.ByPassword) {
		items = append(items, item{label: say.T("Log in"), do: func() { a.askCredentials(say.T("Log in"), server.Login) }}, a.makeAccount())
	}
	return items
}

func (a *account) makeAccount() item {
	return item{label: say.T("Make an account"), do: func() { a.askCredentials(say.T("Make an account"), a.register()) }}
}

// offers says whether a way of signing in is on. A server that has not said has them all.
func (a *account) offers(way string) bool {
	return a.site.SignIn == nil || slices.Contains(a.site.SignIn, way)
}

func (a *account) canSignInHere() bool { return a.offers(wire.ByGuest) || a.offers(wire.ByPassword) }

// register makes a guest who is signed in into the account, with their history.
func (a *account) register() signFunc {
	server, guestToken := a.config.Server, ""
	if a.state.User.Guest {
		guestToken = a.link.token
	}
	return func(ctx context.Context, name, password string) (grant client.Grant, err error) {
		err = server.Call(ctx, "POST", "/api/register", guestToken, client.Fields{"name": name, "password": password}, &grant)
		return grant, err
	}
}

// askToLogOut warns first where the terminal has no way back in.
func (a *account) askToLogOut() {
	if a.offers(wire.ByPassword) {
		a.logOut()
		return
	}
	a.openMenu(say.T("Passwords are turned off here. If you have no other way in, you cannot sign in again."), []item{
		{label: say.T("Not now")},
		{label: say.T("Log out"), do: a.logOut},
	})
}

func (a *account) logOut() {
	server, token := a.config.Server, a.link.token
	if err := a.tokens.forget(a.state.User); err != nil {
		a.complain(err.Error())
	}
	a.hangUp()
	a.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(a.life, patience)
		defer cancel()
		_ = server.Call(ctx, "POST", "/api/logout", token, nil, nil) // nobody has the token any more
		return nil
	})
}

func (a *account) askCredentials(title string, sign signFunc) {
	text := client.Shape{Text: &client.Text{Max: maxNameLength}}
	form := control.NewForm([]client.Part{{Key: "name", Label: say.T("Name"), Shape: text}, {Key: "password", Label: say.T("Password"), Shape: text}}, nil, title).Conceal("password")
	a.open(title, form, func(value any) {
		given := value.(map[string]any)
		name, password := given["name"].(string), given["password"].(string)
		a.connect(func(ctx context.Context) (client.Grant, error) { return sign(ctx, name, password) })
	}).stays = true
}

// suggestAccount asks a guest once for each room or queue.
func (a *account) suggestAccount(occasion string) {
	if !a.state.User.Guest || a.suggested[occasion] || !a.offers(wire.ByPassword) {
		return
	}
	a.suggested[occasion] = true
	a.openMenu(say.T("A daily game can last for weeks, and a guest has only a file on this machine to come back with."), []item{
		{label: say.T("Not now")},
		a.makeAccount(),
	})
}
