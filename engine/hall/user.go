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
	// place is the room that their connection looks at, or will; nil for the hall, and while that room sleeps.
	place *room
	// address is that connection's, and others holds the rest of a bot account's: see connections.go.
	address string
	others  []connection
	// seats lists the rooms that are awake in which they hold one, in the order of their taking.
	seats   []*room
	tickets []*ticket
	// invitations lists the rooms that keep a seat for them.
	invitations []*room
	// blocked lists whom they have blocked, sorted. It is sure to be complete only while they have a ticket.
	blocked []string
	idle    *timer
	// vacation is nil unless they are on one.
	vacation *vacation
}

func (h *Hall) user(identity wire.Identity) *user {
	u := h.users[identity.ID]
	if u == nil {
		u = &user{Identity: identity, vacation: h.vacations[identity.ID]}
		h.users[u.ID] = u
	}
	return u
}

func (u *user) looksAt(r *room) bool { return u.online && u.hasPlace(r) }

func (u *user) watches() bool { return u.place != nil && u.place.seatOf(u) == game.Watcher }

func (u *user) displays() bool { return u.place != nil && u.place.isDisplay(u) }

func (u *user) isIn(r *room) bool { return u.hasPlace(r) || r.seatOf(u) != game.Watcher }

// Connected says that a user has a new connection, which replaces any other of a person's.
type Connected struct {
	User wire.User
	// Address tells the connections of a bot account apart. It is "" for a person's.
	Address string
	// Resumed says that the connection has had its welcome from an earlier hall, and
	// RoomID is the room that it was last shown.
	Resumed bool
	RoomID  string
}

func (c Connected) apply(h *Hall) error {
	if u := h.users[c.User.ID]; u != nil && u.Bot != c.User.Bot {
		_ = Renamed{c.User.Identity}.apply(h) // which refuses nothing
	}
	u := h.user(c.User.Identity)
	wasOnline := u.online && c.Address == ""
	if c.Address != "" {
		u.addConnection(h, c)
	} else {
		if !c.Resumed {
			u.seatOnConnect(h)
		}
		u.address, u.online = u.ID, true
	}
	where := u.whereabouts()
	welcome := wire.Welcome{Protocol: wire.Protocol, User: c.User, Queue: where.Queue}
	if where.RoomID != "" {
		welcome.RoomID = &where.RoomID
	}
	var greeting wire.Message = welcome
	if c.Resumed {
		greeting = wire.GamesChanged{}
	}
	h.notify(Greet{UserID: u.address, Message: greeting, RoomID: where.RoomID})
	if c.RoomID != "" && c.RoomID != where.RoomID {
		h.notify(ToHall{u.address, wire.Left{RoomID: c.RoomID, Reason: "closed"}})
	}
	switch r, live := u.place, u.liveTicket(); {
	case r != nil && !wasOnline && r.isDisplay(u):
		h.publish(r)
	case r != nil && (wasOnline || u.watches()):
		h.show(r, u)
	case r != nil:
		h.lookChanged(u, r)
	case live != nil && !wasOnline:
		h.enterPool(live)
	}
	h.resetIdleTimer(u)
	return nil
}

// Disconnected says that a user's connection has ended, and none has replaced it.
type Disconnected struct{ UserID, Address string }

func (d Disconnected) apply(h *Hall) error {
	u := h.users[d.UserID]
	if len(u.others) > 0 {
		u.dropConnection(h, d.Address)
		return nil
	}
	u.online = false
	if live := u.liveTicket(); live != nil {
		h.leavePool(live)
	}
	if u.place != nil && !u.watches() {
		h.lookChanged(u, u.place)
	} else if u.displays() {
		h.publish(u.place)
	}
	h.resetIdleTimer(u)
	return nil
}

// Renamed gives a user's identity as it is now. A game that has begun keeps the old name.
type Renamed struct{ User wire.Identity }

func (e Renamed) apply(h *Hall) error {
	u := h.users[e.User.ID]
	if u == nil || u.Identity == e.User {
		return nil
	}
	marked := u.Bot != e.User.Bot
	u.Identity = e.User
	if marked {
		u.markChanged(h)
	}
	for _, r := range slices.Concat(u.seats, u.invitations) {
		if r.state == wire.Waiting {
			r.rename(u)
			h.save(r)
		}
	}
	return nil
}

func (r *room) rename(u *user) {
	seat := r.seatNamed(u)
	r.Seats[seat-1].Name = distinct(u.Name, slices.Concat(r.Seats[:seat-1], r.Seats[seat:]))
}

// move changes a user's place, and tells nobody.
func (h *Hall) move(u *user, r *room) {
	defer u.turnTo(u.turnTo(u.addressAt(r)))
	if from := u.place; from != nil {
		from.watchers = without(from.watchers, u)
		defer from.resetSleepTimer(h)
	}
	place := SetPlace{UserID: u.ID}
	u.place = r
	if r != nil {
		place.RoomID = r.ID
		u.interruptWait(h)
		if u.watches() {
			r.watchers = append(r.watchers, u)
		}
	}
	if u.watches() {
		place.Since = h.config.NewID()
	}
	h.write(place)
	h.resetIdleTimer(u)
}

// resetIdleTimer runs after any change to a user. It restarts the time after which an idle user is removed
// from where they wait or watch. A user of whom nothing is left to keep is forgotten.
func (h *Hall) resetIdleTimer(u *user) {
	h.stop(&u.idle)
	waits := slices.ContainsFunc(u.seats, (*room).clearsIdlers)
	switch {
	case !u.online && (waits || u.watches() || u.liveTicket() != nil):
		h.after(&u.idle, h.config.OfflineAfter, func() { h.clearIdler(u) })
	case waits:
		h.after(&u.idle, h.config.IdleAfter, func() { h.clearIdler(u) })
	default:
		u.forgetIfIdle(h)
	}
}

func (u *user) forgetIfIdle(h *Hall) {
	if !u.online && u.place == nil && len(u.seats)+len(u.tickets)+len(u.invitations) == 0 {
		delete(h.users, u.ID)
		h.sleepers.noteStranger(u.ID)
	}
}

func (r *room) clearsIdlers() bool { return r.state == wire.Waiting && !r.daily() && !r.keepsSeats() }

func (h *Hall) clearIdler(u *user) {
	if !u.online && u.watches() && !u.place.awaitsDisplay(u) {
		h.leave(u, u.place, "idle")
	}
	if live := u.liveTicket(); live != nil && !u.online {
		h.endWait(live, "You were offline for too long, so you no longer wait for a game of ")
	}
	for _, r := range slices.Clone(u.seats) {
		if r.clearsIdlers() {
			h.informAbsent(news("idle", "You were away for too long, and lost your seat in "+r.label()+"."), r, u)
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
	where := wire.Whereabouts{Online: u.online, Seats: len(u.seats)}
	if r := u.place; r != nil {
		where.RoomID, where.Seat = r.ID, r.seatOf(u)
	}
	if live := u.liveTicket(); live != nil && u.online {
		where.Queue = live.Game
	}
	return where
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
