package account

import (
	"crypto/rand"
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// ResetLifetime is how long a password-reset link is good for.
const ResetLifetime = 24 * time.Hour

var (
	errBadReset   = &game.Refusal{Code: wire.CodeNotFound, Message: "this link has been used or has expired; ask the operator for a new one"}
	errGuestReset = &game.Refusal{Code: wire.CodeConflict, Message: "a guest has no password to reset"}
)

// ResetPath leads from the page's address to where a reset token is used. No request
// carries a fragment, so no log gets the token.
func ResetPath(token string) string { return "#/reset/" + token }

// IssueReset returns a token that sets an account's password once. It ends any earlier one.
func IssueReset(s *store.Store, user store.User) (token string, err error) {
	if user.Guest {
		return "", errGuestReset
	}
	if err := CheckMayAddWayIn(s, user.ID); err != nil {
		return "", err
	}
	token = rand.Text()
	return token, s.SetReset(user.ID, store.Token{Hash: hashToken(token), ExpiresAt: time.Now().Add(ResetLifetime)})
}

// Reset sets a password by a reset token, and signs its user in here and out everywhere else.
func (a *Accounts) Reset(resetToken, password string) (wire.Grant, error) {
	grant, err := a.reset(hashToken(resetToken), password)
	if errors.Is(err, store.ErrNotFound) {
		err = errBadReset
	}
	return grant, err
}

func (a *Accounts) reset(hash, password string) (wire.Grant, error) {
	user, err := a.store.UserByReset(hash, time.Now())
	if err != nil {
		return wire.Grant{}, err
	} else if user.Banned {
		return wire.Grant{}, banned(user)
	}
	user.Password, err = a.hasher.hash(password)
	if err != nil {
		return wire.Grant{}, err
	}
	return a.grant(user, func(token store.Token) error { return a.store.Reset(user, hash, token) })
}
