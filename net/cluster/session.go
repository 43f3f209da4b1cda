package cluster

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/scripts/game"
)

// session is a connection to this node, and a server.Session.
type session struct {
	member *member
	conn   engine.Conn
	caller engine.Caller

	// The rest belongs to the loop.
	id    uint64
	ended bool
	memo  engine.Memo
	view  *view // nil unless the user's room has a game
}

// Connect is engine.Engine's. If the hall is moving, it waits for it.
func (n *Node) Connect(token string, conn engine.Conn) (server.Session, error) {
	m := n.member.Load()
	if err := m.serving(); err != nil {
		return nil, err
	}
	caller, err := n.Front.Authenticate(token)
	if err != nil {
		return nil, err
	}
	s := &session{member: m, conn: conn, caller: caller}
	for deadline := time.Now().Add(m.hallPatience()); ; time.Sleep(m.beat() / 50) {
		reply := s.askHall(func() *message {
			if s.id != 0 { // the last try may have got in
				m.tellHall(&message{Kind: kindBye, ID: s.id})
			}
			return s.introduce(kindAdmit)
		})
		if reply.Memo != nil { // a hall that is closing gives none, and the next would not know the session
			return s, nil
		}
		if reply.Error == errEnded || m.serving() != nil || time.Now().After(deadline) {
			s.Disconnect()
			return nil, cmp.Or(reply.Error, errNoHall)
		}
	}
}

// introduce gives the session a new id, and returns the message that tells the hall.
func (s *session) introduce(kind string) *message {
	sessions := s.member.edge.sessions
	delete(sessions, s.id)
	s.id = s.member.nextID()
	sessions[s.id] = s
	caller := s.caller
	caller.Password = ""
	return &message{Kind: kind, ID: s.id, Caller: &caller, Token: caller.TokenHash}
}

func (s *session) askHall(request func() *message) *message {
	return s.member.askHall(func() *message {
		if s.ended {
			return nil
		}
		return request()
	}, func(reply *message) {
		if reply.Memo == nil {
			return
		}
		roomID := s.memo.RoomID
		if s.memo = *reply.Memo; roomID != "" { // a match may have overtaken the reply
			s.memo.RoomID, s.memo.Queue = roomID, ""
		}
	})
}

func (s *session) request(r protocol.Request) *message {
	return s.askHall(func() *message {
		msg := &message{Kind: kindRequest, ID: s.id, Request: &r}
		// A client that has seen the result may act on it before the hall has heard.
		if v := s.view; v != nil && v.ending != nil {
			msg.Game, msg.Status = v.game, v.ending
		}
		return msg
	})
}

// UserID is server.Session's.
func (s *session) UserID() string { return s.caller.ID }

// InHall is server.Session's.
func (s *session) InHall(r protocol.Request) (any, error) {
	if r.Type == "ping" {
		return nil, nil
	}
	reply := s.request(r)
	if reply.Body == nil {
		return nil, reply.err()
	}
	return json.RawMessage(reply.Body), nil
}

// Chat is server.Session's. The hall words the message, and hands it back if it
// is for a game.
func (s *session) Chat(channel, text string, reply func(error)) {
	worded := s.request(protocol.Request{Type: "chat", Channel: channel, Text: text})
	if worded.Body == nil {
		reply(worded.err())
		return
	}
	s.play(&message{Kind: kindChat, Name: worded.Name, Body: worded.Body}, engine.ErrNoGame, reply)
}

// Answer is server.Session's.
func (s *session) Answer(askID string, value json.RawMessage, pass bool, reply func(error)) {
	s.play(&message{Kind: kindAnswer, Name: askID, Pass: pass, Body: value}, game.ErrStale, reply)
}

// Act is server.Session's.
func (s *session) Act(name string, value json.RawMessage, reply func(error)) {
	s.play(&message{Kind: kindAct, Name: name, Body: value}, engine.ErrNoGame, reply)
}

func (s *session) play(msg *message, withoutGame error, reply func(error)) {
	s.member.post(func() {
		if s.view == nil {
			reply(withoutGame)
		} else {
			s.view.request(msg, reply)
		}
	})
}

// Disconnect is server.Session's.
func (s *session) Disconnect() { s.member.post(s.end) }

func (s *session) end() {
	if s.ended {
		return
	}
	m := s.member
	s.ended = true
	delete(m.edge.sessions, s.id)
	if s.view != nil {
		s.view.close()
	}
	m.tellHall(&message{Kind: kindBye, ID: s.id})
}
