package online

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/moonhall/moonhall/wire"
)

// List is the list of the rooms that are awake, as far as it is stored. One goroutine changes it, and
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
	// asleep makes a hole of it too. Its room stays, for news that is yet to be sent.
	asleep atomic.Bool
}

// listed gives nil for a hole.
func (e *entry) listed() *wire.Room {
	if e.asleep.Load() {
		return nil
	}
	return e.room.Load()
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
	if entries[index].asleep.Swap(false) {
		l.holes--
	}
	l.note(room, entries[index])
}

func (l *List) remove(id string, asleep bool) {
	entries := l.entries()
	index, _ := search(entries, id)
	if asleep {
		entries[index].asleep.Store(true)
	} else {
		l.note(entries[index].room.Swap(nil), entries[index])
	}
	l.holes++
	if l.holes > len(entries)/2 {
		entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.listed() == nil })
		l.byAge.Store(&entries)
		l.holes = 0
	}
}

func public(room *wire.Room) bool { return room != nil && !unlisted(room) && !room.Over() }

func unlisted(room *wire.Room) bool { return room.Code != "" || room.KeptUntil != 0 }

// Filter picks public rooms that wait or play, or with All any rooms.
type Filter struct {
	wire.RoomQuery
	All bool
}

// NewFilter tidies a query, whose Limit it sets.
func NewFilter(query wire.RoomQuery, all bool) Filter {
	query.Search, query.Limit = strings.ToLower(strings.TrimSpace(query.Search)), wire.PageSize(query.Limit)
	return Filter{query, all}
}

// Picks leaves After to the caller.
func (f Filter) Picks(room *wire.Room) bool {
	return (f.All || public(room)) && (f.Game == "" || room.Game == f.Game) && (f.State == "" || room.State == f.State) &&
		(f.Search == "" || mentions(room, f.Search))
}

// Find returns the newest rooms that a filter picks: one more than its limit, if there are so many.
func (l *List) Find(filter Filter) (found []*wire.Room) {
	entries := l.entries()
	if filter.After != "" {
		end, _ := search(entries, filter.After)
		entries = entries[:end]
	}
	for i := len(entries) - 1; i >= 0 && len(found) <= filter.Limit; i-- {
		if room := entries[i].listed(); room != nil && filter.Picks(room) {
			found = append(found, room)
		}
	}
	return found
}

// Page makes one of the newest rooms that were found. Of a room that is there twice, the first counts.
func (f Filter) Page(found []*wire.Room) wire.RoomPage {
	slices.SortStableFunc(found, func(a, b *wire.Room) int { return strings.Compare(b.ID, a.ID) })
	found = slices.CompactFunc(found, func(a, b *wire.Room) bool { return a.ID == b.ID })
	page := wire.RoomPage{Rooms: []wire.Room{}}
	if len(found) > f.Limit {
		found, page.Next = found[:f.Limit], found[f.Limit-1].ID
	}
	for _, room := range found {
		page.Rooms = append(page.Rooms, room.Listed())
	}
	return page
}

func mentions(room *wire.Room, search string) bool {
	has := func(name string) bool { return strings.Contains(strings.ToLower(name), search) }
	return search == room.ID || search == room.GameID || has(room.Code) || has(room.Name) || has(room.Game) || has(room.Title) ||
		slices.ContainsFunc(room.Seats, func(seat wire.Seat) bool { return search == seat.UserID || has(seat.Name) })
}
