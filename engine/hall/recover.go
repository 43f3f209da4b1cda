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
	// Replaces is the broken hall that this one takes over from while the games keep running, or nil. Only the
	// rules for new games are copied from it.
	Replaces *Hall
	// Running has, by id, what those games have last told that hall.
	Running map[string]RunningGame
	// slept says that the rooms wake in a hall that has run all along.
	slept bool
}

// RunningGame is what a hall learns from a game's status, and the store does not have.
type RunningGame struct {
	Controllers, Losers []int
	// Revivals counts the times that it has gone on after it was set aside.
	Revivals int
}

// RulesHash names the rules that a stored room needs.
func (r *StoredRoom) RulesHash() string { return cmp.Or(r.GameRules, r.Rules) }

func (e Recovered) apply(h *Hall) error {
	if e.Replaces != nil {
		h.games, h.snapshots = e.Replaces.games, e.Replaces.snapshots
	}
	for hash, rooms := range e.SleepingOn {
		h.sleepers.add(hash, e.Rules[hash], rooms)
	}
	for _, code := range e.SleepingCodes {
		h.codes.Reserve(code)
	}
	h.sleepers.learn(h, e.Saved)
	e.addRooms(h)
	for _, block := range e.Blocks {
		if u := h.users[block.UserID]; u != nil {
			u.blocked = append(u.blocked, block.OtherID)
		}
	}
	for _, saved := range e.Tickets {
		if u := h.users[saved.UserID]; u != nil {
			if t := h.addTicket(u, saved.Ticket); t.daily() {
				h.enterPool(t)
			}
		}
	}
	for _, taken := range e.Vacations {
		_ = VacationChanged{taken}.apply(h) // which refuses nothing
	}
	for _, identity := range e.Users {
		h.resetIdleTimer(h.users[identity.ID])
	}
	e.publish(h)
	return nil
}

// addRooms also puts their users in their places.
func (e Recovered) addRooms(h *Hall) {
	deleted := map[string]bool{}
	for _, identity := range e.Users {
		h.user(identity)
		if identity.Name == "" {
			deleted[identity.ID] = true
		}
	}
	for _, stored := range e.Rooms {
		r := e.addRoom(h, stored)
		r.markDeleted(func(userID string) bool { return deleted[userID] })
		switch {
		case r.state == wire.Waiting:
		case e.Replaces == nil:
			e.adoptGame(h, r, stored)
		default:
			running := e.Running[r.GameID]
			r.controllers, r.losers, r.revivals = running.Controllers, running.Losers, running.Revivals
		}
	}
	for _, place := range e.Places {
		if u := h.users[place.UserID]; u != nil {
			u.place = h.rooms[place.RoomID]
			if u.watches() {
				u.place.watchers = append(u.place.watchers, u)
			}
		}
	}
}

func (e Recovered) publish(h *Hall) {
	for _, stored := range e.Rooms {
		r := h.rooms[stored.ID]
		h.publish(r)
		if stored.State == game.Abandoned { // the server stopped before the room had heard
			h.closeDeserted(r)
		}
	}
}

func (e Recovered) addRoom(h *Hall, stored StoredRoom) *room {
	r := &room{SavedRoom: stored.SavedRoom, rules: e.Rules[stored.RulesHash()], people: make([]*user, len(stored.Seats))}
	for i, seat := range r.Seats {
		if seat.Kept {
			u := h.user(wire.Identity{ID: seat.UserID, Name: seat.Name})
			u.invitations = append(u.invitations, r)
		} else if seat.UserID != "" && !seat.Left {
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
	if r.state != wire.Waiting {
		h.plays[r.GameID] = r
		r.play = play{rated: stored.Rated && r.state != wire.Failed, result: stored.Result, snapshot: stored.Snapshot, needsEnding: !game.JudgesConduct(stored.Runtime), endedAt: r.endedAt}
	}
	return r
}

func (e Recovered) adoptGame(h *Hall, r *room, stored StoredRoom) {
	h.notify(AdoptGame{Table: r.table(), Rules: r.rules, Stored: scheduler.Recovered{
		ID: r.GameID, Seats: len(r.Seats), Due: stored.Due, Attempts: stored.Attempts, Runtime: stored.Runtime,
		Over: r.state != wire.Playing, Left: r.leavers(), Removed: r.removed(), Latecomers: r.latecomers(), Slept: e.slept,
	}})
}
