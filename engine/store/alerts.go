package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// The kinds of Alert. A turn has the first two, in that order.
const (
	AlertTurn     = "turn"
	AlertReminder = "reminder"
	AlertEnd      = "end"
	AlertOffer    = "offer"
	AlertRematch  = "rematch"
	// AlertSeat is the topic of the kinds wire.NoticeChallenge and wire.NoticeTable. Their GameID is that of the room.
	AlertSeat = "seat"
)

// alertsForAll names the setting under which alerts need no subscription.
const alertsForAll = "alerts for all"

// Alert is what a user is due to be told of one seat.
type Alert struct {
	Turn
	UserID, Game string
	TurnID       int64
	Kind         string
	// Topic tells the rows of a seat apart. It is AlertTurn, AlertOffer, AlertRematch or AlertSeat.
	Topic string
	// ReminderMillis is how long before the deadline the reminder is due, or 0 for none.
	ReminderMillis int64
	Progress
}

// Progress is how far an alert has come.
type Progress struct {
	Tries int
	// Reached names those who got it in earlier tries.
	Reached []string
}

// NextAlert is what follows an alert.
type NextAlert struct {
	After Alert
	// Kind is "" if nothing does.
	Kind string
	At   time.Time
	Progress
}

// SetAlertsForAll says whether users with no subscription are due alerts too.
func (s *Store) SetAlertsForAll(all bool) error {
	if all {
		return s.SetSetting(alertsForAll, "")
	}
	return s.DeleteSetting(alertsForAll)
}

// DueAlerts returns those that have waited longest.
func (s *Store) DueAlerts(limit int) ([]Alert, error) {
	return query.Collect(s.reader, func(n *Alert) []any {
		return append(turnFields(&n.Turn), &n.UserID, &n.Game, &n.TurnID, &n.Kind, &n.Topic, &n.ReminderMillis, &n.Tries, query.JSON{Of: &n.Reached})
	}, `SELECT coalesce(room_id, game_id), game_id, seat, offer, CASE WHEN topic = '`+AlertSeat+`' THEN deadline - $1 ELSE `+s.timeLeft()+` END,
		user_id, coalesce(game, document ->> 'game'), turn_id, alert, topic, reminder_ms, tries, reached
		FROM turns LEFT JOIN games ON games.id = game_id LEFT JOIN rooms ON rooms.id = game_id
		WHERE alert_at <= $1 AND (asked OR alert = 'end') AND coalesce(games.id, rooms.id) IS NOT NULL ORDER BY alert_at LIMIT $2`, time.Now().UnixMilli(), limit)
}

// AdvanceAlerts stores what follows each alert, unless its turn has passed meanwhile.
func (s *Store) AdvanceAlerts(steps []*NextAlert) error {
	return s.transactYielding(func(tx query.Querier) (err error) {
		for _, next := range steps {
			const same = ` WHERE game_id = $1 AND seat = $2 AND turn_id = $3 AND topic = $4`
			n, at := next.After, any(next.At.UnixMilli())
			if next.Kind == "" && (n.Kind == AlertEnd || n.Kind == AlertRematch) {
				err = errors.Join(err, query.Exec(tx, `DELETE FROM turns`+same, n.GameID, n.Seat, n.TurnID, n.Topic))
				continue
			} else if next.Kind == "" {
				at = nil
			}
			err = errors.Join(err, query.Exec(tx, `UPDATE turns SET alert = $5, alert_at = $6, tries = $7, reached = $8`+same,
				n.GameID, n.Seat, n.TurnID, n.Topic, next.Kind, at, next.Tries, query.JSON{Of: next.Reached}))
		}
		return err
	})
}

// transactYielding runs a transaction on rows that the commits of moves also write. If the two conflict,
// this one gives up, so that the move goes through.
func (s *Store) transactYielding(work func(query.Querier) error) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		if err := query.Exec(tx, s.db.Dialect().GiveWay); err != nil {
			return err
		}
		return work(tx)
	})
}
