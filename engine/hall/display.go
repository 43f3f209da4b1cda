package hall

import (
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// A room may have a display: a screen that all its players can see, such as a television.
// Its user made the room, watches it, and may do all that the host may.

// display returns the display's user while their place is the room, online or not, or else nil.
func (r *room) display() *user {
	if !r.Display {
		return nil
	}
	index := slices.IndexFunc(r.watchers, r.isDisplay)
	if index < 0 {
		return nil
	}
	return r.watchers[index]
}

func (r *room) isDisplay(u *user) bool { return r.Display && r.Creator == u.ID }

// onDisplay says that the display is connected. The players are then in one place, and need not wait
// for each other's word to begin.
func (r *room) onDisplay() bool {
	display := r.display()
	return display != nil && display.online
}

// awaitsDisplay says that a user who is offline stays as its display, however long that lasts.
func (r *room) awaitsDisplay(u *user) bool { return r.isDisplay(u) && len(r.seated()) > 0 }

// rematchCalled says that the host has asked for one, or in their absence anyone.
func (r *room) rematchCalled() bool {
	seated := r.seated()
	hostLooks := slices.ContainsFunc(seated, func(u *user) bool { return u.ID == r.Host && u.looksAt(r) })
	return slices.ContainsFunc(seated, func(u *user) bool { return r.needsSeatOf(u) && (u.ID == r.Host || !hostLooks) })
}

// rematchFromDisplay asks for the host, or with nobody left waits for new players.
func (r *room) rematchFromDisplay(h *Hall) error {
	host := slices.IndexFunc(r.people, func(u *user) bool { return u != nil && u.ID == r.Host })
	switch {
	case host >= 0:
		return h.askRematch(r.people[host], r)
	case !r.over():
		return errNotOver
	}
	r.reopen(h)
	h.save(r)
	return nil
}

// reopen makes a room whose game is over wait for players again. Those who have not left keep their
// seats, and those who are next get theirs.
func (r *room) reopen(h *Hall) {
	h.dropGame(r)
	r.removeSeats(func(index int) bool { return r.Seats[index].Left })
	for i, seat := range r.Seats {
		r.Seats[i] = Seat{UserID: seat.UserID, Name: seat.Name, Level: seat.Level, Chosen: seat.Chosen, Ready: seat.UserID != ""}
	}
	for _, u := range r.seated() {
		r.rename(u)
	}
	if rules := h.games[r.Game]; rules != nil {
		h.adoptRules(r, rules)
	}
	h.setState(r, wire.Waiting)
	r.seatNext(h)
}

// closeOrReopen follows a game that is done with. A display goes on showing its code.
func (r *room) closeOrReopen(h *Hall, reason string) {
	if r.display() == nil {
		h.closeRoom(r, reason)
		return
	}
	r.reopen(h)
	h.save(r)
}

// takesGuest says whether a room with a display has a seat for one more person: now or in its next game,
// and also in place of a bot.
func (r *room) takesGuest() bool {
	return r.display() != nil && len(r.seated())+len(r.next()) < r.SeatCount
}

// isBusy says that a newcomer must wait, as the players have a game or its result before them.
func (r *room) isBusy() bool { return r.state == wire.Playing || r.over() && len(r.seated()) > 0 }

// putNext lets a user watch until there is a seat.
func (r *room) putNext(h *Hall, u *user, door wire.Door) error {
	if err := h.checkSeatCap(u, false); err != nil {
		return err
	}
	if err := h.watch(u, door); err != nil {
		return err
	}
	r.dropNext(u)
	r.Next = append(r.Next, u.ID)
	h.save(r)
	return nil
}

// next returns the users of Next, in the order of their coming.
func (r *room) next() (users []*user) {
	for _, id := range r.Next {
		if index := slices.IndexFunc(r.watchers, func(u *user) bool { return u.ID == id }); index >= 0 {
			users = append(users, r.watchers[index])
		}
	}
	return users
}

func (r *room) describeNext() (people []wire.Newcomer) {
	for _, u := range r.next() {
		people = append(people, wire.Newcomer{UserID: u.ID, Name: u.Name})
	}
	return people
}

// dropNext says whether the user was next. It copies the list, which a write may still hold.
func (r *room) dropNext(u *user) bool {
	before := len(r.Next)
	r.Next = without(slices.Clone(r.Next), u.ID)
	return len(r.Next) < before
}

func (r *room) seatNext(h *Hall) {
	for _, u := range r.next() {
		if len(r.seated()) < r.SeatCount && h.checkSeatCap(u, false) == nil {
			r.freeSeat(h)
			h.seat(u, r)
			h.move(u, r)
		}
	}
	r.Next = nil
}

// freeSeat does what takesGuest allows.
func (r *room) freeSeat(h *Hall) {
	if r.over() {
		r.reopen(h)
	}
	if len(r.Seats) >= r.SeatCount {
		bot := slices.Index(r.people, nil)
		r.removeSeats(func(index int) bool { return index == bot })
	}
}
