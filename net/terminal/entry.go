package terminal

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// entryMenu is for a player who is not signed in, or wants to be someone else.
func (m *model) entryMenu() (items []item) {
	server := m.config.Server
	if m.replaced != "" {
		items = append(items, item{label: say.T("Play here again"), do: func() { m.resume(m.replaced) }})
	}
	return append(items,
		item{label: say.T("Play as a guest"), do: func() {
			m.open(say.T("Your name"), control.NewText(maxNameLength), func(name any) { m.playAs(name.(string)) }).stays = true
		}},
		item{label: say.T("Log in"), do: func() { m.askCredentials(say.T("Log in"), server.Login) }},
		item{label: say.T("Make an account"), do: func() { m.askCredentials(say.T("Make an account"), m.register()) }},
	)
}

// register makes a guest who is signed in into the account, with their history.
func (m *model) register() signFunc {
	server, guestToken := m.config.Server, ""
	if m.state.User.Guest {
		guestToken = m.link.token
	}
	return func(ctx context.Context, name, password string) (grant client.Grant, err error) {
		err = server.Call(ctx, "POST", "/api/register", guestToken, client.Fields{"name": name, "password": password}, &grant)
		return grant, err
	}
}

func (m *model) logOut() {
	server, token := m.config.Server, m.link.token
	if err := m.tokens.forget(m.state.User); err != nil {
		m.complain(err.Error())
	}
	m.hangUp()
	m.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(m.life, patience)
		defer cancel()
		_ = server.Call(ctx, "POST", "/api/logout", token, nil, nil) // nobody has the token any more
		return nil
	})
}

const maxNameLength = 32

type signFunc = func(ctx context.Context, name, password string) (client.Grant, error)

func (m *model) askCredentials(title string, sign signFunc) {
	text := client.Shape{Text: &client.Text{Max: maxNameLength}}
	form := control.NewForm([]client.Part{{Key: "name", Label: say.T("Name"), Shape: text}, {Key: "password", Label: say.T("Password"), Shape: text}}, nil, title).Conceal("password")
	m.open(title, form, func(value any) {
		given := value.(map[string]any)
		name, password := given["name"].(string), given["password"].(string)
		m.connect(func(ctx context.Context) (client.Grant, error) { return sign(ctx, name, password) })
	}).stays = true
}

func (m *model) entryView() string {
	return draw.Stack(" ", draw.Bold.Render(say.T("Welcome to Moonhall")), draw.Muted.Render(draw.Safe(m.config.Server.URL)))
}
