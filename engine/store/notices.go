package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// The kinds of Notice. A turn has the first two, in that order.
const (
	NoticeTurn     = "turn"
	NoticeReminder = "reminder"
	NoticeEnd      = "end"
)

// noticesForAll names the setting under which notices need no subscription.
const noticesForAll = "notices for all"

// Notice is what a user is due to be told of one seat.
type Notice struct {
	Turn
	UserID, Game string
	TurnID       int64
	Kind         string
	// ReminderMillis is how long before the deadline the reminder is due, or 0 for none.
	ReminderMillis int64
	Progress
}

// Progress is how far a notice has come.
type Progress struct {
	Tries int
	// Reached names those who got it in earlier tries.
	Reached []string
}

// NextNotice is what follows a notice.
type NextNotice struct {
	After *Notice
	// Kind is "" if nothing does.
	Kind string
	At   time.Time
	Progress
}

// SetNoticesForAll says whether users with no subscription are due notices too.
func (s *Store) SetNoticesForAll(all bool) error {
	if all {
		return s.SetSetting(noticesForAll, "")
	}
	return s.DeleteSetting(noticesForAll)
}

// DueNotices returns those that have waited longest.
func (s *Store) DueNotices(limit int) ([]Notice, error) {
	return query.Collect(s.reader, func(n *Notice) []any {
		return append(turnFields(&n.Turn), &n.UserID, &n.Game, &n.TurnID, &n.Kind, &n.ReminderMillis, &n.Tries, query.JSON{Of: &n.Reached})
	}, `SELECT `+s.turnColumns()+`, user_id, game, turn_id, notice, reminder_ms, tries, reached FROM turns JOIN games ON games.id = game_id
		WHERE notice_at <= $1 AND (asked OR notice = 'end') ORDER BY notice_at LIMIT $2`, time.Now().UnixMilli(), limit)
}

// AdvanceNotices stores what follows each notice, unless its turn has passed meanwhile.
func (s *Store) AdvanceNotices(steps []NextNotice) error {
	return s.besideMoves(func(tx query.Querier) (err error) {
		for _, next := range steps {
			const same = ` WHERE game_id = $1 AND seat = $2 AND turn_id = $3`
			n, at := next.After, any(next.At.UnixMilli())
			if next.Kind == "" && n.Kind == NoticeEnd {
				err = errors.Join(err, query.Exec(tx, `DELETE FROM turns`+same, n.GameID, n.Seat, n.TurnID))
				continue
			} else if next.Kind == "" {
				at = nil
			}
			err = errors.Join(err, query.Exec(tx, `UPDATE turns SET notice = $4, notice_at = $5, tries = $6, reached = $7`+same,
				n.GameID, n.Seat, n.TurnID, next.Kind, at, next.Tries, query.JSON{Of: next.Reached}))
		}
		return err
	})
}

// besideMoves runs a transaction on rows that commits of moves write too. It is the
// one that gives up if they meet.
func (s *Store) besideMoves(work func(query.Querier) error) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		if err := query.Exec(tx, s.db.Dialect().GiveWay); err != nil {
			return err
		}
		return work(tx)
	})
}
