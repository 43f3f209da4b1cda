package engine

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// kickedFor is how long a kicked user stays out of that room.
const kickedFor = time.Minute

var errWatcher = refuse(CodeForbidden, "you are watching, and have no seat")

// inSeat does an operation for a user who has a seat in a room in a state.
func (s *Session) inSeat(wanted func(*room) error, operation func(e *Engine, m *member, r *room) error) error {
	return s.update(func(e *Engine, m *member) error {
		switch {
		case m.room == nil:
			return errNoRoom
		case m.seat == game.Watcher:
			return errWatcher
		}
		if err := wanted(m.room); err != nil {
			return err
		}
		return operation(e, m, m.room)
	})
}

func isWaiting(r *room) error {
	if r.state != Waiting {
		return refuse(CodeConflict, "the game has already begun")
	}
	return nil
}

func (s *Session) asHost(operation func(e *Engine, r *room) error) error {
	return s.inSeat(isWaiting, func(e *Engine, m *member, r *room) error {
		if r.Host != m.ID {
			return refuse(CodeForbidden, "only the host can do that")
		}
		return operation(e, r)
	})
}

// Ready says whether the user is ready for the game to start.
func (s *Session) Ready(ready bool) error {
	return s.inSeat(isWaiting, func(e *Engine, m *member, r *room) error {
		if seat := &r.Seats[m.seat-1]; seat.Ready != ready {
			seat.Ready = ready
			e.saveRoom(r)
		}
		return nil
	})
}

// AddBot gives the next seat to a bot.
func (s *Session) AddBot() error {
	return s.asHost(func(e *Engine, r *room) error {
		if len(r.Seats) >= r.SeatCount {
			return refuse(CodeFull, "the room is full")
		}
		name := "Bot 1"
		for n := 2; slices.ContainsFunc(r.Seats, func(seat store.Seat) bool { return seat.Name == name }); n++ {
			name = fmt.Sprint("Bot ", n)
		}
		r.Seats, r.people = append(r.Seats, store.Seat{Name: name}), append(r.people, nil)
		e.saveRoom(r)
		return nil
	})
}

// Kick empties another's seat.
func (s *Session) Kick(seat int) error {
	return s.asHost(func(e *Engine, r *room) error {
		if err := r.checkOtherSeat(seat); err != nil {
			return err
		}
		if m := r.people[seat-1]; m != nil {
			e.kick(m)
			return nil
		}
		r.removeSeats(func(index int) bool { return index == seat-1 })
		e.saveRoom(r)
		return nil
	})
}

func (e *Engine) kick(m *member) {
	r, now := m.room, time.Now()
	if r.kicked == nil {
		r.kicked = map[string]time.Time{}
	}
	maps.DeleteFunc(r.kicked, func(_ string, until time.Time) bool { return until.Before(now) })
	r.kicked[m.ID] = now.Add(kickedFor)
	e.leave(m, "kicked")
}

// HandOver makes the person in another seat the host.
func (s *Session) HandOver(seat int) error {
	return s.asHost(func(e *Engine, r *room) error {
		if err := r.checkOtherSeat(seat); err != nil {
			return err
		}
		if r.people[seat-1] == nil {
			return refuse(game.CodeInvalid, "a bot cannot be the host")
		}
		r.Host = r.people[seat-1].ID
		e.saveRoom(r)
		return nil
	})
}

func (r *room) checkOtherSeat(seat int) error {
	if seat < 1 || seat > len(r.Seats) {
		return refuse(game.CodeInvalid, "nobody is in seat %d", seat)
	}
	if r.Seats[seat-1].UserID == r.Host {
		return refuse(game.CodeInvalid, "seat %d is your own", seat)
	}
	return nil
}

// Start begins the game, once the other people are ready.
func (s *Session) Start() error {
	return s.asHost(func(e *Engine, r *room) error {
		for i, m := range r.people {
			if m != nil && m.ID != r.Host && !r.Seats[i].Ready {
				return refuse(CodeConflict, "%s is not ready", m.Name)
			}
		}
		return e.beginGame(r)
	})
}

// Rematch asks for another game in the same room. It begins once all the people
// who are still there have asked, and are online.
func (s *Session) Rematch() error {
	isOver := func(r *room) error {
		if !r.over() {
			return refuse(CodeConflict, "a rematch can be asked for when the game is over")
		}
		return nil
	}
	return s.inSeat(isOver, func(e *Engine, m *member, r *room) error {
		r.Seats[m.seat-1].Ready = true
		if !e.rematchIfAgreed(r) {
			e.saveRoom(r)
		}
		return nil
	})
}

func (e *Engine) rematchIfAgreed(r *room) bool {
	awaited := func(m *member) bool { return !r.Seats[m.seat-1].Ready || m.session == nil }
	if !r.over() || slices.ContainsFunc(r.seated(), awaited) {
		return false
	}
	e.dropPlay(r)
	r.removeSeats(func(index int) bool { return r.Seats[index].Left })
	// Someone else goes first this time.
	r.Seats, r.people = append(r.Seats[1:], r.Seats[0]), append(r.people[1:], r.people[0])
	r.numberSeats()
	for _, m := range r.seated() {
		r.Seats[m.seat-1].Name = m.Name
	}
	e.setState(r, Waiting)
	for _, m := range r.memberList() {
		e.connectToGame(m)
	}
	if e.beginGame(r) != nil { // too few are left, so the room waits for more
		e.saveRoom(r)
	}
	return true
}
