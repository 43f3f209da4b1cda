package engine

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// Caller is a user who has shown a good token.
type Caller = account.Caller

// Guest makes a user who has a token and no password.
func (f *Front) Guest(name string) (wire.Grant, error) { return f.accounts.Guest(name) }

// Login gives an account a new token.
func (f *Front) Login(name, password string) (wire.Grant, error) {
	return f.accounts.Login(name, password)
}

// Authenticate finds whose token this is.
func (f *Front) Authenticate(token string) (Caller, error) { return f.accounts.Authenticate(token) }

// KeepToken keeps a token from expiring, for an open connection, until release is called.
func (f *Front) KeepToken(token string) (release func()) { return f.accounts.Keep(token) }

// Register makes an account. Given a guest, it makes it of them, with their history.
func (f *Front) Register(name, password string, guest *Caller) (wire.Grant, error) {
	grant, err := f.accounts.Register(name, password, guest)
	if guest == nil {
		return grant, err
	}
	return grant, f.changed(guest.ID, err)
}

// Rename changes a user's name. A game that has begun keeps the old one.
func (f *Front) Rename(caller Caller, name string) (wire.User, error) {
	user, err := f.accounts.Rename(caller, name)
	return user, f.changed(caller.ID, err)
}

// ChangePassword also signs the user out everywhere else.
func (f *Front) ChangePassword(caller Caller, current, password string) error {
	return f.changed(caller.ID, f.accounts.ChangePassword(caller, current, password))
}

// IssueReset returns a token with which an account's password can be set once.
func (f *Front) IssueReset(userID string) (string, error) {
	user, err := f.store.User(userID)
	if errors.Is(err, store.ErrNotFound) {
		return "", records.ErrNoSuchUser
	} else if err != nil {
		return "", err
	}
	return account.IssueReset(f.store, user)
}

// Reset sets a password by such a token, and signs its user out everywhere else.
func (f *Front) Reset(resetToken, password string) (wire.Grant, error) {
	grant, err := f.accounts.Reset(resetToken, password)
	return grant, f.changed(grant.User.ID, err)
}

// Confirm checks the caller's password, if they have one.
func (f *Front) Confirm(caller Caller, password string) error {
	return f.accounts.Confirm(caller, password)
}

// Delete deletes the caller, who gives up every seat. An account must give its password.
func (f *Front) Delete(caller Caller, password string) error {
	if err := f.Confirm(caller, password); err != nil {
		return err
	}
	return f.DeleteUser(caller.ID)
}

// DeleteUser deletes any user for good, for an operator.
func (f *Front) DeleteUser(userID string) error {
	err := f.changed(userID, f.store.DeleteUser(userID))
	if errors.Is(err, store.ErrNotFound) {
		return records.ErrNoSuchUser
	} else if err != nil {
		return err
	}
	if err := f.store.PurgeDeleted(); err != nil { // the user is deleted all the same
		f.Logger().Error("cannot clear a deleted user's words from the store's log", "error", err)
	}
	return nil
}

// Logout revokes the caller's token, or with everywhere all their tokens.
func (f *Front) Logout(caller Caller, everywhere bool) error {
	if everywhere {
		caller.TokenHash = ""
	}
	return f.changed(caller.ID, f.store.RevokeTokens(caller.ID, caller.TokenHash))
}

// Ban puts a user out and keeps them out, or with banned false lets them back.
func (f *Front) Ban(userID string, banned bool, by wire.Moderation) error {
	if !banned {
		by = wire.Moderation{}
	}
	err := f.store.SetBanned(userID, banned, by)
	if errors.Is(err, store.ErrNotFound) {
		return records.ErrNoSuchUser
	}
	return f.changed(userID, err)
}

// Users is store.Store's.
func (f *Front) Users(search string, page store.Page) ([]wire.User, error) {
	page.Limit = wire.PageSize(page.Limit)
	return f.store.Users(search, page)
}

const recheckPause = 200 * time.Millisecond

// changed tells the hall that a user's account has changed, unless err says that the change failed. If the
// hall cannot be reached now it is told later, since the change is already stored.
func (f *Front) changed(userID string, err error) error {
	if err == nil && !f.tryRecheck(userID) {
		go func() {
			for f.ctx.Err() == nil && !f.tryRecheck(userID) {
				time.Sleep(recheckPause)
			}
		}()
	}
	return err
}

// tryRecheck gives false if it is worth trying again.
func (f *Front) tryRecheck(userID string) bool {
	err := f.recheck(userID)
	refusal, refused := errors.AsType[*Refusal](err)
	return err == nil || refused && refusal.Code == keeper.ErrFailed.Code
}
