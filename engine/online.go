package engine

import (
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// Conn is a user's connection. Neither method may wait, and Send must not change
// the message, which is one JSON object that other connections may share.
type Conn interface {
	Send(message []byte)
	// Close ends the connection, after what has been sent.
	Close(CloseReason)
}

// CloseReason is why the engine ends a connection.
type CloseReason int

// The reasons to end a connection.
const (
	Shutdown CloseReason = iota
	SignedOut
	Replaced
	Banned
)

// member is a user who is online, in a room, or both. They have one place (the
// hall, a queue or a room) and at most one connection.
type member struct {
	store.Identity
	session *Session // nil while offline
	room    *room    // nil in the hall
	seat    int      // game.Watcher if they have none
	ticket  *ticket
	idle    *time.Timer
}

// Connect makes conn the connection of a token's user, and tells it where they
// are. An older connection of theirs is closed.
func (e *Engine) Connect(token string, conn Conn) (*Session, error) {
	if e.ledger.failing.Load() { // the welcome would wait for as long as the store fails
		return nil, scheduler.ErrUnavailable
	}
	changes := e.userChanges.Load()
	caller, err := e.accounts.Authenticate(token)
	if err != nil {
		return nil, err
	}
	s := &Session{engine: e, conn: conn, caller: caller}
	if err := e.update(func() error { e.attach(s); return nil }); err != nil {
		return nil, err
	}
	if e.userChanges.Load() == changes {
		return s, nil
	}
	// A ban or a logout since the first look found no connection to close.
	if _, err := e.accounts.Authenticate(token); err != nil {
		s.Disconnect()
		return nil, err
	}
	return s, nil
}

func (e *Engine) attach(s *Session) {
	e.take(s, func(m *member) {
		welcome := WelcomeMessage{Type: "welcome", User: s.caller.User}
		if m.room != nil {
			welcome.RoomID = &m.room.ID
		}
		if m.ticket != nil {
			welcome.Queue = m.ticket.pool.game
		}
		e.tell(extend(encode(welcome), "games", e.library.encodedGames()), m)
	})
}

// take makes s its user's session. greet tells it what comes before its room.
func (e *Engine) take(s *Session, greet func(*member)) {
	m := e.members[s.caller.ID]
	if m == nil {
		m = &member{Identity: s.caller.Identity}
		e.members[m.ID] = m
	}
	old := m.session
	s.member, m.session, e.online[m] = m, s, struct{}{}
	if old != nil {
		delete(e.listing.followers, m)
		e.then(func() { old.conn.Close(Replaced) })
	}
	greet(m)
	if m.room != nil {
		e.showRoom(m, old == nil)
		e.rematchIfAgreed(m.room)
	}
	if old != nil {
		// It goes after the new one has come, so the rules see nobody go offline.
		e.then(func() { old.view(nil, 0) })
	}
	e.resetIdle(m)
}

// Disconnect says that the connection has ended. If a newer one has replaced it,
// that changes nothing.
func (s *Session) Disconnect() {
	s.engine.locked(func() {
		if s.member.session == s {
			s.engine.detach(s.member)
		}
	})
}

func (e *Engine) detach(m *member) {
	s := m.session
	m.session = nil
	delete(e.online, m)
	delete(e.listing.followers, m)
	e.unqueue(m)
	e.then(func() { s.view(nil, 0) })
	if m.room == nil {
		delete(e.members, m.ID)
	} else if m.seat != game.Watcher {
		e.publish(m.room)
	}
	e.resetIdle(m)
}

// hangUp closes a member's connection, if they have one.
func (e *Engine) hangUp(m *member, reason CloseReason) {
	if s := m.session; s != nil {
		e.detach(m)
		e.then(func() { s.conn.Close(reason) })
	}
}

// place records where a member is, in memory and in the store.
func (e *Engine) place(m *member, r *room, seat int) {
	roomID := ""
	if m.room != nil {
		delete(m.room.watchers, m)
	}
	if m.room, m.seat = r, seat; r != nil {
		roomID = r.ID
		e.unqueue(m)
		if seat == game.Watcher {
			r.addWatcher(m)
		}
	} else if m.session == nil {
		delete(e.members, m.ID)
	}
	e.save(store.SetPlace(m.ID, roomID))
	e.resetIdle(m)
}

// showRoom sends a member who has just come their room, and its game if it has
// begun. With changed, the others get the room too.
func (e *Engine) showRoom(m *member, changed bool) {
	r := m.room
	if changed && m.seat != game.Watcher {
		e.publish(r)
	} else {
		e.tell(RoomMessage{Type: "room", Room: r.details(), You: r.seatsOf(m)}, m)
	}
	e.connectToGame(m)
}

// connectToGame points a member's connection at their room's game, or at none.
func (e *Engine) connectToGame(m *member) {
	s, seat := m.session, m.seat
	if s == nil {
		return
	}
	var p *play
	if m.room != nil {
		p = m.room.play
	}
	e.then(func() { s.view(p, seat) })
}

// resetIdle starts the time after which a member is cleared from their room.
func (e *Engine) resetIdle(m *member) {
	stopTimer(&m.idle)
	if m.room == nil {
		return
	}
	waits := m.room.state == Waiting && m.seat != game.Watcher
	leave := func() { e.leave(m, "idle") }
	switch {
	case m.session == nil && (waits || m.seat == game.Watcher):
		e.after(&m.idle, e.config.Hall.OfflineAfter, leave)
	case waits:
		e.after(&m.idle, e.config.Hall.IdleAfter, leave)
	}
}

// onlineMembers lists those online for whom keep is true, or with nil all of them.
func (e *Engine) onlineMembers(keep func(*member) bool) []*member {
	var members []*member
	for m := range e.online {
		if keep == nil || keep(m) {
			members = append(members, m)
		}
	}
	return members
}

// Whereabouts is where a user is.
type Whereabouts struct {
	Online bool   `json:"online"`
	RoomID string `json:"room_id,omitempty"`
	Seat   int    `json:"seat,omitempty"`
	Queue  string `json:"queue,omitempty"`
}

// Where finds a user.
func (e *Engine) Where(userID string) (where Whereabouts) {
	e.locked(func() {
		m := e.members[userID]
		if m == nil {
			return
		}
		if where.Online = m.session != nil; m.room != nil {
			where.RoomID, where.Seat = m.room.ID, m.seat
		}
		if m.ticket != nil {
			where.Queue = m.ticket.pool.game
		}
	})
	return where
}

// Caller is a user who has shown a good token.
type Caller = account.Caller
