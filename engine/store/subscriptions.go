package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// MaxSubscriptions is how many browsers of a user get alerts. The oldest give way.
const MaxSubscriptions = 10

// Subscription is how Web Push reaches one browser.
type Subscription struct {
	Endpoint, P256dh, Auth string
	// Site is the server's address, as that browser knows it.
	Site string
}

// Subscribe ties a subscription to a token, and takes it from any other. The turns
// that the user has now get their reminders.
func (s *Store) Subscribe(userID, tokenHash string, sub Subscription) error {
	now := time.Now().UnixMilli()
	return s.transactYielding(func(tx query.Querier) error {
		return errors.Join(
			query.Exec(tx, `DELETE FROM subscriptions WHERE token_hash = $1 OR endpoint = $2`, tokenHash, sub.Endpoint),
			query.Exec(tx, `DELETE FROM subscriptions WHERE user_id = $1 AND token_hash NOT IN (
				SELECT token_hash FROM subscriptions WHERE user_id = $1 ORDER BY created_at DESC LIMIT $2)`, userID, MaxSubscriptions-1),
			query.Exec(tx, `INSERT INTO subscriptions (token_hash, user_id, endpoint, p256dh, auth, site, created_at)
				SELECT hash, user_id, $2, $3, $4, $5, $6 FROM tokens WHERE hash = $1 ON CONFLICT DO NOTHING`,
				tokenHash, sub.Endpoint, sub.P256dh, sub.Auth, sub.Site, now),
			remindOfTurns(tx, userID, now))
	})
}

// remindOfTurns makes reminders due for the turns that began when nothing could reach their user.
func remindOfTurns(tx query.Querier, userID string, now int64) error {
	return query.Exec(tx, `UPDATE turns SET alert = 'reminder', alert_at = $2 WHERE user_id = $1 AND alert = 'turn' AND alert_at IS NULL`, userID, now)
}

// Unsubscribe deletes the subscription of a token.
func (s *Store) Unsubscribe(tokenHash string) error {
	return query.Exec(s.writer, `DELETE FROM subscriptions WHERE token_hash = $1`, tokenHash)
}

// DropSubscription deletes one that its push service no longer knows.
func (s *Store) DropSubscription(endpoint string) error {
	return query.Exec(s.writer, `DELETE FROM subscriptions WHERE endpoint = $1`, endpoint)
}

// Subscriptions lists those of a user.
func (s *Store) Subscriptions(userID string) ([]Subscription, error) {
	return query.Collect(s.reader, func(s *Subscription) []any { return []any{&s.Endpoint, &s.P256dh, &s.Auth, &s.Site} },
		`SELECT endpoint, p256dh, auth, site FROM subscriptions WHERE user_id = $1 ORDER BY created_at`, userID)
}
