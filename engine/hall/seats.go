package hall

import (
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// seat gives a user the next seat of a room. It does not change their place.
func (h *Hall) seat(u *user, r *room) {
	r.Seats = append(r.Seats, Seat{UserID: u.ID, Name: distinct(u.Name, r.Seats), Ready: r.Display})
	r.people = append(r.people, u)
	h.hold(u, r)
}

// hold is the user's half of taking a seat. The first person in a room is its host.
func (h *Hall) hold(u *user, r *room) {
	if len(r.seated()) == 1 {
		r.Host = u.ID
	}
	u.seats = append(u.seats, r)
	u.trimSeats(h)
}

// trimSeats takes one that is not needed from a user who has too many. If that may be in a sleeping room,
// it is left to an event that wakes theirs.
func (u *user) trimSeats(h *Hall) {
	asleep := h.sleepers.seats[u.ID]
	switch oldest := slices.IndexFunc(u.seats, func(r *room) bool { return !r.needsSeatOf(u) }); {
	case len(u.seats)+asleep.Held <= h.config.MaxSeatsPerUser:
	case asleep.Held > asleep.Needed:
		h.out.Next = append(h.out.Next, trimSeats{u.ID})
	case oldest >= 0:
		h.leave(u, u.seats[oldest], "expired")
	}
}

type trimSeats struct{ userID string }

func (e trimSeats) apply(h *Hall) error {
	if u := h.users[e.userID]; u != nil && h.sleepers.seats[u.ID].Held == 0 { // or the store could not be read
		u.trimSeats(h)
	}
	return nil
}

// distinct numbers a name that looks like that of one of the seats.
func distinct(name string, seats []Seat) string {
	taken := map[string]bool{}
	for _, seat := range seats {
		taken[names.Key(seat.Name)] = true
	}
	numbered := name
	for n := 2; taken[names.Key(numbered)]; n++ {
		numbered = fmt.Sprintf("%s (%d)", name, n)
	}
	return numbered
}

// needsSeatOf says whether a user's seat has a game to be played, now or later. A user with too many seats
// loses the oldest one that has none.
func (r *room) needsSeatOf(u *user) bool { return !r.over() || r.Seats[r.seatOf(u)-1].Ready }

// checkSeatCap counts each place in a queue as a seat. It does not count the seat or place that the user
// gives up by moving on.
func (h *Hall) checkSeatCap(u *user, movesOn bool) error {
	held := h.sleepers.seats[u.ID].Needed
	for _, r := range u.seats {
		if r.needsSeatOf(u) && (!movesOn || r != u.roomToGiveUp()) {
			held++
		}
	}
	for _, t := range u.tickets {
		if !movesOn || t.daily() {
			held++
		}
	}
	if held >= h.config.MaxSeatsPerUser {
		return refuse(wire.CodeFull, "your share of seats is full: you have %d, with your places in queues", held)
	}
	return nil
}

// roomToGiveUp returns the room whose seat a user loses by taking a new one, or nil.
func (u *user) roomToGiveUp() *room {
	r := u.place
	if r == nil || u.watches() || r.state == wire.Playing || r.daily() && r.needsSeatOf(u) || r.Kept.Key != "" {
		return nil
	}
	return r
}

// moveOn takes a user to the hall, on their way to a new seat.
func (h *Hall) moveOn(u *user) {
	if r := u.roomToGiveUp(); r != nil {
		h.leave(u, r, "left")
	}
	h.away(u)
}

// away takes a user to the hall, and leaves them their seat.
func (h *Hall) away(u *user) {
	switch r := u.place; {
	case u.watches():
		h.leave(u, r, "left")
	case r != nil:
		h.notify(ToHall{u.address, wire.Left{RoomID: r.ID, Reason: "away"}})
		h.move(u, nil)
		h.lookChanged(u, r)
	}
}

// stepOut is away for a user who may not have seen the game while their connection was there.
func (u *user) stepOut(h *Hall, unseenMillis int64) error {
	if unseenMillis < 0 {
		return refuse(game.CodeInvalid, "unseen_ms cannot be negative")
	}
	r := u.place
	h.away(u)
	if r != nil && r.GameID != "" && r.seatOf(u) != game.Watcher && unseenMillis > 0 {
		r.Seats[r.seatOf(u)-1].AwaySince = max(1, h.now.UnixMilli()-unseenMillis)
		h.store(r)
	}
	return nil
}

// lookChanged follows a seated user's beginning or ceasing to look at a room.
func (h *Hall) lookChanged(u *user, r *room) {
	if r.GameID != "" && !u.looksAt(r) {
		r.Seats[r.seatOf(u)-1].AwaySince = h.now.UnixMilli()
	}
	h.publish(r)
	if r.GameID != "" && r.daily() { // in a live game, it is not worth a write
		h.store(r)
	}
	if r.keepsSeats() {
		h.startIfFull(r)
	} else {
		h.rematchIfAgreed(r)
	}
}

// TurnsUnknown says that a game is of runtime 1, and has not been awake under this
// hall, so that the store may never have had its turns.
func (h *Hall) TurnsUnknown(gameID string) bool {
	r := h.plays[gameID]
	return r != nil && r.needsEnding && r.controllers == nil
}

// GamesOf lists a user's queues, and their seats in rooms that are awake. It knows nothing of whose turn it is.
func (h *Hall) GamesOf(userID string) wire.MyGames {
	mine := wire.MyGames{Games: []wire.MyGame{}, Queues: []wire.Queue{}}
	u := h.users[userID]
	if u == nil {
		return mine
	}
	for _, r := range slices.Concat(u.seats, u.shownInvitations()) {
		seat := r.seatNamed(u)
		away := r.Seats[seat-1].AwaySince
		held := wire.MyGame{
			RoomID: r.ID, Game: r.Game, Title: r.title(), Name: r.Name, State: r.state, GameID: r.GameID, Code: r.Code,
			Seat: seat, Seats: r.describeSeats(h), SeatCount: r.SeatCount, TurnSeconds: r.TurnSeconds, Rated: r.rated,
			Unseen: r.over() && away != 0 && away < r.endedAt, Result: r.shownResult(),
			RematchOffered: r.rematchAsked() && !r.needsSeatOf(u), Group: r.Group, Invited: r.Seats[seat-1].Kept,
		}
		if held.Invited {
			held.Options = r.Options
			held.Challenger = 1 + slices.IndexFunc(r.Seats, func(seat Seat) bool { return seat.UserID == r.Creator })
		}
		if r.expiry != nil {
			held.ExpiresAt = r.expiry.At().UnixMilli()
		}
		mine.Games = append(mine.Games, held)
	}
	for _, t := range u.tickets {
		mine.Queues = append(mine.Queues, t.Queue)
	}
	return mine
}
