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
	for _, place := range e.Places {
		h.user(place.User)
	}
	for _, stored := range e.Rooms {
		h.recoverRoom(stored, e.Rules[stored.RulesHash()])
	}
	for _, place := range e.Places {
		u := h.users[place.User.ID]
		if u.place = h.rooms[place.RoomID]; u.watches() {
			u.place.watchers = append(u.place.watchers, u)
		}
		h.settle(u)
	}
	for _, stored := range e.Rooms {
		if r := h.rooms[stored.ID]; stored.State == game.Abandoned { // the server stopped before the room had heard
			h.closeRoom(r, "closed")
		} else {
			h.publish(r)
		}
	}
	return nil
}

func (h *Hall) recoverRoom(stored StoredRoom, rules *game.Rules) {
	r := &room{SavedRoom: stored.SavedRoom, rules: rules, people: make([]*user, len(stored.Seats))}
	recovered := scheduler.Recovered{ID: r.GameID, Seats: len(r.Seats), Due: stored.Due, Attempts: stored.Attempts, Runtime: stored.Runtime}
	for i, seat := range r.Seats {
		if u := h.users[seat.UserID]; u != nil && !seat.Left {
			r.people[i], u.seats = u, append(u.seats, r)
		}
	}
	h.addRoom(r, cmp.Or(string(stored.State), wire.Waiting))
	if r.state == wire.Waiting {
		return
	}
	recovered.Over, recovered.Left = r.state != wire.Playing, r.leavers()
	h.plays[r.GameID], r.play = r, play{rated: stored.Rated && r.state != wire.Failed, result: stored.Result, snapshot: stored.Snapshot, legacy: stored.Runtime == 1}
	h.notify(AdoptGame{Table: r.table(), Rules: rules, Stored: recovered})
}
