package hall_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/wire"
)

// booked is a booking as the store has it.
type booked struct {
	hall.Booking
	roomID  string
	settled *hall.SettleBooking
	// checked says that it has been checked since it was settled.
	checked bool
}

// others picks some users, and those of them who can play.
func (w *world) others(random *rand.Rand, count int) (ids []string, known []wire.Identity) {
	ids = sorted(w.users)
	random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	for _, id := range ids[:count] {
		if random.IntN(12) > 0 { // or they are banned
			known = append(known, w.users[id])
		}
	}
	return ids[:count], known
}

func (w *world) book(random *rand.Rand) {
	queue := oneOf(random, queues...)
	ids, known := w.others(random, queue.Players)
	b := hall.Booking{
		Key: fmt.Sprint("key", len(w.bookings)), Group: oneOf(random, "", "cup"), Game: queue.Game, UserIDs: ids, TurnSeconds: queue.TurnSeconds,
		Wait: oneOf(random, 0, 2*time.Minute, 2*time.Hour), PlayWithout: random.IntN(3) > 0, Summon: random.IntN(2) == 0, Unrated: random.IntN(4) == 0,
	}
	w.bookings[b.Key] = &booked{Booking: b}
	for _, id := range ids {
		w.pastLimit[id]++
	}
	outcome := w.apply(hall.Book{Booking: b, Users: known})
	switch made := w.bookings[b.Key]; {
	case outcome.Err != nil:
		delete(w.bookings, b.Key)
	case made.roomID != outcome.RoomID || b.Wait == 0 && made.settled == nil:
		w.fail("%+v has the room %s", made, outcome.RoomID)
	}
}

// invitationOf is a room that keeps a seat for a user, or "".
func (w *world) invitationOf(random *rand.Rand, userID string) string {
	return oneOf(random, slices.DeleteFunc(sorted(w.rooms), func(id string) bool { return !w.calls[[2]string{userID, id}] })...)
}

func (w *world) storeKept(write hall.Write) {
	switch write := write.(type) {
	case hall.SaveBooking:
		w.bookings[write.Key].roomID = write.RoomID
	case hall.SettleBooking:
		if w.bookings[write.Key].settled != nil {
			w.fail("%s was settled twice", write.Key)
		}
		w.bookings[write.Key].settled = &write
	case hall.Invite:
		w.calls[[2]string{write.UserID, write.RoomID}] = true
	case hall.Uninvite:
		delete(w.calls, [2]string{write.UserID, write.RoomID})
	}
}

// checkKept holds the bookings and the calls against the rooms and the games.
func (w *world) checkKept() {
	calls := 0
	for id, room := range w.rooms {
		if (room.Kept.Until != 0) != (w.listed[id].KeptUntil != 0) || room.Kept.Until != 0 && room.GameID != "" {
			w.fail("%+v is listed as %+v", room, w.listed[id])
		}
		came := 0
		for i, seat := range room.Seats {
			if seat.Called != w.calls[[2]string{seat.UserID, id}] || seat.Kept != w.listed[id].Seats[i].Invited || (seat.Kept || seat.Called) && room.Kept.Until == 0 {
				w.fail("%+v has the calls %v", room, w.calls)
			}
			if seat.Called {
				calls++
			}
			if !seat.Kept && (room.TurnSeconds != 0 || w.looking[seat.UserID] == id) {
				came++
			}
		}
		if room.Kept.Until != 0 && came == len(room.Seats) {
			w.fail("all have come to %+v, and it has not begun", room)
		}
	}
	if calls != len(w.calls) {
		w.fail("some of the calls %v have outlasted their seats", w.calls)
	}
	for key, b := range w.bookings {
		if !b.checked {
			w.checkBooking(key, b)
		}
	}
}

func (w *world) checkBooking(key string, b *booked) {
	if waits := w.rooms[b.roomID].Kept.Key == key; waits != (b.settled == nil) {
		w.fail("%+v has the room %+v", b, w.rooms[b.roomID])
	}
	b.checked = b.settled != nil
	if b.settled == nil || b.settled.GameID == "" {
		return
	}
	present := slices.DeleteFunc(slices.Clone(b.UserIDs), func(id string) bool { return slices.Contains(b.settled.Absent, id) })
	g := w.games[b.settled.GameID]
	if !slices.Equal(g.Users, present) || g.RoomID != b.roomID || g.Rated == b.Unrated || !b.PlayWithout && len(b.settled.Absent) > 0 {
		w.fail("%+v, settled as %+v, began with %v", b, b.settled, g.Users)
	}
}

// bookingEnds tells how the bookings have ended.
func (w *world) bookingEnds() (ends []string) {
	for _, b := range w.bookings {
		ends = append(ends, fmt.Sprintf("played %v, whole %v", b.settled.GameID != "", len(b.settled.Absent) == 0))
	}
	return ends
}
