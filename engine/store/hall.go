package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// The hall's own types are what is stored of it.
type (
	Room       = hall.SavedRoom
	Seat       = hall.Seat
	NewGame    = hall.NewGame
	Hall       = hall.Saved
	StoredRoom = hall.StoredRoom
)

// Change is one write to the hall. Applying it twice is as good as once, so a
// batch whose outcome is unknown can be tried again.
type Change func(query.Querier) error

// Apply makes changes, in order, in one transaction.
func (s *Store) Apply(changes []Change) error {
	return s.noteDamage(s.db.AsHall(func(tx query.Querier) error {
		for _, change := range changes {
			if err := change(tx); err != nil {
				return err
			}
		}
		return nil
	}))
}

// SaveRoom stores a room as it is now.
func SaveRoom(room Room) Change {
	document, err := query.JSON{Of: room}.Value()
	return func(tx query.Querier) error {
		if err != nil {
			return err
		}
		return query.Exec(tx, `INSERT INTO rooms (id, document, rules_hash) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET document = $2, rules_hash = $3`, room.ID, document, room.Rules)
	}
}

// SaveRules stores rules that a room names.
func SaveRules(b *bundle.Bundle) Change {
	return func(tx query.Querier) error { return saveRules(tx, b) }
}

// DeleteRoom forgets a room. Its games stay recorded.
func DeleteRoom(id string) Change {
	return func(tx query.Querier) error {
		return errors.Join(query.Exec(tx, `DELETE FROM rooms WHERE id = $1`, id), query.Exec(tx, `DELETE FROM chat WHERE room_id = $1`, id))
	}
}

// BeginGame records a game, with its rules, ahead of its first step.
func BeginGame(g NewGame) Change {
	return func(tx query.Querier) error {
		err := errors.Join(saveRules(tx, g.Rules), query.Exec(tx,
			`INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at, snapshot)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
			g.Header.ID, g.RoomID, g.Rules.ID, g.Rules.Hash, query.JSON{Of: g.Header}, g.Rated, g.Private, time.Now().UnixMilli(), g.Snapshot))
		for i, userID := range g.Users {
			if userID != "" && err == nil {
				err = query.Exec(tx, `INSERT INTO players (game_id, seat, user_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, g.Header.ID, i+1, userID)
			}
		}
		return err
	}
}

// Quit notes that a person left a running game, which makes it their loss.
func Quit(gameID string, seat int) Change {
	return func(tx query.Querier) error {
		return query.Exec(tx, `UPDATE players SET quit = TRUE WHERE game_id = $1 AND seat = $2`, gameID, seat)
	}
}

// LoadHall reads the hall. A running game whose room is gone is abandoned: its
// last player had left when the server stopped.
func (s *Store) LoadHall() (hall Hall, err error) {
	err = s.db.AsHall(func(tx query.Querier) error {
		roomless, err := query.Collect(tx, query.Itself[string], `SELECT id FROM games WHERE ended_at IS NULL AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.id = room_id)`)
		if err == nil {
			err = s.db.LockForEnding(tx, roomless)
		}
		for _, id := range roomless {
			if err == nil {
				err = endGame(tx, id, &scheduler.Ending{State: scheduler.Abandoned})
			}
		}
		if err != nil {
			return err
		}
		hall.Rooms, err = query.Collect(tx, func(r *StoredRoom) []any {
			return []any{query.JSON{Of: &r.SavedRoom}, &r.State, &r.GameRules, &r.Runtime, &r.Snapshot, query.JSON{Of: &r.Result}, &r.Rated, &r.Due, &r.Attempts, &r.EndedAt}
		}, `SELECT document, coalesce(state, ''), coalesce(rules, ''), `+backend.RuntimeOf+`, coalesce(snapshot, ''), result,
			coalesce(rated, FALSE), coalesce(due, 0), coalesce(attempts, 0), coalesce(ended_at, 0)
			FROM rooms LEFT JOIN games ON games.id = document ->> 'game_id' ORDER BY rooms.id`)
		if err != nil {
			return err
		}
		return loadPeople(tx, &hall)
	})
	return hall, s.noteDamage(err)
}

// loadPeople adds the places and the tickets to the rooms, and the users whom all three name.
func loadPeople(tx query.Querier, saved *Hall) (err error) {
	saved.Places, err = query.Collect(tx, func(p *hall.SetPlace) []any { return []any{&p.UserID, &p.RoomID} },
		`SELECT user_id, room_id FROM places WHERE room_id <> ''`)
	if err != nil {
		return err
	}
	saved.Tickets, err = query.Collect(tx, func(t *hall.SaveTicket) []any {
		return []any{&t.UserID, &t.Game, &t.Players, &t.TurnSeconds, &t.Rating, &t.Since}
	}, `SELECT user_id, game, players, turn_seconds, rating, queued_at FROM tickets ORDER BY queued_at`)
	if err != nil {
		return err
	}
	const idsAtOnce = 200
	for ids := range slices.Chunk(saved.UserIDs(), idsAtOnce) {
		marks, args := make([]string, len(ids)), make([]any, len(ids))
		for i, id := range ids {
			marks[i], args[i] = fmt.Sprint("$", i+1), id
		}
		users, err := query.Collect(tx, func(u *Identity) []any { return []any{&u.ID, &u.Name, &u.Guest} },
			`SELECT id, name, name_key IS NULL FROM users WHERE id IN (`+strings.Join(marks, ", ")+`) ORDER BY id`, args...)
		if err != nil {
			return err
		}
		saved.Users = append(saved.Users, users...)
	}
	return nil
}
