package client

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// maxLogLines is how much of a game's log a State keeps.
const maxLogLines = 1000

// maxChatLines is how much chat it keeps.
const maxChatLines = 100

// State is what a user's messages add up to.
type State struct {
	Online bool
	// Protocol is the server's. This package speaks wire.Protocol.
	Protocol int
	User     User
	Games    []Game
	// Room is nil in the hall.
	Room *Room
	// You lists the seats that the user plays, their own first. A watcher has none.
	You []int
	// Device is nil unless several people share the connection in this game.
	Device *wire.Device
	Table
	// Queue is the game for which the user waits in a live queue, as of the last welcome.
	Queue string
	// Lines is the recent chat of the room or the hall, oldest first.
	Lines []Message
	// Notices holds those that come again until they are dismissed.
	Notices []Message

	unseenMS int64 // from a room message, until the view that follows it
}

// Table is the room's game as the user sees it. View is nil until it has begun.
type Table struct {
	View map[string]any
	// Asks wait for the user. Revisable are those that have an answer, and take another in its place.
	Asks, Revisable []Ask
	// Answered lists the seats that have answered the asks that the layout names.
	Answered []int
	Actions  []Action
	Channels []Channel
	Log      []string
	Result   map[string]any
	// Undo says that the latest answer can be taken back.
	Undo bool
	// UndoUntil is the game time from which it no longer can, or 0.
	UndoUntil float64
	// Released says that the user may leave, and still get the result that the rules give them.
	Released bool
	// TimedOut says that the user's time has run out since they last answered.
	TimedOut bool
	// Now is the game time of the last step.
	Now float64
	// Epoch is when, by this machine's clock, room:now() was 0.
	Epoch time.Time
	// SeenUntil is the game time at which the user last looked, if they have come back.
	SeenUntil *float64
}

// CanUndo is Undo, unless the time for that has passed.
func (t *Table) CanUndo(now time.Time) bool {
	return t.Undo && (t.UndoUntil == 0 || now.Sub(t.Epoch).Seconds() < t.UndoUntil)
}

// Verdict reads the result: each seat's outcome, and the score sheet.
func (t *Table) Verdict() wire.Verdict { return wire.VerdictOf(t.Result) }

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
		s.Online, s.Protocol, s.Games, s.Queue, s.Notices = true, m.Protocol, m.Games, m.Queue, nil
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
		s.Queue, s.unseenMS = "", cmp.Or(m.UnseenMS, s.unseenMS)
	case "device":
		s.Device = &wire.Device{Seats: m.Seats, You: m.You, Waiting: m.Waiting, PassTo: m.PassTo, Secret: m.Secret, Held: m.Held}
	case "chat":
		s.hear(*m)
	case "chat_removed":
		s.Lines = slices.DeleteFunc(s.Lines, func(line Message) bool { return slices.Contains(m.LineIDs, line.LineID) })
	case "recent_chat":
		s.hear(m.Lines...)
	case "notice":
		if m.NoticeID != "" && !slices.ContainsFunc(s.Notices, func(n Message) bool { return n.NoticeID == m.NoticeID }) {
			s.Notices = append(s.Notices, *m)
		}
	case "dismissed":
		s.Notices = slices.DeleteFunc(s.Notices, func(n Message) bool { return n.NoticeID == m.NoticeID })
	case "relation":
		if m.Relation == wire.RelationBlocked {
			s.Lines = slices.DeleteFunc(s.Lines, func(line Message) bool { return line.UserID == m.UserID })
		}
	case "step":
		err := s.step(m)
		if m.View != nil && s.unseenMS > 0 {
			s.SeenUntil, s.unseenMS = new(m.Now-float64(s.unseenMS)/1000), 0
		}
		return err
	}
	return nil
}

func (s *State) hear(lines ...Message) {
	all := slices.Concat(s.Lines, lines)
	slices.SortStableFunc(all, func(a, b Message) int { return cmp.Compare(a.LineID, b.LineID) })
	all = slices.CompactFunc(all, func(a, b Message) bool { return a.LineID == b.LineID })
	s.Lines = all[max(0, len(all)-maxChatLines):]
}

func (s *State) enter(room *Room, you []int) {
	if room == nil || s.Room == nil || room.ID != s.Room.ID {
		s.Lines, s.unseenMS = nil, 0
	}
	if room == nil || s.Room == nil || room.GameID != s.Room.GameID {
		s.Table, s.Device = Table{}, nil
	}
	s.Room, s.You = room, you
	if room != nil && room.Result != nil && s.Result == nil { // a step's can be translated
		s.Result = room.Result
	}
}

func (t *Table) step(m *Message) error {
	if m.View != nil {
		*t = Table{View: m.View}
	}
	t.Now, t.TimedOut = m.Now, m.TimedOut
	t.Epoch = m.Received.Add(time.Duration(m.HeldMS)*time.Millisecond - time.Duration(m.Now*float64(time.Second)))
	if m.Asks != nil {
		t.Asks, t.Revisable = make([]Ask, 0, len(m.Asks)), nil
	}
	for _, ask := range m.Asks {
		if ask.Answered {
			t.Revisable = append(t.Revisable, ask)
		} else {
			t.Asks = append(t.Asks, ask)
		}
	}
	if m.Answered != nil {
		t.Answered = m.Answered
	}
	if m.Actions != nil {
		t.Actions = m.Actions
	}
	if m.Channels != nil {
		t.Channels = m.Channels
	}
	t.Undo, t.UndoUntil, t.Log = m.Undo, m.UndoUntil, append(t.Log, m.Log...)
	t.Released = t.Released || m.Released
	t.Log, t.Result = t.Log[max(0, len(t.Log)-maxLogLines):], m.Result
	if t.View == nil {
		return nil
	}
	return wire.ApplyPatch(t.View, m.Patch)
}
