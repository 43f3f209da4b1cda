package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// SetReset stores an account's reset link, in place of any other.
func (s *Store) SetReset(userID string, reset Token) error {
	return query.Exec(s.writer, `INSERT INTO resets (user_id, hash, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (user_id) DO UPDATE SET hash = $2, expires_at = $3`, userID, reset.Hash, reset.ExpiresAt.UnixMilli())
}

// UserByReset finds whose reset link a hash is.
func (s *Store) UserByReset(hash string, now time.Time) (User, error) {
	return query.One(s.reader, userFields, selectUsers+` FROM resets JOIN users ON users.id = user_id WHERE hash = $1 AND expires_at > $2`, hash, now.UnixMilli())
}

// Reset uses a link up, stores the user's password, and leaves them one token. It gives
// ErrNotFound if the link has been used.
func (s *Store) Reset(user User, resetHash string, token Token) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		return errors.Join(
			query.Exec(tx, `UPDATE users SET password = $2 WHERE id = $1`, user.ID, user.Password),
			query.Change(tx, `DELETE FROM resets WHERE user_id = $1 AND hash = $2`, user.ID, resetHash),
			query.Exec(tx, `DELETE FROM tokens WHERE user_id = $1`, user.ID),
			saveToken(tx, user.ID, token))
	})
}
