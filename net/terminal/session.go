package terminal

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire"
)

// session is the connection, and what the server has said over it. It knows no screen.
type session struct {
	life   context.Context
	config Config
	tokens tokens
	site   wire.Site
	// commands are those that the present Update will return.
	commands []tea.Cmd

	link       *link // nil until signed in
	connecting bool
	state      client.State
	// pending holds, by id, what to do with the replies to requests.
	pending map[int64]func(reply *client.Message)
	// complaint is the error that shows until the next key.
	complaint string
}

func newSession(life context.Context, config Config) *session {
	return &session{life: life, config: config, site: wire.Site{Name: wire.StockName}, tokens: tokensFor(config), pending: map[int64]func(*client.Message){}}
}

func (s *session) run(command tea.Cmd) { s.commands = append(s.commands, command) }

// askSite leaves the stock name if the server does not say, as an older one cannot.
func (s *session) askSite() {
	server := s.config.Server
	s.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(s.life, patience)
		defer cancel()
		var site wire.Site
		if server.Call(ctx, "GET", "/api/site", "", nil, &site) != nil {
			return nil
		}
		return site
	})
}

func (s *session) siteName() string { return draw.Safe(s.site.Name) }

func (s *session) quit() { s.run(tea.Quit) }

func (s *session) complain(reason string) { s.complaint = draw.Sentence(reason) }

// post sends a request. A refusal is shown; then, unless nil, gets either reply.
func (s *session) post(kind string, fields client.Fields, then func(reply *client.Message)) (id int64) {
	id, err := s.link.Post(kind, fields)
	if err != nil {
		s.complain(say.T("that was not sent: {error}", "error", err))
	} else if then != nil {
		s.pending[id] = then
	}
	return id
}

func (s *session) onReply(reply *client.Message) {
	then := s.pending[reply.ID]
	delete(s.pending, reply.ID)
	if reply.Err != nil && reply.Code != "game_failed" { // the result says that
		s.complain(reply.Message)
	}
	if then != nil {
		then(reply)
	}
}

// fetched is what a request over HTTP does to the model, if its link is still there.
type fetched struct {
	link  *link
	apply func()
}

// fetch runs work in the background, and then what it returns in the model's loop.
func (s *session) fetch(work func(context.Context, *link) (apply func())) {
	l := s.link
	s.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(l.life, patience)
		defer cancel()
		return fetched{l, work(ctx, l)}
	})
}

// request is a menu item that posts something.
func (s *session) request(label, kind string, fields client.Fields) item {
	return item{label: label, do: func() { s.post(kind, fields, nil) }}
}

func (s *session) leave() item { return s.request(say.T("Leave"), "leave", nil) }

func (s *session) stepOut() item {
	return s.request(say.T("Your games (keeps your seat)"), "away", nil)
}

func (s *session) dismiss(noticeID string) {
	s.state.Notices = slices.DeleteFunc(s.state.Notices, func(notice client.Message) bool { return notice.NoticeID == noticeID })
	s.post("dismiss", client.Fields{"notice_id": noticeID}, nil)
}

func (s *session) playing() bool { return s.state.Room != nil && s.state.Room.State == client.Playing }

// place changes when the player is somewhere else, or a game begins or ends.
func (s *session) place() (place [2]string) {
	if room := s.state.Room; room != nil {
		place = [2]string{room.ID, room.GameID + room.State}
	}
	return place
}

func (s *session) inDailySeat() bool {
	return s.state.Room != nil && s.state.Room.TurnSeconds != 0 && len(s.state.You) > 0
}

// ownSeat is false for a watcher.
func (s *session) ownSeat() (client.Seat, bool) {
	if len(s.state.You) == 0 {
		return client.Seat{}, false
	}
	return s.state.Room.Seats[s.state.You[0]-1], true
}

func (s *session) seatName(seat int) string { return draw.Names(s.state.Room, float64(seat)) }

func (s *session) titleOf(gameID string) string {
	for _, game := range s.state.Games {
		if game.ID == gameID {
			return draw.Safe(game.Title)
		}
	}
	return draw.Safe(gameID)
}
