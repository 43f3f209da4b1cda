package engine

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
)

// In a cluster an engine comes in two parts. Every node has a front: accounts,
// records and the games' rules. One node at a time also has the hall.

type front struct {
	userChanged func(userID string)

	mutex sync.Mutex
	hall  *Engine // the last that was opened here
}

// OpenFront opens an engine whose own hall stays empty, and which closes the store
// when it closes. It calls userChanged after a ban, a logout or a change of name
// is stored; pass that on to the hall's Recheck.
func OpenFront(config Config, data *store.Store, userChanged func(userID string)) (*Engine, error) {
	e := newEngine(config, data, newLibrary(config, data))
	e.front, e.runner = &front{userChanged: userChanged}, noRunner{}
	if err := e.start(); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// noRunner stands for the Runner of an empty hall.
type noRunner struct{ Runner }

func (noRunner) Paused() bool           { return false }
func (noRunner) Stats() scheduler.Stats { return scheduler.Stats{} }
func (noRunner) Close()                 {}

// OpenHall loads the hall on a front's node, as after a restart.
func (e *Engine) OpenHall(data *store.Store, runner Runner) (*Engine, error) {
	hall := newEngine(e.config, data, e.library)
	hall.guest, hall.runner = true, runner
	if err := hall.recoverHall(); err != nil {
		return nil, errors.Join(err, hall.Close())
	}
	e.front.mutex.Lock()
	defer e.front.mutex.Unlock()
	e.front.hall = hall
	current := e.library.all()
	hall.locked(func() {
		for _, r := range hall.rooms {
			if rules := current[r.Game]; r.play == nil && rules != nil && rules.Bundle.Hash != r.Rules {
				hall.adoptRules(r, rules)
				hall.saveRoom(r)
			}
		}
	})
	hall.startChores()
	return hall, nil
}

// rescan gives changed rules to the engine that has the hall.
func (e *Engine) rescan(whole func() bool) {
	found, hall := e.library.scan(whole), e
	if e.front != nil {
		e.front.mutex.Lock()
		defer e.front.mutex.Unlock()
		hall = cmp.Or(e.front.hall, e)
	}
	hall.applyScan(found)
}

// Memo is what a connection has in the hall's memory alone. Its node keeps a copy,
// to give to the next holder of the hall.
type Memo struct {
	// Order is higher for a newer connection.
	Order int64
	// RoomID is the room that the client was last told of.
	RoomID string `json:",omitempty"`
	// Queue, Players, Rating and Since are its ticket, if Queue is not "".
	Queue   string    `json:",omitempty"`
	Players int       `json:",omitempty"`
	Rating  float64   `json:",omitempty"`
	Since   time.Time `json:",omitzero"`
	// Follows is the game whose room list it follows, or "" for all of them.
	Follows *string `json:",omitempty"`
}

// Memo returns all of the session's memo but RoomID.
func (s *Session) Memo() Memo {
	e, memo := s.engine, Memo{Order: s.order}
	e.locked(func() {
		if t := s.member.ticket; t != nil {
			memo.Queue, memo.Players, memo.Rating, memo.Since = t.pool.game, t.pool.players, t.rating, t.since
		}
		if wanted, follows := e.listing.followers[s.member]; follows {
			memo.Follows = &wanted
		}
	})
	return memo
}

// Admit is Connect for a caller whom another node has authenticated. It does not
// wait, and gives nil if the engine has closed. Call Recheck after it.
func (e *Engine) Admit(caller Caller, conn Conn, order int64) (s *Session) {
	e.locked(func() {
		s = &Session{engine: e, conn: conn, caller: caller, order: order}
		e.attach(s)
	})
	return s
}

// Readmit is Admit for a connection that has had its welcome, and may have missed
// messages since. It is told where it is now, unless a newer one has replaced it.
func (e *Engine) Readmit(caller Caller, conn Conn, memo Memo) (s *Session) {
	e.locked(func() {
		if m := e.members[caller.ID]; m != nil && m.session != nil && m.session.order > memo.Order {
			conn.Close(Replaced)
			return
		}
		s = &Session{engine: e, conn: conn, caller: caller, order: memo.Order}
		e.take(s, func(m *member) {
			e.tell(GamesMessage{Type: "games", Games: e.Games()}, m)
			if memo.RoomID != "" && (m.room == nil || m.room.ID != memo.RoomID) {
				e.tell(LeftMessage{Type: "left", RoomID: memo.RoomID, Reason: "closed"}, m)
			}
		})
		m := s.member
		if memo.Follows != nil {
			e.listing.follow(m, *memo.Follows)
		}
		if memo.Queue != "" && m.room == nil && m.ticket == nil {
			e.enqueue(m, poolKey{memo.Queue, memo.Players}, memo.Rating, memo.Since)
		}
	})
	return s
}

// Recheck brings the hall into line with what the store has of a user: their name,
// a ban, and whether their connection's token still holds. It returns once all
// before it is told.
func (e *Engine) Recheck(userID string) error {
	var session *Session
	e.locked(func() {
		if m := e.members[userID]; m != nil {
			session = m.session
		}
	})
	var user store.User
	err := store.ErrNotFound
	if session != nil {
		user, _, err = e.store.UserByToken(session.caller.TokenHash, time.Now())
	}
	revoked := errors.Is(err, store.ErrNotFound)
	if revoked {
		user, err = e.store.User(userID)
	}
	known := err == nil
	if !known && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return e.update(func() error {
		m := e.members[userID]
		switch {
		case m == nil:
		case user.Banned:
			e.hangUp(m, Banned)
			e.leave(m, "kicked")
		case revoked && m.session == session && session != nil:
			e.hangUp(m, SignedOut)
		case known && m.Identity != user.Identity:
			e.setIdentity(m, user.Identity)
		}
		return nil
	})
}
