package store

import (
	"cmp"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

// These are followed by which rooms are meant.
const (
	selectRooms = `SELECT document, coalesce(state, ''), coalesce(rules, ''), ` + backend.RuntimeOf + `, coalesce(snapshot, ''), result,
		coalesce(rated, FALSE), coalesce(due, 0), coalesce(attempts, 0), coalesce(ended_at, 0)
		FROM rooms LEFT JOIN games ON games.id = document ->> 'game_id' WHERE `
	selectPlaces = `SELECT user_id, room_id FROM places WHERE room_id <> '' AND room_id IN `
)

func storedRoomFields(r *hall.StoredRoom) []any {
	return []any{query.JSON{Of: &r.SavedRoom}, &r.State, &r.GameRules, &r.Runtime, &r.Snapshot, query.JSON{Of: &r.Result}, &r.Rated, &r.Due, &r.Attempts, &r.EndedAt}
}

func placeFields(p *hall.SetPlace) []any { return []any{&p.UserID, &p.RoomID} }

// LoadHall reads the hall, but for the rooms that sleep. A running game whose room is gone is abandoned: its
// last player had left when the server stopped.
func (s *Store) LoadHall() (saved hall.Saved, err error) {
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
		saved.Rooms, err = query.Collect(tx, storedRoomFields, selectRooms+`wake_at IS NULL ORDER BY rooms.id`)
		if err != nil {
			return err
		}
		saved.Vacations, err = lateVacations(tx)
		if err != nil {
			return err
		}
		return cmp.Or(loadPeople(tx, &saved), loadSleepers(tx, &saved))
	})
	return saved, s.noteDamage(err)
}

// loadPeople adds the places and the tickets to the rooms, and the users whom all three name.
func loadPeople(tx query.Querier, saved *hall.Saved) (err error) {
	saved.Places, err = query.Collect(tx, placeFields, selectPlaces+`(SELECT id FROM rooms WHERE wake_at IS NULL)`)
	if err != nil {
		return err
	}
	saved.Tickets, err = query.Collect(tx, func(t *hall.SaveTicket) []any {
		return []any{&t.UserID, &t.Game, &t.Players, &t.TurnSeconds, &t.Rating, &t.Since}
	}, `SELECT user_id, game, players, turn_seconds, rating, queued_at FROM tickets ORDER BY queued_at`)
	if err != nil {
		return err
	}
	return cmp.Or(loadUsers(tx, saved), loadBlocks(tx, saved))
}

func loadUsers(q query.Querier, saved *hall.Saved) (err error) {
	saved.Users, err = collectAmong(q, identityFields, `SELECT `+identityColumns+` FROM users WHERE id IN %s ORDER BY id`, saved.UserIDs())
	return err
}
