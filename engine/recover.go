package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// recoverHall takes up the stored rooms. Their games sleep until a player comes
// back or a timer is due.
func (e *Engine) recoverHall() error {
	hall, err := e.store.LoadHall()
	if err != nil {
		return fmt.Errorf("cannot read the rooms: %w", err)
	}
	versions := map[string]*game.Rules{}
	for _, stored := range hall.Rooms {
		hash := cmp.Or(stored.GameRules, stored.Rules)
		if _, tried := versions[hash]; tried {
			continue
		}
		// A game on damaged rules is set aside, with the reason, when it wakes.
		versions[hash], err = e.library.byHash(hash)
		if err != nil && !errors.Is(err, store.ErrDamaged) && !errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("cannot read the rules: %w", err)
		}
	}
	e.locked(func() {
		for _, place := range hall.Places {
			e.members[place.User.ID] = &member{Identity: place.User}
		}
		for _, stored := range hall.Rooms {
			e.recoverRoom(stored, versions[cmp.Or(stored.GameRules, stored.Rules)])
		}
		for _, place := range hall.Places {
			if m := e.members[place.User.ID]; m.room == nil {
				e.place(m, e.rooms[place.RoomID], game.Watcher)
			}
		}
	})
	if len(hall.Rooms) > 0 {
		e.log.Info("recovered", "rooms", len(hall.Rooms))
	}
	return nil
}

func (e *Engine) recoverRoom(stored store.StoredRoom, rules *game.Rules) {
	r := &room{Room: stored.Room, rules: rules, result: stored.Result, people: make([]*member, len(stored.Seats))}
	recovered := scheduler.Recovered{ID: r.GameID, Seats: len(r.Seats), Due: stored.Due, Attempts: stored.Attempts}
	for i, seat := range r.Seats {
		if seat.Left {
			recovered.Left = append(recovered.Left, i+1)
		} else if m := e.members[seat.UserID]; m != nil {
			m.room, m.seat, r.people[i] = r, i+1, m
		}
	}
	e.addRoom(r, cmp.Or(stored.State, Waiting))
	if r.state == Waiting {
		return
	}
	if r.over() {
		recovered.Due = game.Never
	}
	p := e.addPlay(r, r.GameID, stored.Rated && r.state != game.Failed)
	p.snapshot, p.running = stored.Snapshot, e.runner.Adopt(p.placed(), recovered)
}
