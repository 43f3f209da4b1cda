package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// signInMemory is how long a sign-in is remembered after it expires, as the clocks of nodes differ.
const signInMemory = time.Hour

// UseSignIn notes that a sign-in through a provider is over. It gives ErrNotFound if it already was.
func (i Identities) UseSignIn(state string, expiresAt time.Time) error {
	return errors.Join(
		query.Exec(i.store.writer, `DELETE FROM used_sign_ins WHERE expires_at < $1`, time.Now().Add(-signInMemory).UnixMilli()),
		query.Change(i.store.writer, `INSERT INTO used_sign_ins (state, expires_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, state, expiresAt.UnixMilli()))
}

// Unlink takes a user's subject at an issuer from them, if they have one.
func (i Identities) Unlink(userID, issuer string) error {
	return query.Exec(i.store.writer, `DELETE FROM identities WHERE user_id = $1 AND issuer = $2`, userID, issuer)
}
