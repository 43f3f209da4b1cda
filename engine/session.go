package engine

import (
	"encoding/json"
	"sync"

	"github.com/moonhall/moonhall/scripts/game"
)

// Session is one connection of a user. Its methods for the hall return once
// their change is stored and told. Those for a game return at once and call
// reply later, in order with the game's frames; reply must not wait.
type Session struct {
	engine *Engine
	conn   Conn
	caller Caller
	member *member
	// order ranks a user's connections to a cluster by age.
	order int64

	mutex  sync.Mutex
	viewer Viewer // nil unless the user's room has a game
}

var (
	errReplaced = refuse(CodeConflict, "a newer connection has replaced this one")
	errNoRoom   = refuse(CodeConflict, "you are not in a room")
	// ErrNoGame refuses an action of a user who is at no game.
	ErrNoGame = refuse(CodeConflict, "you are not in a running game")
)

// UserID is whose session this is.
func (s *Session) UserID() string { return s.caller.ID }

// view moves the connection to a seat of a game, or with nil to none. No frame of
// the game before is sent after it returns.
func (s *Session) view(p *play, seat int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.viewer != nil {
		s.viewer.Detach()
		s.viewer = nil
	}
	if p != nil {
		s.viewer = p.running.Attach(seat, s.conn)
	}
}

func (s *Session) currentViewer() Viewer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.viewer
}

// Answer replies to an ask with a value, or with pass by passing.
func (s *Session) Answer(askID string, value json.RawMessage, pass bool, reply func(error)) {
	if viewer := s.currentViewer(); viewer != nil {
		viewer.Answer(askID, value, pass, reply)
	} else {
		reply(game.ErrStale)
	}
}

// Act sends an action for the user's own seat.
func (s *Session) Act(name string, value json.RawMessage, reply func(error)) {
	if viewer := s.currentViewer(); viewer != nil {
		viewer.Act(name, value, reply)
	} else {
		reply(ErrNoGame)
	}
}

// update does an operation of the hall on behalf of the session's user.
func (s *Session) update(operation func(e *Engine, m *member) error) error {
	e := s.engine
	if err := e.Healthy(); err != nil {
		return err
	}
	return e.update(func() error {
		if s.member.session != s {
			return errReplaced
		}
		e.resetIdle(s.member)
		return operation(e, s.member)
	})
}
