package store

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
)

// SaveHall makes the hall's writes, in order, in one transaction.
func (s *Store) SaveHall(writes []hall.Write) error {
	return s.noteDamage(s.db.AsHall(func(tx query.Querier) error {
		if slices.ContainsFunc(writes, dropsChat) {
			defer s.overwriteDeleted(tx)()
		}
		for _, write := range withoutOverwritten(writes) {
			if err := save(tx, write); err != nil {
				return err
			}
		}
		return nil
	}))
}

// withoutOverwritten keeps only the last save of each room. When a game ends, all its players ask for a rematch at once.
func withoutOverwritten(writes []hall.Write) []hall.Write {
	last := map[string]int{}
	for i, write := range writes {
		if saved, ok := write.(hall.SaveRoom); ok {
			last[saved.Room.ID] = i
		}
	}
	kept := make([]hall.Write, 0, len(writes))
	for i, write := range writes {
		if saved, ok := write.(hall.SaveRoom); !ok || last[saved.Room.ID] == i {
			kept = append(kept, write)
		}
	}
	return kept
}

func dropsChat(write hall.Write) bool {
	switch write.(type) {
	case hall.SaveLine, hall.DeleteRoom, hall.EraseWords:
		return true
	}
	return false
}

func save(tx query.Querier, write hall.Write) error {
	switch w := write.(type) {
	case hall.SaveRoom:
		document, err := query.JSON{Of: w.Room}.Value()
		if err != nil {
			return err
		}
		return query.Exec(tx, `INSERT INTO rooms (id, document, rules_hash) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET document = $2, rules_hash = $3`, w.Room.ID, document, w.Room.Rules)
	case hall.DeleteRoom:
		return errors.Join(query.Exec(tx, `DELETE FROM rooms WHERE id = $1`, w.RoomID), query.Exec(tx, `DELETE FROM chat WHERE room_id = $1`, w.RoomID))
	case hall.SleepRoom:
		return saveSleep(tx, w)
	case hall.WakeRoom:
		return wakeRoom(tx, w.Room)
	case hall.SetPlace:
		return query.Exec(tx, `INSERT INTO places (user_id, room_id, since) VALUES ($1, $2, $3)
			ON CONFLICT (user_id) DO UPDATE SET room_id = $2, since = $3`, w.UserID, w.RoomID, w.Since)
	case hall.SaveTicket:
		return query.Exec(tx, `INSERT INTO tickets (user_id, game, players, turn_seconds, rating, queued_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT DO NOTHING`, w.UserID, w.Game, w.Players, w.TurnSeconds, w.Rating, w.Since)
	case hall.DeleteTicket:
		return query.Exec(tx, `DELETE FROM tickets WHERE user_id = $1 AND game = $2 AND players = $3 AND turn_seconds = $4`,
			w.UserID, w.Game, w.Players, w.TurnSeconds)
	case hall.SaveLine:
		return saveLine(tx, w)
	case hall.SaveNotice:
		return saveInInbox(tx, w)
	case hall.EraseWords:
		return eraseWords(tx, w.UserID)
	case hall.SaveRules:
		return saveRules(tx, w.Bundle)
	case hall.NewGame:
		return saveNewGame(tx, w)
	case hall.SaveLatecomer:
		return saveLatecomer(tx, w)
	case hall.ReviveGame:
		return saveRevival(tx, w)
	case hall.OfferRematch:
		return alertOfRematch(tx, w)
	case hall.SaveBooking:
		return saveBooking(tx, w)
	case hall.SettleBooking:
		return settleBooking(tx, w)
	case hall.Invite:
		return alertOfSeat(tx, w)
	case hall.Uninvite:
		return uninvite(tx, w)
	case hall.DeleteNotice:
		return deleteNotice(tx, w)
	case hall.SaveStance:
		return saveStance(tx, w)
	case hall.Quit:
		return query.Exec(tx, `UPDATE players SET quit = TRUE WHERE game_id = $1 AND seat = $2`, w.GameID, w.Seat)
	}
	panic(fmt.Sprintf("the store does not know the write %T", write))
}

func saveNewGame(tx query.Querier, g hall.NewGame) error {
	if err := loadSaves(tx, g); err != nil {
		return err
	}
	err := errors.Join(saveRules(tx, g.Rules), query.Exec(tx,
		`INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at, snapshot)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
		g.Header.ID, g.RoomID, g.Rules.ID, g.Rules.Hash, query.JSON{Of: g.Header}, g.Rated, g.Private, time.Now().UnixMilli(), g.Snapshot))
	for i, userID := range g.Users {
		if userID != "" && err == nil {
			err = query.Exec(tx, `INSERT INTO players (game_id, seat, user_id, copied_save) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
				g.Header.ID, i+1, userID, copiesSave(g.Header, i+1))
		}
	}
	return err
}
