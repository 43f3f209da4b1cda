package cluster

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/engine"
)

// edge is the part of a node that has the sockets. A session or a view gets a new
// id whenever it is announced, so whatever is still on its way to the old one is
// dropped, and the client never gets a frame from beyond a gap.
type edge struct {
	member   *member
	sessions map[uint64]*session
	views    map[uint64]*view
	// stalled holds the views that have requests waiting, or owe a whole view.
	stalled map[*view]struct{}
}

func newEdge(m *member) *edge {
	return &edge{member: m, sessions: map[uint64]*session{}, views: map[uint64]*view{}, stalled: map[*view]struct{}{}}
}

func (e *edge) receive(msg *message) {
	// Sessions and views draw their ids from one counter.
	s, v := e.sessions[msg.ID], e.views[msg.ID]
	switch {
	case v != nil && msg.Kind == kindFrame:
		v.session.conn.Send(msg.Body)
	case v != nil && msg.Kind == kindEnded:
		v.ending = msg.Status
	case s == nil:
	case msg.Kind == kindTell:
		s.overhear(msg.Body)
		s.conn.Send(msg.Body)
	case msg.Kind == kindView:
		s.look(msg)
	case msg.Kind == kindHangUp:
		s.end()
		s.conn.Close(msg.Reason)
	}
}

// overhear notes the room that the client is about to believe itself in.
func (s *session) overhear(told []byte) {
	var heard struct {
		Type string
		Room struct {
			ID     string
			GameID string `json:"game_id"`
		}
	}
	if json.Unmarshal(told, &heard) != nil || heard.Type != "room" && heard.Type != "left" {
		return
	}
	if s.memo.RoomID = heard.Room.ID; s.memo.RoomID != "" {
		s.memo.Queue = ""
	}
	if s.view != nil && s.view.game != heard.Room.GameID {
		s.view.close()
	}
}

// announceSessions gives the hall all of this node's sessions.
func (e *edge) announceSessions() {
	m := e.member
	before := m.lastID
	for _, s := range slices.Collect(maps.Values(e.sessions)) {
		if s.memo.Order != 0 { // the others are still saying hello, and try again
			memo, readmit := s.memo, s.introduce(kindReadmit)
			readmit.Memo = &memo
			m.hall.send(readmit)
		}
	}
	m.hall.send(&message{Kind: kindSweepSessions, ID: before})
}

// announceViews attaches again to all the games of one owner.
func (e *edge) announceViews(owner *peer) {
	before := e.member.lastID
	for _, v := range slices.Collect(maps.Values(e.views)) {
		if v.owner == owner {
			v.attach(owner)
		}
	}
	owner.send(&message{Kind: kindSweepViews, ID: before})
}

// forget leaves a node's views waiting for the hall to say where their games went.
func (e *edge) forget(owner *peer) {
	for _, v := range e.views {
		if v.owner == owner {
			v.detach()
		}
	}
}

func (e *edge) onBeat() {
	serving := e.member.serving()
	for v := range e.stalled {
		switch {
		case serving != nil:
			v.refuseWaiting(serving)
		case v.owner != nil && v.owner.serves():
			v.attach(v.owner)
		}
	}
}

func (e *edge) dropSessions() {
	for _, s := range e.sessions {
		s.end()
		s.conn.Close(engine.Shutdown)
	}
}
