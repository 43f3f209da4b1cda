package online

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/moonhall/moonhall/wire"
)

// List is the room list, as far as it is stored. One goroutine changes it, and
// readers scan it with no lock: an entry's room is replaced whole, a closed room
// leaves a hole, and the slice is only ever appended to or copied.
type List struct {
	byAge atomic.Pointer[[]*entry]
	holes int
	news
}

type entry struct {
	id   string
	room atomic.Pointer[wire.Room] // nil once it has closed
}

func (l *List) entries() []*entry {
	if entries := l.byAge.Load(); entries != nil {
		return *entries
	}
	return nil
}

func search(entries []*entry, id string) (int, bool) {
	return slices.BinarySearchFunc(entries, id, func(e *entry, id string) int { return strings.Compare(e.id, id) })
}

func (l *List) set(room *wire.Room) {
	entries := l.entries()
	index, found := search(entries, room.ID)
	if !found {
		if index < len(entries) { // an earlier hall's clock was ahead
			entries = slices.Clip(entries)
		}
		entries = slices.Insert(entries, index, &entry{id: room.ID})
		l.byAge.Store(&entries)
	}
	entries[index].room.Store(room)
	l.note(room, entries[index])
}

func (l *List) remove(id string) {
	entries := l.entries()
	index, _ := search(entries, id)
	l.note(entries[index].room.Swap(nil), entries[index])
	l.holes++
	if l.holes > len(entries)/2 {
		entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.room.Load() == nil })
		l.byAge.Store(&entries)
		l.holes = 0
	}
}

func public(room *wire.Room) bool { return room != nil && !unlisted(room) && !room.Over() }

func unlisted(room *wire.Room) bool { return room.Code != "" || room.KeptUntil != 0 }

// Page lists the public rooms that wait or play, or with all every room.
func (l *List) Page(query wire.RoomQuery, all bool) wire.RoomPage {
	page, entries := wire.RoomPage{Rooms: []wire.Room{}}, l.entries()
	query.Search = strings.ToLower(strings.TrimSpace(query.Search))
	if query.After != "" {
		end, _ := search(entries, query.After)
		entries = entries[:end]
	}
	for _, e := range slices.Backward(entries) {
		room := e.room.Load()
		if room == nil || !all && !public(room) || !matches(room, query) {
			continue
		}
		if len(page.Rooms) == wire.PageSize(query.Limit) {
			page.Next = page.Rooms[len(page.Rooms)-1].ID
			break
		}
		page.Rooms = append(page.Rooms, room.Listed())
	}
	return page
}

func matches(room *wire.Room, query wire.RoomQuery) bool {
	return (query.Game == "" || room.Game == query.Game) && (query.State == "" || room.State == query.State) &&
		(query.Search == "" || mentions(room, query.Search))
}

func mentions(room *wire.Room, search string) bool {
	has := func(name string) bool { return strings.Contains(strings.ToLower(name), search) }
	return search == room.ID || search == room.GameID || has(room.Code) || has(room.Name) || has(room.Game) || has(room.Title) ||
		slices.ContainsFunc(room.Seats, func(seat wire.Seat) bool { return search == seat.UserID || has(seat.Name) })
}
