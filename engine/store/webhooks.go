package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// Webhooks is the part of a store that keeps the chat webhook of each user who has one.
type Webhooks struct{ store *Store }

// Webhooks returns that part.
func (s *Store) Webhooks() Webhooks { return Webhooks{s} }

// Webhook is where a user's alerts are posted.
type Webhook struct {
	UserID string
	// URL is a secret, as whoever has it can post there.
	URL      string
	Language string
	// Page is the address of the page, for links to rooms, or "".
	Page string
}

// Of finds a user's, or gives ErrNotFound.
func (w Webhooks) Of(userID string) (Webhook, error) {
	return query.One(w.store.reader, func(h *Webhook) []any { return []any{&h.UserID, &h.URL, &h.Language, &h.Page} },
		`SELECT user_id, url, language, page FROM chat_webhooks WHERE user_id = $1`, userID)
}

// Set replaces a user's. The turns that they have now get their reminders.
func (w Webhooks) Set(hook Webhook) error {
	now := time.Now().UnixMilli()
	return w.store.transactYielding(func(tx query.Querier) error {
		defer w.store.overwriteDeleted(tx)()
		// The lock keeps it from slipping in behind its user's deletion.
		_, err := query.One(tx, query.Itself[int], `SELECT 1 FROM users WHERE id = $1 AND NOT deleted`+w.store.db.Dialect().ForUpdate, hook.UserID)
		if err != nil {
			return err
		}
		return errors.Join(
			query.Exec(tx, `INSERT INTO chat_webhooks (user_id, url, language, page, created_at) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (user_id) DO UPDATE SET url = $2, language = $3, page = $4, created_at = $5`, hook.UserID, hook.URL, hook.Language, hook.Page, now),
			remindOfTurns(tx, hook.UserID, now))
	})
}

// SetLanguage does nothing for a user who has none.
func (w Webhooks) SetLanguage(userID, language string) error {
	return w.overwrite(`UPDATE chat_webhooks SET language = $2 WHERE user_id = $1`, userID, language)
}

// Remove deletes a user's, if they have one.
func (w Webhooks) Remove(userID string) error {
	return w.overwrite(`DELETE FROM chat_webhooks WHERE user_id = $1`, userID)
}

// Drop deletes one that its service no longer knows, unless its user has replaced it meanwhile.
func (w Webhooks) Drop(hook Webhook) error {
	return w.overwrite(`DELETE FROM chat_webhooks WHERE user_id = $1 AND url = $2`, hook.UserID, hook.URL)
}

// overwrite leaves no old copy of a URL in the free space of SQLite's pages.
func (w Webhooks) overwrite(statement string, args ...any) error {
	return w.store.transact(w.store.writer, func(tx query.Querier) error {
		defer w.store.overwriteDeleted(tx)()
		return query.Exec(tx, statement, args...)
	})
}

// forgetStrandedWebhook deletes that of a guest who can no longer sign in to remove it.
func forgetStrandedWebhook(tx query.Querier, userID string) error {
	return query.Exec(tx, `DELETE FROM chat_webhooks WHERE user_id = $1 AND NOT EXISTS (SELECT 1 FROM tokens WHERE user_id = $1)
		AND NOT EXISTS (SELECT 1 FROM users WHERE id = $1 AND name_key IS NOT NULL)`, userID)
}
