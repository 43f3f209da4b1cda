package hall

import (
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall/codes"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// alarmRetry is when the alarm goes off again if the store could not be read.
const alarmRetry = time.Minute

// Wanted is what the store must give a hall, in a Woken, before some events.
type Wanted struct {
	// These name rooms, which are woken if they sleep.
	RoomIDs, GameIDs, Codes []string
	// These list users: for their Share; for that and the room that is their place; and for all their rooms.
	SharesOf, PlacesOf, RoomsOf []string
	// DueBy, unless 0, asks for some of the rooms that must wake by that time in Unix milliseconds.
	DueBy int64
}

// Want adds what an event needs of the sleeping rooms, and says whether it needs anything. An event that
// can reach a sleeping room, or bring a user into the hall, must have a case here.
func (w *Wanted) Want(h *Hall, now time.Time, event Event) bool {
	if h.sleepers.count == 0 {
		return false
	}
	before := w.size()
	switch e := event.(type) {
	case Connected:
		w.PlacesOf = append(w.PlacesOf, e.User.ID)
	case Request:
		w.request(h, e)
	case Book:
		w.SharesOf = append(w.SharesOf, e.UserIDs...)
		if e.SeatOnConnect { // which may move those who are offline
			w.PlacesOf = append(w.PlacesOf, e.UserIDs...)
		}
	case Revival:
		w.game(h, e.Room.GameID)
		w.shares(e.Users)
	case Kick:
		w.PlacesOf = append(w.PlacesOf, e.UserID)
		w.room(h, e.RoomID)
	case CloseRoom:
		w.room(h, e.RoomID)
	case Withdraw:
		w.room(h, e.RoomID)
	case Visit:
		w.room(h, e.RoomID)
	case WentBack:
		w.game(h, e.GameID)
	case Revived:
		w.game(h, e.GameID)
	case Gone:
		w.RoomsOf = append(w.RoomsOf, e.UserID)
	case Banned:
		w.RoomsOf = append(w.RoomsOf, e.UserID)
	case Deleted:
		w.RoomsOf, w.RoomIDs = append(w.RoomsOf, e.UserID), append(w.RoomIDs, e.RoomIDs...)
	case trimSeats:
		w.RoomsOf = append(w.RoomsOf, e.userID)
	case vacationOver:
		w.RoomsOf = append(w.RoomsOf, e.userID)
	case VacationChanged:
		if old := h.vacations[e.UserID]; old == nil && e.Until > now.UnixMilli() || old != nil && old.Vacation != e.Vacation {
			w.RoomsOf = append(w.RoomsOf, e.UserID)
		}
	case wakeDue:
		w.DueBy = now.UnixMilli()
		return true
	}
	return w.size() > before
}

func (w *Wanted) size() int {
	return len(w.RoomIDs) + len(w.GameIDs) + len(w.Codes) + len(w.SharesOf) + len(w.PlacesOf) + len(w.RoomsOf)
}

func (w *Wanted) request(h *Hall, request Request) {
	switch body := request.Body.(type) {
	case wire.JoinRequest:
		w.door(h, body.Door)
	case wire.WatchRequest:
		w.door(h, body.Door)
	case wire.LeaveRequest:
		w.room(h, body.RoomID)
	case wire.DeclineRequest:
		w.room(h, body.RoomID)
	case wire.ChallengeRequest:
		w.shares(request.Users)
	}
}

func (w *Wanted) door(h *Hall, door wire.Door) {
	w.room(h, door.RoomID)
	if code := codes.Read(door.Code); door.RoomID == "" && h.codes.IsReserved(code) {
		w.Codes = append(w.Codes, code)
	}
}

func (w *Wanted) room(h *Hall, id string) {
	if id != "" && h.rooms[id] == nil {
		w.RoomIDs = append(w.RoomIDs, id)
	}
}

func (w *Wanted) game(h *Hall, id string) {
	if h.plays[id] == nil {
		w.GameIDs = append(w.GameIDs, id)
	}
}

func (w *Wanted) shares(users []wire.Identity) {
	for _, identity := range users {
		w.SharesOf = append(w.SharesOf, identity.ID)
	}
}

// Woken gives a hall what it has Wanted. The store must have had all its writes when that was read.
type Woken struct{ Saved }

// WakeRoom is the Write that undoes a SleepRoom.
type WakeRoom struct{ Room SavedRoom }

func (WakeRoom) write() {}

func (e Woken) apply(h *Hall) error {
	s := &h.sleepers
	s.forgetStrangers(h)
	s.learn(h, e.Saved)
	rooms := Recovered{Saved: e.Saved, Rules: map[string]*game.Rules{}, slept: true}
	for _, stored := range e.Rooms {
		rooms.Rules[stored.RulesHash()] = s.versions[stored.Rules].rules
		s.add(stored.Rules, nil, -1)
		h.write(WakeRoom{stored.SavedRoom})
	}
	rooms.addRooms(h)
	for _, stored := range e.Rooms {
		s.countSeats(h.rooms[stored.ID], -1)
	}
	for _, identity := range e.Users {
		u := h.users[identity.ID]
		slices.SortStableFunc(u.seats, func(a, b *room) int { return strings.Compare(a.ID, b.ID) })
		u.forgetIfIdle(h)
	}
	rooms.publish(h)
	if s.count == 0 {
		h.stop(&s.alarm)
	}
	return nil
}

// learn takes in what a reading of the store says of the rooms that slept then.
func (s *sleepers) learn(h *Hall, saved Saved) {
	for id, share := range saved.Shares {
		s.seats[id], s.strangers = share, append(s.strangers, id)
	}
	if saved.NextWake != 0 {
		s.setAlarm(h, saved.NextWake)
	}
}

func (s *sleepers) setAlarm(h *Hall, at int64) {
	h.stop(&s.alarm)
	if at != game.Never {
		h.at(&s.alarm, time.UnixMilli(at), func() {
			s.setAlarm(h, h.now.Add(alarmRetry).UnixMilli())
			h.out.Next = append(h.out.Next, wakeDue{})
		})
	}
}

// wakeDue only wants the rooms that are due.
type wakeDue struct{}

func (wakeDue) apply(*Hall) error { return nil }

// Visit wakes a room, and keeps it awake for now, so that its game can be called.
type Visit struct{ RoomID string }

func (e Visit) apply(h *Hall) error {
	if r := h.rooms[e.RoomID]; r != nil {
		r.resetSleepTimer(h)
	}
	return nil
}

// Preview makes a hall of some stored rooms, to be asked about them while they go on sleeping. It also
// returns them as the room list would have them, oldest first.
func Preview(now time.Time, rooms Recovered) (h *Hall, listed []*wire.Room) {
	h = New(Config{Settings: DefaultSettings()})
	h.now = now
	rooms.addRooms(h)
	for _, taken := range rooms.Vacations {
		_ = VacationChanged{taken}.apply(h) // which refuses nothing
	}
	for _, stored := range rooms.Rooms {
		listed = append(listed, h.describe(h.rooms[stored.ID]))
	}
	return h, listed
}
