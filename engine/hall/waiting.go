package hall

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// kickedFor is how long a kicked user stays out of that room.
const kickedFor = time.Minute

func (h *Hall) ready(u *user, r *room, ready bool) {
	if seat := &r.Seats[r.seatOf(u)-1]; seat.Ready != ready {
		seat.Ready = ready
		h.save(r)
	}
}

func (h *Hall) addBot(r *room) error {
	if len(r.Seats) >= r.SeatCount {
		return refuse(wire.CodeFull, "the room is full")
	}
	name := "Bot 1"
	for n := 2; slices.ContainsFunc(r.Seats, func(seat Seat) bool { return seat.Name == name }); n++ {
		name = fmt.Sprint("Bot ", n)
	}
	r.Seats, r.people = append(r.Seats, Seat{Name: name}), append(r.people, nil)
	h.save(r)
	return nil
}

func (h *Hall) emptySeat(r *room, seat int) {
	if u := r.people[seat-1]; u != nil {
		h.kick(u, r)
		return
	}
	r.removeSeats(func(index int) bool { return index == seat-1 })
	h.save(r)
}

func (h *Hall) kick(u *user, r *room) {
	if r.kicked == nil {
		r.kicked = map[string]time.Time{}
	}
	maps.DeleteFunc(r.kicked, func(_ string, until time.Time) bool { return until.Before(h.now) })
	r.kicked[u.ID] = h.now.Add(kickedFor)
	h.leave(u, r, "kicked")
}

func (h *Hall) handOver(r *room, seat int) error {
	if r.people[seat-1] == nil {
		return refuse(game.CodeInvalid, "a bot cannot be the host")
	}
	r.Host = r.people[seat-1].ID
	h.save(r)
	return nil
}

// start begins the game, once the other people are ready.
func (h *Hall) start(r *room) error {
	for i, u := range r.people {
		if u != nil && u.ID != r.Host && !r.Seats[i].Ready {
			return refuse(wire.CodeConflict, "%s is not ready", r.Seats[i].Name)
		}
	}
	return h.beginGame(r)
}
