package engine

import (
	"errors"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// Outsider is a user for whom a back end or a provider of sign-ins vouches.
type Outsider = account.Outsider

// SignInAs gives a new token to an outsider's account, which it makes the first time.
func (f *Front) SignInAs(outsider Outsider) (wire.Grant, error) {
	grant, changed, err := f.accounts.SignInAs(outsider)
	if changed {
		_ = f.changed(grant.User.ID, nil) // it only gives back the error that it gets
	}
	return grant, err
}

// Link lets a user sign in as an outsider from now on. A guest becomes an account, and keeps their token.
func (f *Front) Link(userID string, outsider Outsider) (wire.User, error) {
	user, err := f.accounts.Link(userID, outsider)
	if errors.Is(err, store.ErrNotFound) {
		return user, records.ErrNoSuchUser
	}
	return user, f.changed(userID, err)
}
