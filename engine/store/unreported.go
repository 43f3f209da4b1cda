package store

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// Report is an ending that the host program has not yet heard of.
type Report struct {
	// Key is the report's own: a game that was revived or reloaded ends again.
	Key                  string
	RoomID, GameID, Game string
	// Users holds a user's id for each seat, or "" for a bot.
	Users   []string
	State   game.State
	Winners []int
	Result  json.RawMessage
}

// addReport belongs in the transaction that ends the game. Its players are told too.
func addReport(tx query.Querier, gameID string, end *scheduler.Ending) error {
	if err := endTurns(tx, gameID); err != nil {
		return err
	}
	return query.Exec(tx, `INSERT INTO unreported (id, game_id, state, winners, result) VALUES ($1, $2, $3, $4, $5)`,
		NewID(), gameID, string(end.State), query.JSON{Of: end.Winners}, query.OrNull(end.Result))
}

// Unreported returns the oldest reports.
func (s *Store) Unreported(limit int) (reports []Report, err error) {
	type seat struct {
		Report
		header struct{ Seats []game.Seat }
		number int
		userID string
	}
	seats, err := query.Collect(s.reader, func(r *seat) []any {
		return []any{&r.Key, &r.RoomID, &r.GameID, &r.Game, &r.State, query.JSON{Of: &r.Winners}, query.JSON{Of: &r.Result}, query.JSON{Of: &r.header}, &r.number, &r.userID}
	}, `SELECT oldest.id, room_id, games.id, game, oldest.state, winners, oldest.result, header, coalesce(seat, 0), coalesce(user_id, '')
		FROM (SELECT * FROM unreported ORDER BY id LIMIT $1) AS oldest
		JOIN games ON games.id = oldest.game_id LEFT JOIN players ON players.game_id = games.id ORDER BY oldest.id`, limit)
	for _, s := range seats {
		if len(reports) == 0 || reports[len(reports)-1].Key != s.Key {
			s.Users = make([]string, len(s.header.Seats))
			reports = append(reports, s.Report)
		}
		if users := reports[len(reports)-1].Users; s.number > 0 && s.number <= len(users) {
			users[s.number-1] = s.userID
		}
	}
	return reports, err
}

// Reported deletes reports.
func (s *Store) Reported(reports []Report) error {
	for batch := range slices.Chunk(reports, batchRows) {
		err := s.transact(s.writer, func(tx query.Querier) (err error) {
			for _, report := range batch {
				err = errors.Join(err, query.Exec(tx, `DELETE FROM unreported WHERE id = $1`, report.Key))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
