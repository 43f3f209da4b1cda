package store

import (
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
)

// SaveHall makes the hall's writes, in order, in one transaction.
func (s *Store) SaveHall(writes []hall.Write) error {
	changes := make([]Change, len(writes))
	for i, write := range writes {
		changes[i] = changeOf(write)
	}
	return s.Apply(changes)
}

func changeOf(write hall.Write) Change {
	switch w := write.(type) {
	case hall.SaveRoom:
		return SaveRoom(w.Room)
	case hall.DeleteRoom:
		return DeleteRoom(w.RoomID)
	case hall.SetPlace:
		return statement(`INSERT INTO places (user_id, room_id, since) VALUES ($1, $2, $3)
			ON CONFLICT (user_id) DO UPDATE SET room_id = $2, since = $3`, w.UserID, w.RoomID, w.Since)
	case hall.SaveTicket:
		return statement(`INSERT INTO tickets (user_id, game, players, turn_seconds, rating, queued_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT DO NOTHING`, w.UserID, w.Game, w.Players, w.TurnSeconds, w.Rating, w.Since)
	case hall.DeleteTicket:
		return statement(`DELETE FROM tickets WHERE user_id = $1 AND game = $2 AND players = $3 AND turn_seconds = $4`,
			w.UserID, w.Game, w.Players, w.TurnSeconds)
	case hall.SaveLine:
		return func(tx query.Querier) error { return saveLine(tx, w) }
	case hall.SaveNotice:
		return func(tx query.Querier) error { return saveInInbox(tx, w) }
	case hall.SaveRules:
		return SaveRules(w.Bundle)
	case hall.NewGame:
		return BeginGame(w)
	case hall.Quit:
		return Quit(w.GameID, w.Seat)
	}
	panic("a write that the store does not know")
}

func statement(sql string, args ...any) Change {
	return func(tx query.Querier) error { return query.Exec(tx, sql, args...) }
}
