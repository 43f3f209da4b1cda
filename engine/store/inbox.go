package store

import (
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// maxInbox is how many notices come with a welcome.
const maxInbox = 20

func saveInInbox(tx query.Querier, w hall.SaveNotice) error {
	return query.Exec(tx, `INSERT INTO inbox (user_id, id, message, expires_at, named_user) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		w.UserID, w.Message.NoticeID, query.JSON{Of: w.Message}, w.Until.UnixMilli(), w.NamedUserID)
}

// Inbox returns the last notices that a user has not dismissed, oldest first. Announcements
// never push out those that are for the user alone.
func (s *Store) Inbox(userID string, now time.Time) ([]wire.Notice, error) {
	notices, err := query.Collect(s.reader, messageFields[wire.Notice], `SELECT message FROM inbox WHERE user_id IN ('', $1) AND expires_at > $2
		AND id NOT IN (SELECT id FROM inbox WHERE user_id = $1 AND message = '') ORDER BY user_id = '', id DESC LIMIT $3`, userID, now.UnixMilli(), maxInbox)
	slices.SortFunc(notices, func(a, b wire.Notice) int { return strings.Compare(a.NoticeID, b.NoticeID) })
	return notices, err
}

// Dismiss keeps a notice from a user, also one that is for everyone.
func (s *Store) Dismiss(userID, noticeID string) error {
	return query.Exec(s.writer, `INSERT INTO inbox (user_id, id, message, expires_at)
		SELECT $1, id, '', max(expires_at) FROM inbox WHERE user_id IN ('', $1) AND id = $2 GROUP BY id
		ON CONFLICT (user_id, id) DO UPDATE SET message = ''`, userID, noticeID)
}

func removeFromInbox(tx query.Querier, key string) error {
	userID, id, _ := strings.Cut(key, " ")
	return deleteNotice(tx, hall.DeleteNotice{UserID: userID, NoticeID: id})
}

func deleteNotice(tx query.Querier, w hall.DeleteNotice) error {
	return query.Exec(tx, `DELETE FROM inbox WHERE user_id = $1 AND id = $2`, w.UserID, w.NoticeID)
}
