package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

// Vacations is the part of a store that knows when users' daily games stand still.
type Vacations struct{ store *Store }

// VacationsIn returns that part.
func VacationsIn(s *Store) Vacations { return Vacations{s} }

const (
	selectVacations = `SELECT vacations.user_id, began_at, ends_at FROM vacations`
	// vacationsKept outlasts a year's count, and any game's sleep.
	vacationsKept = 400 * 24 * time.Hour
	// vacationHeld is SQL about a row of games: the time for which it stands still, from its stored turns
	// to the end of a vacation. Where several people are away, it counts the longest.
	vacationHeld = `coalesce((SELECT CAST(sum(ends_at - CASE WHEN began_at > waiting.as_of THEN began_at ELSE waiting.as_of END) AS BIGINT)
		FROM turns AS waiting
		JOIN players AS away ON away.game_id = waiting.game_id AND (away.seat = waiting.seat OR waiting.secret AND NOT away.quit)
		JOIN vacations ON vacations.user_id = away.user_id AND ends_at > waiting.as_of
		WHERE waiting.game_id = games.id AND waiting.topic = 'turn' AND waiting.asked AND waiting.as_of > 0
		GROUP BY waiting.seat, away.seat ORDER BY 1 DESC LIMIT 1), 0)`
)

func vacationFields(v *scheduler.Vacation) []any { return []any{&v.UserID, &v.From, &v.Until} }

func vacationsOf(q query.Querier, userID string) ([]scheduler.Vacation, error) {
	return query.Collect(q, vacationFields, selectVacations+` WHERE user_id = $1 ORDER BY began_at`, userID)
}

// Of lists a user's, oldest first.
func (v Vacations) Of(userID string) ([]scheduler.Vacation, error) {
	return vacationsOf(v.store.reader, userID)
}

// InGame gives a daily game's Stored.Vacations and Stored.TurnsAsOf.
func (v Vacations) InGame(gameID string) (vacations []scheduler.Vacation, asOf int64, err error) {
	asOf, err = query.One(v.store.reader, query.Itself[int64], `SELECT coalesce(max(as_of), 0) FROM turns WHERE game_id = $1 AND asked`, gameID)
	if err == nil {
		vacations, err = query.Collect(v.store.reader, vacationFields,
			selectVacations+` JOIN players ON players.user_id = vacations.user_id WHERE game_id = $1 AND ends_at > $2`, gameID, asOf)
	}
	return vacations, asOf, err
}

// Change stores the vacation, new or cut short, that decide makes of a user's. nil changes nothing.
func (v Vacations) Change(userID string, decide func(taken []scheduler.Vacation) (*scheduler.Vacation, error)) error {
	return v.store.transactYielding(func(tx query.Querier) error {
		_, err := query.One(tx, query.Itself[string], `SELECT id FROM users WHERE id = $1 AND NOT deleted`+v.store.db.Dialect().ForUpdate, userID)
		if err != nil {
			return err
		}
		taken, err := vacationsOf(tx, userID)
		if err != nil {
			return err
		}
		changed, err := decide(taken)
		if changed == nil {
			return err
		}
		now := time.Now()
		return errors.Join(
			query.Exec(tx, `DELETE FROM vacations WHERE user_id = $1 AND ends_at < $2`, userID, now.Add(-vacationsKept).UnixMilli()),
			query.Exec(tx, `INSERT INTO vacations (user_id, began_at, ends_at) VALUES ($1, $2, $3)
				ON CONFLICT (user_id, began_at) DO UPDATE SET ends_at = excluded.ends_at`, userID, changed.From, changed.Until),
			// Reminders that were put off until its end are looked at again.
			query.Exec(tx, `UPDATE turns SET alert_at = $2 WHERE alert = 'reminder' AND alert_at > $2 AND
				game_id IN (SELECT game_id FROM turns WHERE user_id = $1 AND asked)`, userID, now.UnixMilli()),
			addTask(tx, RecheckUser, userID)) // in case this server dies before it has told the hall
	})
}

// lateVacations lists those that go on, and those whose end a game may not have heard of from the last hall.
func lateVacations(tx query.Querier) ([]scheduler.Vacation, error) {
	return query.Collect(tx, vacationFields, selectVacations+` WHERE ends_at > $1 ORDER BY began_at`, time.Now().Add(-24*time.Hour).UnixMilli())
}
