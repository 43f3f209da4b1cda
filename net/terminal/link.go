package terminal

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// link is a connection, with the messages that it has for the model.
type link struct {
	*client.Client
	token string
	inbox chan *client.Message
	life  context.Context
	end   context.CancelFunc
}

// The messages that commands send to the model.
type (
	connected struct {
		link *link
		err  error
	}
	// banned is the server's word on who banned the player, and why.
	banned   string
	received struct {
		link    *link
		message *client.Message
	}
)

func (l *link) listen() tea.Msg {
	select {
	case m := <-l.inbox:
		return received{l, m}
	case <-l.life.Done():
		return nil
	}
}

// connect gets a token, and connects with it, in the background.
func (m *model) connect(getToken func(context.Context) (client.Grant, error)) {
	m.connecting = true
	l := &link{inbox: make(chan *client.Message, 64)}
	l.life, l.end = context.WithCancel(m.life)
	server := m.config.Server
	m.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(l.life, patience)
		defer cancel()
		grant, err := getToken(ctx)
		l.token = grant.Token
		if err == nil {
			l.Client, err = server.Connect(ctx, l.token, client.Options{Deliver: func(message *client.Message) {
				select {
				case l.inbox <- message:
				case <-l.life.Done():
				}
			}})
		}
		return connected{l, err}
	})
}

func (m *model) resume(token string) {
	m.connect(func(context.Context) (client.Grant, error) { return client.Grant{Token: token}, nil })
}

// playAs comes back as a remembered user, or makes a guest if there is none, or
// if the server no longer knows them.
func (m *model) playAs(name string) {
	server, token := m.config.Server, m.tokens.find(name)
	m.connect(func(ctx context.Context) (client.Grant, error) {
		if token != "" && name != "" {
			err := server.Call(ctx, "GET", "/api/me", token, nil, nil)
			if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != "unauthorized" {
				return client.Grant{Token: token}, err
			}
		}
		return server.Guest(ctx, name)
	})
}

func (m *model) onConnected(c connected) {
	m.connecting = false
	if c.err != nil {
		c.link.end()
		m.explain(c.err, c.link.token)
		return
	}
	m.hangUp()
	m.link, m.dialogs, m.replaced, m.muted = c.link, nil, "", m.tokens.mutesOf(c.link.User)
	m.run(m.link.listen)
	if err := m.tokens.save(client.Grant{Token: m.link.token, User: m.link.User}); err != nil {
		m.complain(say.T("you will not be remembered: {error}", "error", err))
	}
}

func (m *model) hangUp() {
	if m.link != nil {
		m.link.end()
		m.link.Close()
	}
	m.link, m.state, m.asks, m.dialogs, m.feed = nil, client.State{}, nil, nil, feed{}
	m.menu, m.queue, m.chatting, m.yours, m.passing = menu{}, "", false, yours{}, false
	clear(m.pending)
}

func (m *model) onDisconnected(err error) {
	clear(m.pending)
	if !client.Final(err) {
		return
	}
	token := m.link.token
	if errors.Is(err, client.ErrReplaced) {
		m.replaced = token
	}
	m.hangUp()
	if !m.connecting { // else the player has replaced themselves
		m.explain(err, token)
	}
}

// explain says why there is no connection, and asks the server for the reason of a ban.
func (m *model) explain(err error, token string) {
	m.complain(err.Error())
	if !errors.Is(err, client.ErrBanned) {
		return
	}
	server := m.config.Server
	m.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(m.life, patience)
		defer cancel()
		if refusal, ok := errors.AsType[*client.Error](server.Call(ctx, "GET", "/api/me", token, nil, nil)); ok {
			return banned(refusal.Message)
		}
		return nil
	})
}
