package hall

import (
	"fmt"
	"maps"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// kickedFor is how long a kicked user stays out of a live room. A daily room's host may not be there to
// kick them again, so they stay out of that until its game begins.
const kickedFor = time.Minute

func (h *Hall) ready(u *user, r *room, ready bool) error {
	if seat := &r.Seats[r.seatOf(u)-1]; seat.Ready != ready {
		seat.Ready = ready
		h.save(r)
	}
	return nil
}

func (h *Hall) addBot(r *room, level int) error {
	if level < 0 || level > game.MaxLevel {
		return refuse(game.CodeInvalid, "level must be from 1 to %d", game.MaxLevel)
	}
	if len(r.Seats) >= r.SeatCount {
		return refuse(wire.CodeFull, "the room is full")
	}
	name := "Bot 1"
	for n := 2; distinct(name, r.Seats) != name; n++ {
		name = fmt.Sprint("Bot ", n)
	}
	r.Seats, r.people = append(r.Seats, Seat{Name: name, Level: level}), append(r.people, nil)
	h.saveOrStart(r)
	return nil
}

func (h *Hall) emptySeat(r *room, seat int) error {
	if u := r.people[seat-1]; u != nil {
		h.informAbsent(news("kicked", "The host removed you from "+r.label()+"."), r, u)
		h.kick(u, r)
		return nil
	}
	r.removeSeats(func(index int) bool { return index == seat-1 })
	h.save(r)
	return nil
}

func (h *Hall) kick(u *user, r *room) {
	if r.Kicked == nil {
		r.Kicked = map[string]int64{}
	}
	wait := kickedFor
	if r.daily() {
		wait = dailyPatience
	}
	maps.DeleteFunc(r.Kicked, func(_ string, until int64) bool { return until < h.now.UnixMilli() })
	r.Kicked[u.ID] = h.now.Add(wait).UnixMilli()
	if r.seatOf(u) == game.Watcher { // whose leaving stores no room
		h.store(r)
	}
	h.leave(u, r, "kicked")
}

func (h *Hall) handOver(r *room, seat int) error {
	if r.people[seat-1] == nil {
		return refuse(game.CodeInvalid, "the host must be a user")
	}
	r.Host = r.people[seat-1].ID
	h.save(r)
	return nil
}

// start begins the game. In a live room with no display, the other people must be there and ready.
func (h *Hall) start(r *room) error {
	for i, u := range r.people {
		switch {
		case u == nil || u.ID == r.Host || r.daily() || r.onDisplay():
		case !r.Seats[i].Ready:
			return refuse(wire.CodeConflict, "%s is not ready", r.Seats[i].Name)
		case !u.looksAt(r):
			return refuse(wire.CodeConflict, "%s is offline", r.Seats[i].Name)
		}
	}
	return h.beginGame(r)
}
