// Package account knows who a user is: guests, accounts, passwords and tokens.
package account

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// The refusals that a caller may need to tell apart.
var (
	ErrBadToken      = &game.Refusal{Code: "unauthorized", Message: "the token is unknown, expired or revoked"}
	ErrWrongLogin    = &game.Refusal{Code: "unauthorized", Message: "wrong name or password"}
	ErrWrongPassword = &game.Refusal{Code: "wrong_password", Message: "the current password is wrong"}
	errNameTaken     = &game.Refusal{Code: "name_taken", Message: "an account has that name"}
	errNotGuest      = &game.Refusal{Code: game.CodeInvalid, Message: "you already have an account"}
	errNoPassword    = &game.Refusal{Code: game.CodeInvalid, Message: "a guest has no password; register first"}
)

// CodeBanned is that of the refusal which tells a user who banned them, and why.
const CodeBanned = "banned"

func banned(user store.User) error {
	return &game.Refusal{Code: CodeBanned, Message: user.Ban().Sentence("banned you")}
}

// Accounts signs users up and in.
type Accounts struct {
	store    *store.Store
	lifetime time.Duration
	hasher   *hasher
	siteName atomic.Pointer[string]
}

// New makes Accounts whose tokens expire after lifetime without use.
func New(s *store.Store, lifetime time.Duration) *Accounts {
	return &Accounts{store: s, lifetime: lifetime, hasher: newHasher()}
}

// Grant is a user with a new token, which is stored only as its hash.
type Grant = wire.Grant

// Caller is a user who has shown a good token.
type Caller struct {
	store.User
	TokenHash string `json:"-"`
	token     string
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

func (a *Accounts) grant(user store.User, save func(store.Token) error) (Grant, error) {
	token := rand.Text()
	if err := save(store.Token{Hash: hashToken(token), ExpiresAt: time.Now().Add(a.lifetime)}); err != nil {
		return Grant{}, Explain(err)
	}
	return Grant{Token: token, User: user}, nil
}

// Explain gives the refusal for a name that the store finds taken.
func Explain(err error) error {
	if errors.Is(err, store.ErrNameTaken) {
		return errNameTaken
	}
	return err
}

func newUser(name string) store.User {
	return store.User{Identity: store.Identity{ID: store.NewID(), Name: name, Guest: true}, CreatedAt: time.Now().UnixMilli()}
}

// Guest makes a user who has a token and no password.
func (a *Accounts) Guest(name string) (Grant, error) {
	name, err := a.CleanNameFor(store.User{}, name)
	if err != nil {
		return Grant{}, err
	}
	user := newUser(name)
	return a.grant(user, func(token store.Token) error { return a.store.CreateUser(user, names.Key(name), token) })
}

// Register makes an account. Given a guest, it makes it of them, with their history
// and their token.
func (a *Accounts) Register(name, password string, guest *Caller) (Grant, error) {
	user := newUser("")
	if guest != nil {
		user = guest.User
	}
	name, err := a.cleanOwnName(user, name)
	if err != nil {
		return Grant{}, err
	}
	user.Name, user.Guest = name, false
	user.Password, err = a.hasher.hash(password)
	if err != nil {
		return Grant{}, err
	}
	if guest == nil {
		return a.grant(user, func(token store.Token) error { return a.store.CreateUser(user, names.Key(name), token) })
	}
	// A second token would outlast the signing out of this one, in any tab that has it.
	switch err := a.store.Upgrade(user, names.Key(name)); {
	case errors.Is(err, store.ErrNotFound):
		return Grant{}, errNotGuest
	case err != nil:
		return Grant{}, Explain(err)
	}
	return Grant{Token: guest.token, User: user}, nil
}

// Login gives an account a new token.
func (a *Accounts) Login(name, password string) (Grant, error) {
	user, err := a.store.Account(names.Key(name))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Grant{}, err
	}
	if err := a.hasher.verify(password, user.Password); err != nil {
		return Grant{}, err
	}
	if user.Banned {
		return Grant{}, banned(user)
	}
	grant, err := a.grant(user, func(token store.Token) error { return a.store.AddToken(user, token) })
	if errors.Is(err, store.ErrNotFound) {
		err = ErrWrongLogin
	}
	return grant, err
}

// Authenticate finds whose token this is, and keeps the token alive. It gives a
// banned user with their refusal.
func (a *Accounts) Authenticate(token string) (Caller, error) {
	now, hash := time.Now(), hashToken(token)
	user, stored, err := a.store.UserByToken(hash, now)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return Caller{}, ErrBadToken
	case err != nil:
		return Caller{}, err
	case user.Banned:
		return Caller{User: user, TokenHash: hash}, banned(user)
	}
	// Renewing is a write, so it is done seldom, and a full disk keeps nobody out.
	if stored.Unused || stored.ExpiresAt.Sub(now) < a.lifetime-a.lifetime/30 {
		_ = a.store.ExtendToken(store.Token{Hash: hash, ExpiresAt: now.Add(a.lifetime)})
	}
	return Caller{user, hash, token}, nil
}

// Keep renews a token until release is called, as an open connection is a use of it.
func (a *Accounts) Keep(token string) (release func()) {
	var mutex sync.Mutex
	var timer *time.Timer // nil once released
	every := a.lifetime / 20
	mutex.Lock()
	defer mutex.Unlock()
	timer = time.AfterFunc(every, func() {
		_, _ = a.Authenticate(token) // whoever revokes a token closes its connection
		mutex.Lock()
		defer mutex.Unlock()
		if timer != nil {
			timer.Reset(every)
		}
	})
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		timer.Stop()
		timer = nil
	}
}

// Rename returns the caller under their new name.
func (a *Accounts) Rename(caller Caller, name string) (store.User, error) {
	var err error
	caller.Name, err = a.cleanOwnName(caller.User, name)
	if err == nil {
		err = Explain(a.store.Rename(caller.ID, caller.Name, names.Key(caller.Name)))
	}
	return caller.User, err
}

// ChangePassword also revokes every token but the caller's.
func (a *Accounts) ChangePassword(caller Caller, current, password string) error {
	if caller.Guest {
		return errNoPassword
	} else if caller.Password == "" {
		return errSignsInElsewhere
	}
	if err := a.checkPassword(caller, current); err != nil {
		return err
	}
	hash, err := a.hasher.hash(password)
	if err != nil {
		return err
	}
	return a.store.SetPassword(caller.ID, hash, caller.TokenHash)
}

func (a *Accounts) checkPassword(caller Caller, password string) error {
	err := a.hasher.verify(password, caller.Password)
	if errors.Is(err, ErrWrongLogin) {
		return ErrWrongPassword
	}
	return err
}

// Confirm checks the password of an account that is about to be deleted. Not every user has one to give.
func (a *Accounts) Confirm(caller Caller, password string) error {
	if caller.Password == "" {
		return nil
	}
	return a.checkPassword(caller, password)
}
