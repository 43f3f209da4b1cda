package hall

import (
	"time"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// vacation is one that goes on. The store has the others, and says who may take one.
type vacation struct {
	scheduler.Vacation
	end *timer
}

// VacationChanged gives a user's latest vacation as it is stored. It may be given any number of times.
type VacationChanged struct{ scheduler.Vacation }

func (e VacationChanged) apply(h *Hall) error {
	old, u := h.vacations[e.UserID], h.users[e.UserID]
	if old != nil && old.Vacation == e.Vacation {
		return nil
	} else if old != nil {
		h.stop(&old.end)
		delete(h.vacations, e.UserID)
	}
	if until := time.UnixMilli(e.Until); until.After(h.now) {
		begun := &vacation{Vacation: e.Vacation}
		h.vacations[e.UserID] = begun
		h.at(&begun.end, until, func() { h.out.Next = append(h.out.Next, vacationOver{e.UserID}) })
	}
	if u == nil {
		return nil
	}
	for _, r := range u.seats {
		if r.daily() && r.state == wire.Playing {
			h.notify(NoteVacation{r.GameID, e.Vacation})
		}
	}
	showVacation(h, e.UserID)
	return nil
}

// vacationOver follows the timer of a user's vacation.
type vacationOver struct{ userID string }

func (e vacationOver) apply(h *Hall) error {
	if v := h.vacations[e.userID]; v != nil && v.end == nil { // or another has begun since
		delete(h.vacations, e.userID)
		showVacation(h, e.userID)
	}
	return nil
}

// showVacation tells a user's daily tables, and each of their players once, that one has begun or ended.
func showVacation(h *Hall, userID string) {
	u := h.users[userID]
	if u == nil || u.vacation == h.vacations[userID] {
		return
	}
	u.vacation = h.vacations[userID]
	h.tellGamesChanged(u)
	told := map[*user]bool{u: true}
	for _, r := range u.seats {
		if !r.daily() {
			continue
		}
		h.publish(r)
		for _, other := range r.absent(r.seated()) {
			if !told[other] {
				told[other] = true
				h.tellGamesChanged(other)
			}
		}
	}
}

// noteVacations tells a game that has new people of theirs.
func (r *room) noteVacations(h *Hall) {
	for _, u := range r.people {
		if r.vacationUntil(u) != 0 {
			h.notify(NoteVacation{r.GameID, u.vacation.Vacation})
		}
	}
}

// vacationUntil is 0 unless someone's vacation holds in the room. u may be nil.
func (r *room) vacationUntil(u *user) int64 {
	if u == nil || u.vacation == nil || !r.daily() {
		return 0
	}
	return u.vacation.Until
}

// NoteVacation is the Order that tells a daily game of a player's vacation.
type NoteVacation struct {
	GameID   string
	Vacation scheduler.Vacation
}

func (NoteVacation) notice() {}
func (NoteVacation) order()  {}
