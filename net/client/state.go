package client

import (
	"strconv"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// maxLogLines is how much of a game's log a State keeps.
const maxLogLines = 1000

// State is what a user's messages add up to.
type State struct {
	Online bool
	User   User
	Games  []Game
	// Room is nil in the hall.
	Room *Room
	// You lists the seats that the user plays, their own first. A watcher has none.
	You []int
	Table
}

// Table is the room's game as the user sees it. View is nil until it has begun.
type Table struct {
	View     map[string]any
	Asks     []Ask
	Actions  []Action
	Channels []Channel
	Log      []string
	Result   map[string]any
	// Epoch is when, by this machine's clock, room:now() was 0.
	Epoch time.Time
}

// Public is room.public.
func (t *Table) Public() map[string]any {
	public, _ := t.View["public"].(map[string]any)
	return public
}

// Private is p.private, or nil for a seat that the user does not play.
func (t *Table) Private(seat int) map[string]any {
	seats, _ := t.View["private"].(map[string]any)
	private, _ := seats[strconv.Itoa(seat)].(map[string]any)
	return private
}

// Apply takes in the next message, and may keep and change its parts. After an
// error the view is wrong until Client.Reconnect has brought a new one.
func (s *State) Apply(m *Message) error {
	switch m.Type {
	case Disconnected:
		s.Online = false
	case "welcome":
		s.Online, s.Games = true, m.Games
		if m.User != nil {
			s.User = *m.User
		}
		if s.Room != nil && s.Room.ID != m.RoomID {
			s.enter(nil, nil)
		}
	case "games":
		s.Games = m.Games
	case "left":
		s.enter(nil, nil)
	case "room":
		s.enter(m.Room, m.You)
	case "step":
		return s.step(m)
	}
	return nil
}

func (s *State) enter(room *Room, you []int) {
	if room == nil || s.Room == nil || room.GameID != s.Room.GameID {
		s.Table = Table{}
	}
	if s.Room, s.You = room, you; room != nil && room.Result != nil {
		s.Result = room.Result
	}
}

func (t *Table) step(m *Message) error {
	if m.View != nil {
		*t = Table{View: m.View}
	}
	t.Epoch = m.Received.Add(-time.Duration(m.Now * float64(time.Second)))
	if m.Asks != nil {
		t.Asks = m.Asks
	}
	if m.Actions != nil {
		t.Actions = m.Actions
	}
	if m.Channels != nil {
		t.Channels = m.Channels
	}
	t.Log = append(t.Log, m.Log...)
	t.Log, t.Result = t.Log[max(0, len(t.Log)-maxLogLines):], m.Result
	if t.View == nil {
		return nil
	}
	return wire.ApplyPatch(t.View, m.Patch)
}
