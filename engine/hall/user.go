package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// user is someone who is online, or of whom the hall keeps something.
type user struct {
	wire.Identity
	online bool
	// place is the room that their connection looks at, or will; nil for the hall.
	place *room
	// seats lists the rooms in which they hold one, in the order of their taking.
	seats  []*room
	ticket *ticket
	idle   *timer
}

func (h *Hall) user(identity wire.Identity) *user {
	u := h.users[identity.ID]
	if u == nil {
		u = &user{Identity: identity}
		h.users[u.ID] = u
	}
	return u
}

func (u *user) looksAt(r *room) bool { return u.online && u.place == r }

func (u *user) watches() bool { return u.place != nil && u.place.seatOf(u) == game.Watcher }

// Connected says that a user has a new connection, which replaces any other.
type Connected struct {
	User wire.User
	// Resumed is nil unless the connection has had its welcome from an earlier hall.
	Resumed *Memo
}

// Memo is what a connection has in the hall's memory alone.
type Memo struct {
	// RoomID is the room that it was last shown.
	RoomID string  `json:",omitempty"`
	Ticket *Ticket `json:",omitempty"`
}

func (c Connected) apply(h *Hall) error {
	u := h.user(c.User.Identity)
	wasOnline, where := u.online, u.whereabouts()
	u.online = true
	greeting := &wire.Message{Type: "welcome", User: &c.User, RoomID: where.RoomID, Queue: where.Queue}
	if c.Resumed != nil {
		greeting = &wire.Message{Type: "games"}
	}
	h.notify(Greet{UserID: u.ID, Message: greeting, InHall: u.place == nil})
	if memo := c.Resumed; memo != nil && memo.RoomID != "" && memo.RoomID != where.RoomID {
		h.notify(ToHall{u.ID, &wire.Message{Type: "left", RoomID: memo.RoomID, Reason: "closed"}})
	}
	if r := u.place; r != nil {
		if wasOnline || u.watches() {
			h.show(r, u)
		} else {
			h.publish(r)
		}
		h.rematchIfAgreed(r)
	} else if c.Resumed != nil && c.Resumed.Ticket != nil && u.ticket == nil {
		h.enqueue(u, *c.Resumed.Ticket)
	}
	h.settle(u)
	return nil
}

// Disconnected says that a user's connection has ended, and none has replaced it.
type Disconnected struct{ UserID string }

func (d Disconnected) apply(h *Hall) error {
	u := h.users[d.UserID]
	u.online = false
	h.unqueue(u)
	if u.place != nil && !u.watches() {
		h.publish(u.place)
	}
	h.settle(u)
	return nil
}

// Renamed gives a user's identity as it is now. A game that has begun keeps the old name.
type Renamed struct{ User wire.Identity }

func (e Renamed) apply(h *Hall) error {
	u := h.users[e.User.ID]
	if u == nil || u.Identity == e.User {
		return nil
	}
	u.Identity = e.User
	for _, r := range u.seats {
		if r.state == wire.Waiting {
			r.Seats[r.seatOf(u)-1].Name = u.Name
			h.save(r)
		}
	}
	return nil
}

// move changes a user's place, and tells nobody.
func (h *Hall) move(u *user, r *room) {
	if from := u.place; from != nil {
		from.watchers = without(from.watchers, u)
	}
	place := SetPlace{UserID: u.ID}
	if u.place = r; r != nil {
		place.RoomID = r.ID
		h.unqueue(u)
		if u.watches() {
			r.watchers = append(r.watchers, u)
		}
	}
	h.write(place)
	h.settle(u)
}

// settle follows any change to a user. It starts afresh the time after which they
// are cleared from where they wait or watch, and forgets them if nothing is left.
func (h *Hall) settle(u *user) {
	h.stop(&u.idle)
	waits := slices.ContainsFunc(u.seats, (*room).clearsIdlers)
	switch {
	case !u.online && (waits || u.watches()):
		h.after(&u.idle, h.config.OfflineAfter, func() { h.clearIdler(u) })
	case waits:
		h.after(&u.idle, h.config.IdleAfter, func() { h.clearIdler(u) })
	case !u.online && u.place == nil && len(u.seats) == 0:
		delete(h.users, u.ID)
	}
}

func (r *room) clearsIdlers() bool { return r.state == wire.Waiting }

func (h *Hall) clearIdler(u *user) {
	if !u.online && u.watches() {
		h.leave(u, u.place, "idle")
	}
	for _, r := range slices.Clone(u.seats) {
		if r.clearsIdlers() {
			h.leave(u, r, "idle")
		}
	}
}

// Where finds a user.
func (h *Hall) Where(userID string) wire.Whereabouts {
	if u := h.users[userID]; u != nil {
		return u.whereabouts()
	}
	return wire.Whereabouts{}
}

func (u *user) whereabouts() wire.Whereabouts {
	where := wire.Whereabouts{Online: u.online}
	if r := u.place; r != nil {
		where.RoomID, where.Seat = r.ID, r.seatOf(u)
	}
	if u.ticket != nil {
		where.Queue = u.ticket.Game
	}
	return where
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
