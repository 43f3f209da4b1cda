package store

import (
	"errors"

	"github.com/moonhall/moonhall/engine/store/query"
)

const hasResult = `state IN ('finished', 'abandoned')`

// VoidGame takes a game's result out of its players' standings, as if it had not been
// played. It gives ErrNotFound unless the game has finished or was abandoned.
func (s *Store) VoidGame(id string) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		if err := s.db.LockForEnding(tx, []string{id}); err != nil {
			return err
		}
		if err := query.Change(tx, `UPDATE games SET voided = TRUE WHERE id = $1 AND `+hasResult, id); err != nil {
			return err
		}
		return errors.Join(
			undoResult(tx, id),
			query.Exec(tx, `UPDATE games SET rated = FALSE WHERE id = $1`, id),
			query.Exec(tx, `DELETE FROM standings WHERE user_id IN (SELECT user_id FROM players WHERE game_id = $1) AND wins + losses + draws = 0`, id),
			dropDeletedStandings(tx, id))
	})
}

// VoidGamesOf is VoidGame for each game of a user, even a deleted one, that has a result
// which stands. It returns their number, or ErrNotFound if there never was such a user.
func (s *Store) VoidGamesOf(userID string) (voided int, err error) {
	if _, err := query.One(s.reader, query.Itself[int], `SELECT 1 FROM users WHERE id = $1`, userID); err != nil {
		return 0, err
	}
	ids, err := query.Collect(s.reader, query.Itself[string], `SELECT game_id FROM players JOIN games ON games.id = game_id
		WHERE user_id = $1 AND NOT voided AND `+hasResult, userID)
	if err != nil {
		return 0, err
	}
	for i, id := range ids { // one at a time, so that moves are stored in between
		if err := unlessMissing(s.VoidGame(id)); err != nil {
			return i, err
		}
	}
	return len(ids), nil
}
