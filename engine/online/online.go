// Package online is the online manager: each user's connections, what they look
// at, and the room list. It carries the hall's notices to them.
package online

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/wire"
)

// Manager's methods belong to the goroutine that keeps the hall, but for Count,
// TellHall and those of Rooms, which take no lock that it needs.
type Manager struct {
	Rooms *List

	// games returns the encoded list of games.
	games func() json.RawMessage
	// newest is by address. It is as of the hall's last event, and greeted as of the last delivery.
	newest  map[string]*Connection
	ofBots  map[string][]*Connection // by user
	greeted sync.Map                 // of *Connection
	count   atomic.Int64
}

// New makes a manager with no connections.
func New(games func() json.RawMessage) *Manager {
	return &Manager{Rooms: &List{}, games: games, newest: map[string]*Connection{}, ofBots: map[string][]*Connection{}}
}

// Count is how many users are online.
func (m *Manager) Count() int { return int(m.count.Load()) }

// Of lists a user's connections, oldest first. A person has one at most.
func (m *Manager) Of(userID string) []*Connection {
	if c := m.newest[userID]; c != nil {
		return []*Connection{c}
	}
	return slices.Clone(m.ofBots[userID])
}

// Has says that a connection has been neither replaced nor removed.
func (m *Manager) Has(c *Connection) bool { return m.newest[c.address()] == c }

// All lists the connections.
func (m *Manager) All() []*Connection { return slices.Collect(maps.Values(m.newest)) }

// Add gives c to its user, and returns the connection that it replaces, or nil.
func (m *Manager) Add(c *Connection) *Connection {
	if m.newest[c.UserID] == nil && m.ofBots[c.UserID] == nil {
		m.count.Add(1)
	}
	if c.Address != "" {
		m.ofBots[c.UserID] = append(m.ofBots[c.UserID], c)
	}
	older := m.newest[c.address()]
	m.newest[c.address()] = c
	return older
}

// Remove says whether it had c.
func (m *Manager) Remove(c *Connection) bool {
	if !m.Has(c) {
		return false
	}
	delete(m.newest, c.address())
	if rest := slices.DeleteFunc(m.ofBots[c.UserID], func(other *Connection) bool { return other == c }); len(rest) > 0 {
		m.ofBots[c.UserID] = rest
	} else {
		delete(m.ofBots, c.UserID)
		m.count.Add(-1)
	}
	return true
}

// Release ends all that is sent to a connection that was replaced or removed.
func (m *Manager) Release(c *Connection) {
	m.greeted.Delete(c)
	m.Rooms.Follow(c, nil)
	c.setOpen(false, "")
	c.look(Place{}, nil)
}

// Shutdown closes every connection.
func (m *Manager) Shutdown() {
	m.Rooms.stop()
	for _, c := range m.newest {
		c.Line.Close(Shutdown)
	}
}

// Route binds a notice to the connections that its users have now, and returns its
// delivery, to be run once the hall's writes are stored.
func (m *Manager) Route(notice hall.Notice) func() {
	switch n := notice.(type) {
	case hall.Tell:
		to := make([]*Connection, len(n.Users))
		for i, id := range n.Users {
			to[i] = m.newest[id]
		}
		return func() {
			encoded := wire.Encode(n.Message)
			for _, c := range to {
				c.Line.Send(encoded)
			}
		}
	case hall.TellAll:
		return func() { m.tellAll(wire.Encode(n.Message)) }
	case hall.Greet:
		c := m.newest[n.UserID]
		return func() { m.greet(c, n) }
	case hall.Show:
		return m.routeShow(n)
	case hall.ToHall:
		c := m.newest[n.UserID]
		return func() { c.look(Place{}, wire.Encode(n.Message)) }
	case hall.List:
		return func() { m.Rooms.set(n.Room) }
	case hall.Unlist:
		return func() { m.Rooms.remove(n.RoomID, n.Asleep) }
	}
	panic("a notice that is not for connections")
}

func (m *Manager) greet(c *Connection, greeting hall.Greet) {
	c.Line.Send(extend(wire.Encode(greeting.Message), "games", m.games()))
	c.setOpen(true, greeting.RoomID)
	m.greeted.Store(c, nil)
}

func (m *Manager) routeShow(show hall.Show) func() {
	to := make([]*Connection, len(show.To))
	for i, viewer := range show.To {
		to[i] = m.newest[viewer.UserID]
	}
	return func() {
		shared := wire.Encode(wire.RoomShown{Room: show.Room})
		forWatchers := sync.OnceValue(func() []byte { return extend(shared, "you", []byte("[]")) })
		for i, viewer := range show.To {
			place := Place{RoomID: show.Room.ID, GameID: show.Room.GameID, Revivals: show.Revivals, Mask: show.Mask}
			if len(viewer.You) == 0 {
				to[i].look(place, forWatchers())
				continue
			}
			place.Seat = viewer.You[0]
			message := extend(shared, "you", encode(viewer.You))
			if viewer.UnseenMillis > 0 {
				message = extend(message, "unseen_ms", encode(viewer.UnseenMillis))
			}
			to[i].look(place, message)
		}
	}
}

// TellGames sends everyone the games as they are now.
func (m *Manager) TellGames() { m.tellAll(GamesMessage(m.games())) }

// GamesMessage is what tells a client of an encoded list of games.
func GamesMessage(games json.RawMessage) []byte {
	return extend(wire.Encode(wire.GamesChanged{}), "games", games)
}

func (m *Manager) tellAll(encoded []byte) {
	for c := range m.greeted.Range {
		c.(*Connection).Line.Send(encoded)
	}
}

// TellHall sends a message to all who look at the hall, but for a sorted list of users, on the caller's goroutine.
func (m *Manager) TellHall(message wire.Message, except []string) {
	encoded := wire.Encode(message)
	for key := range m.greeted.Range {
		c := key.(*Connection)
		if _, excepted := slices.BinarySearch(except, c.UserID); !excepted {
			c.sendIn("", encoded)
		}
	}
}

func encode(member any) []byte {
	encoded, _ := json.Marshal(member) // plain data
	return encoded
}

// extend adds a member to an encoded object, so that what many messages share is
// encoded once.
func extend(object []byte, key string, value []byte) []byte {
	return slices.Concat(object[:len(object)-1], []byte(`,"`+key+`":`), value, []byte("}"))
}
