package store

import (
	"fmt"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// IDsAtOnce is the most ids that one read may be given.
const IDsAtOnce = 200

// among gives the SQL and the arguments of a list of ids, which follow others.
func among(ids []string, others ...any) (list string, args []any) {
	marks := make([]string, len(ids))
	for i, id := range ids {
		others = append(others, id)
		marks[i] = fmt.Sprint("$", len(others))
	}
	return "(" + strings.Join(marks, ", ") + ")", others
}

// UsersByTokens is UserByToken for many hashes. It leaves out those that are nobody's.
func (s *Store) UsersByTokens(hashes []string, now time.Time) (map[string]User, error) {
	type holder struct {
		User
		hash string
	}
	list, args := among(hashes, now.UnixMilli())
	holders, err := query.Collect(s.reader, func(h *holder) []any { return append(userFields(&h.User), &h.hash) },
		selectUsers+`, hash FROM tokens JOIN users ON users.id = user_id WHERE expires_at > $1 AND hash IN `+list, args...)
	users := make(map[string]User, len(holders))
	for _, h := range holders {
		users[h.hash] = h.User
	}
	return users, err
}

// WithNotices lists those users whose Inbox may hold something, and "" if everyone's may.
func (s *Store) WithNotices(userIDs []string, now time.Time) ([]string, error) {
	list, args := among(append([]string{""}, userIDs...), now.UnixMilli())
	return query.Collect(s.reader, query.Itself[string], `SELECT DISTINCT user_id FROM inbox WHERE expires_at > $1 AND user_id IN `+list, args...)
}

// WithChat lists those rooms in which something has been said.
func (s *Store) WithChat(roomIDs []string) ([]string, error) {
	list, args := among(roomIDs)
	return query.Collect(s.reader, query.Itself[string], `SELECT DISTINCT room_id FROM chat WHERE room_id IN `+list, args...)
}
