package engine

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

const (
	maxRoomNameLength = 60
	codeLength        = 6
)

// NewRoom is what a host chooses. Only Game is needed.
type NewRoom struct {
	Game      string
	Name      string
	SeatCount int
	Options   json.RawMessage
	Password  string
	// Private keeps the room off the list, and gives it a code.
	Private bool
}

// Create makes a room with the user as its host, in seat 1.
func (s *Session) Create(wanted NewRoom) (roomID string, err error) {
	rules, err := s.engine.library.find(wanted.Game)
	if err != nil {
		return "", err
	}
	r := &room{Room: store.Room{Game: wanted.Game, SeatCount: cmp.Or(wanted.SeatCount, rules.Info.Players.Max)}}
	if err := rules.Info.Players.Check(r.SeatCount); err != nil {
		return "", refuse(game.CodeInvalid, "seat_count: %v", err)
	}
	if r.Options, err = rules.CheckOptions(wanted.Options); err != nil {
		return "", refuse(game.CodeInvalid, "%v", err)
	}
	if strings.TrimSpace(wanted.Name) != "" {
		if r.Name, err = names.CleanLine("a room's name", wanted.Name, maxRoomNameLength); err != nil {
			return "", err
		}
	}
	err = s.update(func(e *Engine, m *member) error {
		if err := cmp.Or(m.checkFree(), e.checkRoomCaps(m)); err != nil {
			return err
		}
		e.leave(m, "left")
		r.ID, r.Creator, r.Host = store.NewID(), m.ID, m.ID
		r.Password = hashRoomPassword(r.ID, wanted.Password)
		for wanted.Private && (r.Code == "" || e.codes[r.Code] != nil) {
			r.Code = rand.Text()[:codeLength]
		}
		e.adoptRules(r, cmp.Or(e.library.all()[r.Game], rules))
		e.addRoom(r, Waiting)
		e.seat(m, r)
		e.saveRoom(r)
		return nil
	})
	return r.ID, err
}

// checkFree refuses to walk a member out of a game by the way, which would lose it.
func (m *member) checkFree() error {
	if m.room != nil && m.room.state == game.Playing && m.seat != game.Watcher {
		return refuse(CodeConflict, "you are in a running game; leave it first")
	}
	return nil
}

func (e *Engine) checkRoomCaps(m *member) error {
	hall := e.config.Hall
	if len(e.rooms) >= hall.MaxRooms {
		return refuse(CodeFull, "the server is full: it has %d rooms", hall.MaxRooms)
	}
	created := e.created[m.ID]
	if r := m.room; r != nil && r.Creator == m.ID && r.state == Waiting && m.seat != game.Watcher && len(r.seated()) == 1 {
		created-- // it closes as they leave
	}
	if created >= hall.MaxRoomsPerUser {
		return refuse(CodeFull, "your share of rooms is full: %d that you created are still in use", created)
	}
	return nil
}

// hashRoomPassword keeps a password that people may use elsewhere out of the
// store in clear. It is fast, as it guards one short-lived room.
func hashRoomPassword(roomID, password string) string {
	if password == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(roomID + ":" + password))
	return hex.EncodeToString(sum[:])
}

func (e *Engine) seat(m *member, r *room) {
	r.Seats, r.people = append(r.Seats, store.Seat{UserID: m.ID, Name: m.Name}), append(r.people, m)
	e.place(m, r, len(r.Seats))
}

// Door names a room to enter, by its id or its code.
type Door struct {
	RoomID, Code, Password string
}

// A code has no digits 0, 1 or 8, so people who type those mean letters.
var codeLookalikes = strings.NewReplacer("0", "O", "1", "I", "8", "B", " ", "", "-", "")

func (e *Engine) open(m *member, door Door) (*room, error) {
	r := e.rooms[door.RoomID]
	if door.RoomID == "" {
		r = e.codes[codeLookalikes.Replace(strings.ToUpper(door.Code))]
	}
	switch {
	case r == nil:
		return nil, errNoSuchRoom
	case r == m.room:
		return r, nil
	case time.Now().Before(r.kicked[m.ID]):
		return nil, refuse(CodeForbidden, "you were just kicked from that room")
	case r.Password != "" && subtle.ConstantTimeCompare([]byte(hashRoomPassword(r.ID, door.Password)), []byte(r.Password)) != 1:
		return nil, refuse("wrong_password", "that room needs its password")
	}
	return r, m.checkFree()
}

// Join takes the next seat of a waiting room, from wherever the user was.
func (s *Session) Join(door Door) (roomID string, err error) {
	err = s.update(func(e *Engine, m *member) error {
		r, err := e.open(m, door)
		switch {
		case err != nil:
			return err
		case r == m.room && m.seat != game.Watcher:
			roomID = r.ID
			return nil
		case len(r.Seats) >= r.SeatCount:
			return refuse(CodeFull, "the room is full; you can watch")
		case r.state != Waiting:
			return refuse(CodeConflict, "the game has begun; you can watch")
		}
		if roomID = r.ID; m.room != r {
			e.leave(m, "left")
		}
		e.seat(m, r)
		e.saveRoom(r)
		return nil
	})
	return roomID, err
}

// Watch enters a room without a seat.
func (s *Session) Watch(door Door) (roomID string, err error) {
	err = s.update(func(e *Engine, m *member) error {
		r, err := e.open(m, door)
		switch {
		case err != nil:
			return err
		case r == m.room && m.seat != game.Watcher:
			return refuse(CodeConflict, "you have a seat in that room; leave it first")
		case r != m.room && len(r.watchers) >= e.config.Hall.MaxWatchers:
			return refuse(CodeFull, "the room is full: it has %d watchers", len(r.watchers))
		}
		if roomID = r.ID; r != m.room {
			e.leave(m, "left")
			e.place(m, r, game.Watcher)
			e.showRoom(m, false)
			e.relist(r)
		}
		return nil
	})
	return roomID, err
}

// Leave goes back to the hall. In a running game, a bot takes the seat for good.
func (s *Session) Leave() error {
	return s.update(func(e *Engine, m *member) error {
		if m.room == nil {
			return errNoRoom
		}
		e.leave(m, "left")
		return nil
	})
}
