package hall

import (
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// A daily room at which nobody looks follows its game to sleep. It leaves the hall, which then has only its
// code, and counts it. The store has the rest, and gives it back as it would after a restart: see wake.go.

// longestSleepCheck is the most time between two checks of a game that stays awake.
const longestSleepCheck = 10 * time.Minute

// sleepers is what a hall keeps of its sleeping rooms.
type sleepers struct {
	count int
	// versions keeps their rules loaded, by hash.
	versions map[string]*version
	// seats is right for all users in the hall, and for those whom the last Woken has read.
	seats map[string]Share
	// strangers lists the users in seats who may not be in the hall.
	strangers []string
	// alarm is no later than the first of them must wake.
	alarm *timer
}

type version struct {
	rules *game.Rules
	rooms int
}

// Share counts a user's seats in sleeping rooms. Those that are Needed have a game to be played.
type Share struct{ Held, Needed int }

// SleepingRooms counts the rooms that are only in the store.
func (h *Hall) SleepingRooms() int { return h.sleepers.count }

func (s *sleepers) add(hash string, rules *game.Rules, rooms int) {
	if s.versions[hash] == nil {
		s.versions[hash] = &version{rules: rules}
	}
	s.count += rooms
	s.versions[hash].rooms += rooms
	if s.versions[hash].rooms == 0 {
		delete(s.versions, hash)
	}
}

// countSeats follows a room's falling asleep, or with -1 its waking.
func (s *sleepers) countSeats(r *room, change int) {
	for _, u := range r.seated() {
		share := s.seats[u.ID]
		share.Held += change
		if r.needsSeatOf(u) {
			share.Needed += change
		}
		s.seats[u.ID] = share
		if share.Held == 0 {
			delete(s.seats, u.ID)
		}
	}
}

// noteStranger follows the hall's forgetting a user. Their share stays for now, as a later event that
// was prepared by the same Woken may bring them back.
func (s *sleepers) noteStranger(userID string) {
	if s.seats[userID].Held > 0 {
		s.strangers = append(s.strangers, userID)
	}
}

func (s *sleepers) forgetStrangers(h *Hall) {
	for _, id := range s.strangers {
		if h.users[id] == nil {
			delete(s.seats, id)
		}
	}
	s.strangers = nil
}

func (r *room) maySleep() bool {
	return r.daily() && r.GameID != "" && r.rules != nil && r.rules.Bundle.Hash == r.Rules &&
		len(r.watchers)+len(r.untoldLeavers) == 0 && len(r.absent(r.seated())) == len(r.seated()) && !r.rematchAsked()
}

// resetSleepTimer runs after anything that may have changed a room, or woken its game.
func (r *room) resetSleepTimer(h *Hall) {
	h.stop(&r.sleepTimer)
	if h.config.SleepAfter > 0 && r.maySleep() {
		r.checkSleepAfter(h, h.config.SleepAfter)
	}
}

func (r *room) checkSleepAfter(h *Hall, wait time.Duration) {
	h.at(&r.sleepTimer, h.now.Add(wait), func() {
		if r.maySleep() { // or a watcher has come
			r.checkSleepAfter(h, max(wait, min(2*wait, longestSleepCheck)))
			h.notify(CheckSleep{r.GameID, r.sleepTimer})
		}
	})
}

// CheckSleep is the Order that asks whether a game sleeps. If so, answer it with an Asleep.
type CheckSleep struct {
	GameID string
	// timer is still the room's if nothing has happened to that since.
	timer *timer
}

func (CheckSleep) notice() {}
func (CheckSleep) order()  {}

// Asleep says that a game needs nobody until a time in Unix milliseconds, or with game.Never at all.
// Its room goes to sleep, so no event may follow it on what an earlier Woken has prepared.
type Asleep struct {
	CheckSleep
	Until int64
}

// SleepRoom is the Write that leaves a stored room to the store.
type SleepRoom struct {
	// Room is as the room list has it.
	Room *wire.Room
	// WakeAt is when it is due, as in Asleep.
	WakeAt int64
}

func (SleepRoom) write() {}

func (e Asleep) apply(h *Hall) error {
	r := h.plays[e.GameID]
	if r == nil || r.sleepTimer != e.timer || !r.maySleep() {
		return nil
	}
	wakeAt := e.Until
	if r.expiry != nil {
		wakeAt = min(wakeAt, r.expiry.At().UnixMilli())
	}
	if wakeAt <= h.now.UnixMilli() {
		return nil
	}
	h.store(r)
	h.write(SleepRoom{h.describe(r), wakeAt})
	h.notify(Unlist{RoomID: r.ID, Asleep: true})
	h.notify(CloseGame{GameID: r.GameID})

	h.stop(&r.expiry)
	h.stop(&r.sleepTimer)
	delete(h.rooms, r.ID)
	delete(h.plays, r.GameID)
	h.codes.Reserve(r.Code)
	s := &h.sleepers
	s.add(r.Rules, r.rules, +1)
	s.countSeats(r, +1)
	if s.alarm == nil || wakeAt < s.alarm.At().UnixMilli() {
		s.setAlarm(h, wakeAt)
	}
	for _, u := range r.seated() {
		u.seats = without(u.seats, r)
		if u.place == r {
			u.place = nil
		}
		u.forgetIfIdle(h)
	}
	s.forgetStrangers(h)
	return nil
}
