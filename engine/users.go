package engine

import (
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// Guest makes a user who has a token and no password.
func (e *Engine) Guest(name string) (account.Grant, error) { return e.accounts.Guest(name) }

// Login gives an account a new token.
func (e *Engine) Login(name, password string) (account.Grant, error) {
	return e.accounts.Login(name, password)
}

// Authenticate finds whose token this is.
func (e *Engine) Authenticate(token string) (Caller, error) { return e.accounts.Authenticate(token) }

// KeepToken keeps a token from expiring, for an open connection, until release is called.
func (e *Engine) KeepToken(token string) (release func()) { return e.accounts.Keep(token) }

// Register makes an account. Given a guest, it makes it of them, with their history.
func (e *Engine) Register(name, password string, guest *Caller) (account.Grant, error) {
	grant, err := e.accounts.Register(name, password, guest)
	if err == nil && guest != nil {
		e.identify(grant.User.Identity)
	}
	return grant, err
}

// Rename changes a user's name. A game that has begun keeps the old one.
func (e *Engine) Rename(caller Caller, name string) (store.User, error) {
	user, err := e.accounts.Rename(caller, name)
	if err == nil {
		e.identify(user.Identity)
	}
	return user, err
}

func (e *Engine) identify(user store.Identity) {
	e.withMember(user.ID, func(m *member) { e.setIdentity(m, user) })
}

func (e *Engine) setIdentity(m *member, user store.Identity) {
	m.Identity = user
	if r := m.room; r != nil && r.state == Waiting && m.seat != game.Watcher {
		r.Seats[m.seat-1].Name = user.Name
		e.saveRoom(r)
	}
}

func (e *Engine) withMember(userID string, operation func(*member)) {
	if e.front != nil {
		e.front.userChanged(userID)
		return
	}
	e.userChanges.Add(1)
	_ = e.update(func() error { // fails only as the engine closes, and every connection with it
		if m := e.members[userID]; m != nil {
			operation(m)
		}
		return nil
	})
}

// ChangePassword also signs the user out everywhere else.
func (e *Engine) ChangePassword(caller Caller, current, password string) error {
	err := e.accounts.ChangePassword(caller, current, password)
	if err == nil {
		e.signOut(caller.ID, func(tokenHash string) bool { return tokenHash != caller.TokenHash })
	}
	return err
}

// Logout revokes the caller's token, or with everywhere all their tokens.
func (e *Engine) Logout(caller Caller, everywhere bool) error {
	if everywhere {
		caller.TokenHash = ""
	}
	err := e.store.RevokeTokens(caller.ID, caller.TokenHash)
	if err == nil {
		e.signOut(caller.ID, func(tokenHash string) bool { return everywhere || tokenHash == caller.TokenHash })
	}
	return err
}

func (e *Engine) signOut(userID string, revoked func(tokenHash string) bool) {
	e.withMember(userID, func(m *member) {
		if m.session != nil && revoked(m.session.caller.TokenHash) {
			e.hangUp(m, SignedOut)
		}
	})
}
