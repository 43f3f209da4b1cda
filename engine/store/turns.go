package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// A reminder comes when a quarter of the turn is left, but within these bounds. A turn that is too short
// for the lower bound gets no reminder.
const (
	shortestReminder = 5 * time.Minute
	longestReminder  = 24 * time.Hour
)

// Turn is a user's being asked in a game, or their having an offer there.
type Turn struct {
	RoomID, GameID string
	Seat           int
	// RemainingMillis is as of the last commit, so up to a few seconds too long; or game.Never.
	RemainingMillis int64
	// Offer is the text of an offer, or "" for an ask.
	Offer string
}

// Turns lists those of a user without waking any game. It has all of a daily game's,
// and those of a live game at which the user is not looking.
func (s *Store) Turns(userID string) ([]Turn, error) {
	return query.Collect(s.reader, turnFields,
		`SELECT room_id, game_id, seat, offer, `+s.timeLeft()+` FROM turns JOIN games ON games.id = game_id WHERE user_id = $1 AND asked AND topic <> 'rematch'`, userID)
}

// timeLeft is SQL about a row of turns. It counts by the game's clock, which stands still through an outage
// or a vacation.
func (s *Store) timeLeft() string {
	return `origin + deadline - coalesce(parked_at, ` + s.db.Dialect().ClockOfGame + `) + ` + vacationHeld
}

func turnFields(t *Turn) []any {
	return []any{&t.RoomID, &t.GameID, &t.Seat, &t.Offer, remaining{&t.RemainingMillis}}
}

type remaining struct{ millis *int64 }

func (r remaining) Scan(column any) error {
	*r.millis = game.Never
	if millis, timed := column.(int64); timed {
		*r.millis = max(0, millis)
	}
	return nil
}

// wantsAlerts is SQL about a row of players.
const wantsAlerts = `(EXISTS (SELECT 1 FROM subscriptions WHERE subscriptions.user_id = players.user_id) OR
	EXISTS (SELECT 1 FROM chat_webhooks WHERE chat_webhooks.user_id = players.user_id) OR
	EXISTS (SELECT 1 FROM settings WHERE name = '` + alertsForAll + `'))`

// setTurns keeps the row of a seat that is no longer listed, so that a turn which is
// listed again has no second alert.
func setTurns(tx query.Querier, gameID string, turns []scheduler.Turn) error {
	err := query.Exec(tx, `UPDATE turns SET asked = FALSE WHERE game_id = $1 AND asked`, gameID)
	for _, turn := range turns {
		topic := AlertTurn
		if turn.Offer != "" {
			topic = AlertOffer
		}
		var deadline any
		var reminder int64
		if turn.Deadline != game.Never {
			deadline = turn.Deadline
			if quarter := turn.RemainingMillis / 4; quarter >= shortestReminder.Milliseconds() {
				reminder = min(quarter, longestReminder.Milliseconds())
			}
		}
		err = errors.Join(err,
			query.Exec(tx, `DELETE FROM turns WHERE game_id = $1 AND seat = $2 AND turn_id <> $3 AND topic = $4`, gameID, turn.Seat, turn.ID, topic),
			query.Exec(tx, `INSERT INTO turns (game_id, seat, user_id, turn_id, asked, deadline, reminder_ms, topic, alert, offer, as_of, secret, alert_at)
				SELECT game_id, seat, user_id, $3, TRUE, $4, $5, $7, $7, $8, $9, $10, CASE WHEN `+wantsAlerts+` THEN CAST($6 AS BIGINT) END
				FROM players WHERE game_id = $1 AND seat = $2 AND NOT quit
				ON CONFLICT (game_id, seat, topic) DO UPDATE SET asked = TRUE, deadline = excluded.deadline, offer = excluded.offer,
					as_of = excluded.as_of, secret = excluded.secret`,
				gameID, turn.Seat, turn.ID, deadline, reminder, time.Now().UnixMilli(), topic, turn.Offer, turn.AsOf, turn.Secret))
	}
	return err
}

// endTurns leaves only the alert of the end, for those who did not leave.
func endTurns(tx query.Querier, gameID string) error {
	return errors.Join(forgetTurns(tx, gameID),
		query.Exec(tx, `INSERT INTO turns (game_id, seat, user_id, turn_id, asked, reminder_ms, alert, alert_at)
			SELECT game_id, seat, user_id, -1, FALSE, 0, 'end', $2 FROM players WHERE game_id = $1 AND NOT quit AND `+wantsAlerts,
			gameID, time.Now().UnixMilli()))
}

// alertOfRematch makes an alert due for a seat.
func alertOfRematch(tx query.Querier, w hall.OfferRematch) error {
	return query.Exec(tx, `INSERT INTO turns (game_id, seat, topic, user_id, turn_id, asked, reminder_ms, alert, alert_at)
		SELECT game_id, seat, 'rematch', user_id, -1, TRUE, 0, 'rematch', $3 FROM players WHERE game_id = $1 AND seat = $2 AND `+wantsAlerts+`
		ON CONFLICT DO NOTHING`, w.GameID, w.Seat, time.Now().UnixMilli())
}

func forgetTurns(tx query.Querier, gameID string) error {
	return query.Exec(tx, `DELETE FROM turns WHERE game_id = $1`, gameID)
}
