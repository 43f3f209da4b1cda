package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// A person has one connection, whose address is their id. A bot account may have many, each with an address
// and a place of its own. The hall deals with one at a time: the user has that one's address and place, and
// the rest wait in others. No two look at the same room.

// connection is one of a bot account's others.
type connection struct {
	address string
	place   *room
}

var (
	errBotInQueue       = refuse(wire.CodeForbidden, "a bot account cannot wait in a queue; send a challenge instead")
	errWatchedElsewhere = refuse(wire.CodeConflict, "another of your connections watches that room")
)

func (u *user) otherAt(r *room) int {
	return slices.IndexFunc(u.others, func(c connection) bool { return r != nil && c.place == r })
}

// hasPlace says that a connection of theirs looks at a room, or will.
func (u *user) hasPlace(r *room) bool { return u.place == r || u.otherAt(r) >= 0 }

// addressAt is that of the connection whose place a room is.
func (u *user) addressAt(r *room) string {
	if i := u.otherAt(r); i >= 0 {
		return u.others[i].address
	}
	return u.address
}

// turnTo makes a connection the one that the hall deals with, and returns the one that was.
func (u *user) turnTo(address string) (before string) {
	before = u.address
	if i := slices.IndexFunc(u.others, func(c connection) bool { return c.address == address }); i >= 0 {
		u.address, u.place, u.others[i] = address, u.others[i].place, connection{u.address, u.place}
	}
	return before
}

// newsAddresses are those of the connections in the hall, or if none is there of all.
func (u *user) newsAddresses(list []string) []string {
	inHall := u.place == nil || slices.ContainsFunc(u.others, func(c connection) bool { return c.place == nil })
	if u.place == nil || !inHall {
		list = append(list, u.address)
	}
	for _, c := range u.others {
		if c.place == nil || !inHall {
			list = append(list, c.address)
		}
	}
	return list
}

// tell sends news to those of the users who are online.
func (h *Hall) tell(message wire.Message, users ...*user) {
	tell := Tell{Message: message}
	for _, u := range users {
		if u.online {
			tell.Users = u.newsAddresses(tell.Users)
		}
	}
	if len(tell.Users) > 0 {
		h.notify(tell)
	}
}

// tell sends a message about a room to those of the users who look at it.
func (r *room) tell(h *Hall, message wire.Message, users []*user) {
	tell := Tell{Message: message}
	for _, u := range users {
		if u.looksAt(r) {
			tell.Users = append(tell.Users, u.addressAt(r))
		}
	}
	if len(tell.Users) > 0 {
		h.notify(tell)
	}
}

// recall takes to the hall any other connection that looks at a room.
func (u *user) recall(h *Hall, r *room) {
	if u.otherAt(r) >= 0 {
		defer u.turnTo(u.turnTo(u.addressAt(r)))
		h.away(u)
	}
}

// addConnection is for a bot account. Its first takes over the place of its last, and any other begins in
// the hall. One that an earlier hall has welcomed goes back to its seat.
func (u *user) addConnection(h *Hall, c Connected) {
	wanted := h.rooms[c.RoomID]
	if wanted != nil && wanted.seatOf(u) == game.Watcher {
		wanted = nil
	}
	if u.online {
		if wanted != nil && u.hasPlace(wanted) {
			u.turnTo(u.addressAt(wanted))
			h.away(u)
		}
		u.others, u.place = append(u.others, connection{u.address, u.place}), nil
	} else if c.Resumed && u.watches() {
		h.leave(u, u.place, "left")
		h.users[u.ID] = u // it may have been forgotten
	}
	u.address, u.online = c.Address, true
	if c.Resumed && u.place != wanted {
		h.move(u, wanted)
	}
}

// dropConnection ends one of several.
func (u *user) dropConnection(h *Hall, address string) {
	u.turnTo(address)
	r, next := u.place, u.others[0]
	if r != nil {
		h.move(u, nil)
	}
	u.address, u.place, u.others = next.address, next.place, slices.Delete(u.others, 0, 1)
	switch {
	case r == nil:
	case r.seatOf(u) == game.Watcher:
		h.leave(u, r, "left")
	default:
		h.lookChanged(u, r)
	}
}

// markChanged follows a change of Bot, either way. The user has no connection at the time.
func (u *user) markChanged(h *Hall) {
	for _, r := range slices.Concat(u.seats, u.invitations) {
		r.rated = r.rated && (r.over() || !u.Bot)
		h.publish(r)
	}
	for _, t := range slices.Clone(u.tickets) {
		h.unqueue(t)
	}
}

func (r *room) hasBotAccount() bool {
	return slices.ContainsFunc(r.people, func(u *user) bool { return u != nil && u.Bot })
}
