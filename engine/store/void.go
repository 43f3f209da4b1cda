package store

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

const hasResult = `state IN ('finished', 'abandoned')`

// ErrAlreadyVoided says that there was nothing left to void.
var ErrAlreadyVoided = errors.New("it was already voided")

// voiding is the subject of a TellVoided. Its JSON is stored data.
type voiding struct {
	GameIDs []string `json:"game_ids"`
	By      string   `json:"by"`
	Reason  string   `json:"reason"`
}

// VoidGame takes a game's result out of its players' standings, as if it had not been
// played, and has them told. It gives ErrNotFound unless the game has finished or was abandoned.
func (s *Store) VoidGame(id string, by wire.Moderation) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		if err := s.void(tx, id); err != nil {
			return err
		}
		return askToTellVoided(tx, []string{id}, by)
	})
}

func (s *Store) void(tx query.Querier, id string) error {
	if err := s.db.LockForEnding(tx, []string{id}); err != nil {
		return err
	}
	already, err := query.One(tx, query.Itself[bool], `SELECT voided FROM games WHERE id = $1 AND `+hasResult+s.db.Dialect().ForUpdate, id)
	if err != nil {
		return err
	} else if already {
		return ErrAlreadyVoided
	}
	return errors.Join(
		undoResult(tx, id),
		addEvent(tx, EventVoided, id, time.Now().UnixMilli()),
		query.Exec(tx, `UPDATE games SET voided = TRUE, rated = FALSE, feed_position = 0 WHERE id = $1`, id),
		query.Exec(tx, `DELETE FROM standings WHERE user_id IN (SELECT user_id FROM players WHERE game_id = $1) AND wins + losses + draws = 0`, id),
		dropDeletedStandings(tx, id))
}

// VoidGamesOf is VoidGame for each game of a user, even a deleted one, that has a result
// which stands. It returns their number, or ErrNotFound if there never was such a user.
func (s *Store) VoidGamesOf(userID string, by wire.Moderation) (int, error) {
	if _, err := query.One(s.reader, query.Itself[int], `SELECT 1 FROM users WHERE id = $1`, userID); err != nil {
		return 0, err
	}
	ids, err := query.Collect(s.reader, query.Itself[string], `SELECT game_id FROM players JOIN games ON games.id = game_id
		WHERE user_id = $1 AND NOT voided AND `+hasResult, userID)
	if err != nil {
		return 0, err
	}
	var voided []string
	for _, id := range ids { // one at a time, so that moves are stored in between
		failure := s.transact(s.writer, func(tx query.Querier) error { return s.void(tx, id) })
		if failure == nil {
			voided = append(voided, id)
		} else if !errors.Is(failure, ErrNotFound) && !errors.Is(failure, ErrAlreadyVoided) {
			err = failure
			break
		}
	}
	if len(voided) > 0 {
		err = errors.Join(err, askToTellVoided(s.writer, voided, by))
	}
	return len(voided), err
}

func askToTellVoided(q query.Querier, gameIDs []string, by wire.Moderation) error {
	return query.Exec(q, `INSERT INTO tasks (id, kind, subject) VALUES ($1, $2, $3)`, NewID(), string(TellVoided), query.JSON{Of: voiding{gameIDs, by.By, by.Reason}})
}

// Voided gathers what the hall needs to do a TellVoided.
func (s *Store) Voided(task Task) (hall.Voided, error) {
	var stored voiding
	if err := json.Unmarshal([]byte(task.Subject), &stored); err != nil {
		return hall.Voided{}, err
	}
	voided := hall.Voided{Moderation: wire.Moderation{By: stored.By, Reason: stored.Reason}}
	for _, id := range stored.GameIDs {
		g, err := s.Game(id)
		people, errPeople := s.PeopleIn(id)
		if err := errors.Join(unlessMissing(err), errPeople); err != nil {
			return voided, err
		}
		voided.Games = append(voided.Games, hall.VoidedGame{ID: id, Game: g.Game, UserIDs: people})
	}
	return voided, nil
}
