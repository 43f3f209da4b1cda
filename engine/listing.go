package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
	// newsPause gathers changes, so that a busy hall costs a follower a few
	// messages a second.
	newsPause = 250 * time.Millisecond
)

// listing is the room list.
type listing struct {
	byAge []*room
	// followers maps those who get the list's news to the game they want, or "".
	followers map[*member]string
	news      map[*room]struct{}
	timer     *time.Timer
}

func (l *listing) search(id string) (int, bool) {
	return slices.BinarySearchFunc(l.byAge, id, func(r *room, id string) int { return strings.Compare(r.ID, id) })
}

func (l *listing) add(r *room) {
	index, _ := l.search(r.ID)
	l.byAge = slices.Insert(l.byAge, index, r)
}

func (l *listing) remove(r *room) {
	if index, found := l.search(r.ID); found {
		l.byAge = slices.Delete(l.byAge, index, index+1)
	}
}

func (r *room) listed() bool { return r.Code == "" && (r.state == Waiting || r.state == game.Playing) }

// RoomQuery asks for a page of the room list. Its zero value is the first page.
type RoomQuery struct {
	Game  string
	State game.State
	// After is the Next of the page before.
	After string
	Limit int
}

// RoomPage is some rooms, newest first.
type RoomPage struct {
	Rooms []RoomSummary `json:"rooms"`
	// Next is "" on the last page.
	Next string `json:"next,omitempty"`
}

// PageSize is how many rows a request for so many gets.
func PageSize(wanted int) int { return min(cmp.Or(max(wanted, 0), defaultPageSize), maxPageSize) }

func (l *listing) page(query RoomQuery, all bool) RoomPage {
	page, end := RoomPage{Rooms: []RoomSummary{}}, len(l.byAge)
	if query.After != "" {
		end, _ = l.search(query.After)
	}
	for _, r := range slices.Backward(l.byAge[:end]) {
		if !all && !r.listed() || query.Game != "" && r.Game != query.Game || query.State != "" && r.state != query.State {
			continue
		}
		if len(page.Rooms) == PageSize(query.Limit) {
			page.Next = page.Rooms[len(page.Rooms)-1].ID
			break
		}
		page.Rooms = append(page.Rooms, r.summary())
	}
	return page
}

// Rooms lists the public rooms that wait or play.
func (e *Engine) Rooms(query RoomQuery) (RoomPage, error) { return e.listRooms(query, false) }

// AllRooms lists every room, for an operator.
func (e *Engine) AllRooms(query RoomQuery) (RoomPage, error) { return e.listRooms(query, true) }

func (e *Engine) listRooms(query RoomQuery, all bool) (page RoomPage, err error) {
	if err = e.Healthy(); err == nil {
		err = e.update(func() error { page = e.listing.page(query, all); return nil })
	}
	return page, err
}

// Rooms is Engine.Rooms. With live, the user then gets news of the query's game
// whenever they are in the hall, until they ask again without it.
func (s *Session) Rooms(query RoomQuery, live bool) (page RoomPage, err error) {
	err = s.update(func(e *Engine, m *member) error {
		l := &e.listing
		if delete(l.followers, m); live {
			l.follow(m, query.Game)
		}
		page = l.page(query, false)
		return nil
	})
	return page, err
}

func (l *listing) follow(m *member, gameID string) {
	if l.followers == nil {
		l.followers = map[*member]string{}
	}
	l.followers[m] = gameID
}

// relist notes that a room's line in the list has changed.
func (e *Engine) relist(r *room) {
	l := &e.listing
	if len(l.followers) == 0 || r.Code != "" {
		return
	}
	if l.news == nil {
		l.news = map[*room]struct{}{}
		e.after(&l.timer, newsPause, e.sendNews)
	}
	l.news[r] = struct{}{}
}

func (e *Engine) sendNews() {
	l := &e.listing
	byGame := map[string][]*member{}
	for m, wanted := range l.followers {
		if m.room == nil {
			byGame[wanted] = append(byGame[wanted], m)
		}
	}
	for wanted, followers := range byGame {
		news := RoomsMessage{Type: "rooms", Changed: []RoomSummary{}, Removed: []string{}}
		for r := range l.news {
			switch {
			case wanted != "" && r.Game != wanted:
			case r.listed():
				news.Changed = append(news.Changed, r.summary())
			default:
				news.Removed = append(news.Removed, r.ID)
			}
		}
		if len(news.Changed)+len(news.Removed) > 0 {
			e.tell(news, followers...)
		}
	}
	l.news = nil
}
