package store

import (
	"github.com/moonhall/moonhall/engine/store/query"
)

// Unlink takes a user's subject at an issuer from them, if they have one.
func (i Identities) Unlink(userID, issuer string) error {
	return query.Exec(i.store.writer, `DELETE FROM identities WHERE user_id = $1 AND issuer = $2`, userID, issuer)
}
