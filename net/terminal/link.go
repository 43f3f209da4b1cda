package terminal

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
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
func (s *session) connect(getToken func(context.Context) (client.Grant, error)) {
	s.connecting = true
	l := &link{inbox: make(chan *client.Message, 64)}
	l.life, l.end = context.WithCancel(s.life)
	server := s.config.Server
	s.run(func() tea.Msg {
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

func (s *session) resume(token string) {
	s.connect(func(context.Context) (client.Grant, error) { return client.Grant{Token: token}, nil })
}

// playAs comes back as a remembered user, or makes a guest if there is none, or
// if the server no longer knows them.
func (s *session) playAs(name string) {
	server, token := s.config.Server, s.tokens.find(name)
	s.connect(func(ctx context.Context) (client.Grant, error) {
		if token != "" && name != "" {
			err := server.Call(ctx, "GET", "/api/me", token, nil, nil)
			if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != "unauthorized" {
				return client.Grant{Token: token}, err
			}
		}
		return server.Guest(ctx, name)
	})
}

// explain says why there is no connection, and asks the server for the reason of a ban.
func (s *session) explain(err error, token string) {
	s.complain(err.Error())
	if !errors.Is(err, client.ErrBanned) {
		return
	}
	server := s.config.Server
	s.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(s.life, patience)
		defer cancel()
		if refusal, ok := errors.AsType[*client.Error](server.Call(ctx, "GET", "/api/me", token, nil, nil)); ok {
			return banned(refusal.Message)
		}
		return nil
	})
}
