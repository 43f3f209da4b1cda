package hall

import (
	"cmp"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Recovered is a new hall's first event. The games sleep until a player comes back
// or a timer is due.
type Recovered struct {
	Saved
	// Rules holds, by hash, those of the rooms' rules that still load.
	Rules map[string]*game.Rules
}

// RulesHash names the rules that a stored room needs.
func (r *StoredRoom) RulesHash() string { return cmp.Or(r.GameRules, r.Rules) }

func (e Recovered) apply(h *Hall) error {
	for _, identity := range e.Users {
		h.user(identity)
	}
	for _, stored := range e.Rooms {
		h.recoverRoom(stored, e.Rules[stored.RulesHash()])
	}
	for _, place := range e.Places {
		if u := h.users[place.UserID]; u != nil {
			if u.place = h.rooms[place.RoomID]; u.watches() {
				u.place.watchers = append(u.place.watchers, u)
			}
		}
	}
	for _, saved := range e.Tickets {
		if u := h.users[saved.UserID]; u != nil {
			if t := h.addTicket(u, saved.Ticket); t.daily() {
				h.enterPool(t)
			}
		}
	}
	for _, identity := range e.Users {
		h.settle(h.users[identity.ID])
	}
	for _, stored := range e.Rooms {
		r := h.rooms[stored.ID]
		if h.publish(r); stored.State == game.Abandoned { // the server stopped before the room had heard
			h.closeDeserted(r)
		}
	}
	return nil
}

func (h *Hall) recoverRoom(stored StoredRoom, rules *game.Rules) {
	r := &room{SavedRoom: stored.SavedRoom, rules: rules, people: make([]*user, len(stored.Seats))}
	recovered := scheduler.Recovered{ID: r.GameID, Seats: len(r.Seats), Due: stored.Due, Attempts: stored.Attempts, Runtime: stored.Runtime}
	for i, seat := range r.Seats {
		if seat.UserID != "" && !seat.Left {
			u := h.user(wire.Identity{ID: seat.UserID, Name: seat.Name})
			r.people[i], u.seats = u, append(u.seats, r)
			if r.GameID != "" {
				r.Seats[i].AwaySince = cmp.Or(seat.AwaySince, h.now.UnixMilli())
			}
		}
		if r.GameID == "" { // store format 1 let a room's names be alike
			r.Seats[i].Name = distinct(seat.Name, r.Seats[:i])
		}
	}
	r.endedAt = stored.EndedAt
	h.addRoom(r, cmp.Or(string(stored.State), wire.Waiting))
	if r.state == wire.Waiting {
		return
	}
	recovered.Over, recovered.Left = r.state != wire.Playing, r.leavers()
	h.plays[r.GameID], r.play = r, play{rated: stored.Rated && r.state != wire.Failed, result: stored.Result, snapshot: stored.Snapshot, legacy: stored.Runtime == 1, endedAt: r.endedAt}
	h.notify(AdoptGame{Table: r.table(), Rules: rules, Stored: recovered})
}
