package hall_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// wake gives the hall what an event wants, as the keeper and the store do.
func (w *world) wake(event hall.Event) {
	var wanted hall.Wanted
	if !wanted.Want(w.hall, w.now, event) {
		return
	}
	saved := w.read(func(room hall.SavedRoom) bool {
		slept, sleeps := w.asleep[room.ID]
		return sleeps && (slices.Contains(wanted.RoomIDs, room.ID) || slices.Contains(wanted.GameIDs, room.GameID) ||
			slices.Contains(wanted.Codes, room.Code) || slept.WakeAt <= wanted.DueBy ||
			slices.ContainsFunc(wanted.PlacesOf, func(id string) bool { return w.places[id] == room.ID }) ||
			slices.ContainsFunc(wanted.RoomsOf, func(id string) bool { return seatIn(room, id) != 0 }))
	})
	w.addUsers(&saved, slices.Concat(wanted.SharesOf, wanted.PlacesOf))
	if wanted.DueBy != 0 {
		saved.NextWake = w.nextWake(wanted.DueBy)
	}
	w.applyOnce(hall.Woken{Saved: saved})
	if len(saved.Rooms) > 0 {
		w.seen[fmt.Sprintf("%T woke a room", event)]++
	}
}

// read gives some stored rooms with their places.
func (w *world) read(picks func(hall.SavedRoom) bool) (saved hall.Saved) {
	for _, id := range sorted(w.rooms) {
		if !picks(w.rooms[id]) {
			continue
		}
		stored := hall.StoredRoom{SavedRoom: throughJSON(w.rooms[id])}
		if g := w.games[stored.GameID]; g != nil {
			stored.State, stored.Rated, stored.Runtime, stored.EndedAt = g.state, g.Rated, g.Header.Runtime, g.endedAt
		}
		saved.Rooms = append(saved.Rooms, stored)
		for _, userID := range sorted(w.places) {
			if w.places[userID] == id {
				saved.Places = append(saved.Places, hall.SetPlace{UserID: userID, RoomID: id})
			}
		}
	}
	return saved
}

// addUsers adds those whom a reading names, and the shares of those and of others.
func (w *world) addUsers(saved *hall.Saved, others []string) {
	saved.Shares = map[string]hall.Share{}
	for _, id := range saved.UserIDs() {
		saved.Users = append(saved.Users, w.users[id])
	}
	for _, id := range append(saved.UserIDs(), others...) {
		var share hall.Share
		for roomID, slept := range w.asleep {
			if seatIn(w.rooms[roomID], id) != 0 {
				share.Held++
				if !slept.Room.Over() {
					share.Needed++
				}
				saved.Shares[id] = share
			}
		}
	}
}

func (w *world) nextWake(after int64) int64 {
	next := game.Never
	for _, slept := range w.asleep {
		if slept.WakeAt > after {
			next = min(next, slept.WakeAt)
		}
	}
	return next
}

func (w *world) storeSleep(write hall.Write) {
	switch write := write.(type) {
	case hall.SleepRoom:
		w.asleep[write.Room.ID] = write
	case hall.WakeRoom:
		delete(w.asleep, write.Room.ID)
	case hall.SaveRoom:
		w.mustBeAwake(write.Room.ID)
	case hall.DeleteRoom:
		w.mustBeAwake(write.RoomID)
	}
}

func (w *world) mustBeAwake(roomID string) {
	if _, sleeps := w.asleep[roomID]; sleeps {
		w.fail("%s was changed in its sleep", roomID)
	}
}

// sleepCheck is one that its game has yet to answer.
type sleepCheck struct {
	hall.CheckSleep
	// calls is how often the game had been called by then.
	calls int
}

// answerSleepChecks does so late, and so also for games that have been woken since they were asked.
func (w *world) answerSleepChecks(random *rand.Rand) {
	checks := w.sleepChecks
	w.sleepChecks = nil
	for _, check := range checks {
		until := oneOf(random, game.Never, w.now.Add(2*time.Hour).UnixMilli(), w.now.Add(9*24*time.Hour).UnixMilli())
		before, called := len(w.asleep), w.called[check.GameID] != check.calls
		w.apply(hall.Asleep{CheckSleep: check.CheckSleep, Until: until})
		slept := w.asleep[w.games[check.GameID].RoomID]
		if len(w.asleep) > before && (called || slept.WakeAt > until) {
			w.fail("%s sleeps until %d, though it is due at %d or has been called", check.GameID, slept.WakeAt, until)
		}
	}
}

// mine is the hall's GamesOf and Where, with the sleeping rooms.
func (w *world) mine(userID string) (wire.MyGames, wire.Whereabouts) {
	mine, where := w.hall.GamesOf(userID), w.hall.Where(userID)
	saved := w.read(func(room hall.SavedRoom) bool { return w.asleep[room.ID].Room != nil && seatIn(room, userID) != 0 })
	if len(saved.Rooms) == 0 {
		return mine, where
	}
	w.addUsers(&saved, nil)
	preview, _ := hall.Preview(w.now, hall.Recovered{Saved: saved})
	mine.Games = append(mine.Games, preview.GamesOf(userID).Games...)
	where.Seats += len(saved.Rooms)
	if asleep := preview.Where(userID); asleep.RoomID != "" && !where.Online && where.RoomID == "" {
		where.RoomID, where.Seat = asleep.RoomID, asleep.Seat
	}
	return mine, where
}

func (w *world) checkAsleep() {
	codes := map[string]bool{}
	for id, room := range w.rooms {
		slept, sleeps := w.asleep[id]
		if room.GameID != "" && sleeps == w.running[room.GameID] || room.Code != "" && codes[room.Code] {
			w.fail("%+v sleeps: %v; its game is open: %v", room, sleeps, w.running[room.GameID])
		}
		codes[room.Code] = true
		if sleeps && (room.TurnSeconds == 0 || slept.WakeAt <= w.now.UnixMilli() || slices.Contains(slices.Collect(maps.Values(w.looking)), id)) {
			w.fail("%+v sleeps until %d, at %d; people look at %v", room, slept.WakeAt, w.now.UnixMilli(), w.looking)
		}
	}
	if w.hall.SleepingRooms() != len(w.asleep) {
		w.fail("the hall counts %d of %v", w.hall.SleepingRooms(), sorted(w.asleep))
	}
	var all hall.Saved
	w.addUsers(&all, sorted(w.users))
	for id, share := range w.hall.Shares() {
		if share != all.Shares[id] {
			w.fail("the hall gives %s %+v of the sleeping seats, and the store %+v", id, share, all.Shares[id])
		}
	}
}
