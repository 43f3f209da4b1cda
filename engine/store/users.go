package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// ErrNameTaken says that an account has that name.
var ErrNameTaken = errors.New("that name is taken")

// Identity is what anyone may know of a user.
type Identity = wire.Identity

// User is a guest or an account.
type User = wire.User

// Token is the stored half of a bearer token.
type Token struct {
	Hash      string
	ExpiresAt time.Time
	// Unused marks one that was given for an identity, until it is first extended.
	Unused bool
}

const identityColumns = `users.id, name, name_key IS NULL, bot`

func identityFields(u *Identity) []any { return []any{&u.ID, &u.Name, &u.Guest, &u.Bot} }

const selectUsers = `SELECT ` + identityColumns + `, admin, banned, banned_by, ban_reason, created_at, password, moderator, muted_until, held_for <> ''`

func userFields(u *User) []any {
	return append(identityFields(&u.Identity), &u.Admin, &u.Banned, &u.BannedBy, &u.BanReason, &u.CreatedAt, &u.Password, &u.Moderator, &u.MutedUntil, &u.Held)
}

// User finds a user by id.
func (s *Store) User(id string) (User, error) {
	return query.One(s.reader, userFields, selectUsers+` FROM users WHERE id = $1 AND NOT deleted`, id)
}

// Account finds the account whose folded name is nameKey.
func (s *Store) Account(nameKey string) (User, error) {
	return query.One(s.reader, userFields, selectUsers+` FROM users WHERE name_key = $1`, nameKey)
}

// Users lists users, newest first: all, or those with search as their id or in their name,
// or whose id ends in what follows a #.
func (s *Store) Users(search string, page Page) ([]User, error) {
	return query.Collect(s.reader, userFields, selectUsers+` FROM users
		WHERE id < $1 AND NOT deleted AND (id = $2 OR '#' || substr(id, length(id) + 2 - length($2)) = $2 OR `+s.db.Dialect().Position+`(lower(name), lower($2)) > 0) ORDER BY id DESC LIMIT $3`, page.before(), search, page.Limit)
}

// UserByToken finds the token of a hash, and whose it is.
func (s *Store) UserByToken(hash string, now time.Time) (User, Token, error) {
	var expiresAt int64
	var unused bool
	user, err := query.One(s.reader, func(u *User) []any { return append(userFields(u), &expiresAt, &unused) },
		selectUsers+`, expires_at, unused FROM tokens JOIN users ON users.id = user_id WHERE hash = $1 AND expires_at > $2`, hash, now.UnixMilli())
	return user, Token{hash, time.UnixMilli(expiresAt), unused}, err
}

// claimName returns what goes in name_key. Guests may share a name, but not
// with an account.
func claimName(tx query.Querier, user Identity, nameKey string) (any, error) {
	_, err := query.One(tx, query.Itself[string], `SELECT id FROM users WHERE name_key = $1 AND id <> $2`, nameKey, user.ID)
	switch {
	case err == nil:
		return nil, ErrNameTaken
	case !errors.Is(err, ErrNotFound):
		return nil, err
	case user.Guest:
		return nil, nil
	}
	return nameKey, nil
}

// CreateUser adds a user with a first token.
func (s *Store) CreateUser(user User, nameKey string, token Token) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		if err := createUser(tx, user, nameKey); err != nil {
			return err
		}
		return saveToken(tx, user.ID, token)
	})
}

func createUser(tx query.Querier, user User, nameKey string) error {
	key, err := claimName(tx, user.Identity, nameKey)
	if err != nil {
		return err
	}
	return query.Exec(tx, `INSERT INTO users (id, name, name_key, password, created_at, bot) VALUES ($1, $2, $3, $4, $5, $6)`,
		user.ID, user.Name, key, user.Password, user.CreatedAt, user.Bot)
}

// Rename changes a user's name.
func (s *Store) Rename(id, name, nameKey string) error {
	return s.transact(s.writer, func(tx query.Querier) error { return rename(tx, s.db.Dialect().ForUpdate, id, name, nameKey) })
}

func rename(tx query.Querier, forUpdate, id, name, nameKey string) error {
	user, err := query.One(tx, userFields, selectUsers+` FROM users WHERE id = $1 AND NOT deleted`+forUpdate, id)
	if err != nil {
		return err
	}
	key, err := claimName(tx, user.Identity, nameKey)
	if err != nil {
		return err
	}
	return query.Exec(tx, `UPDATE users SET name = $2, name_key = $3 WHERE id = $1`, id, name, key)
}

// Upgrade makes an account of a guest, whose token stays good. It gives
// ErrNotFound if the user is no guest.
func (s *Store) Upgrade(user User, nameKey string) error {
	return s.transact(s.writer, func(tx query.Querier) error { return upgrade(tx, user, nameKey) })
}

func upgrade(tx query.Querier, user User, nameKey string) error {
	key, err := claimName(tx, user.Identity, nameKey)
	if err != nil {
		return err
	}
	return query.Change(tx, `UPDATE users SET name = $2, name_key = $3, password = $4 WHERE id = $1 AND name_key IS NULL AND NOT deleted`,
		user.ID, user.Name, key, user.Password)
}

// SetPassword changes an account's password, and revokes all its tokens but one.
func (s *Store) SetPassword(id, password, keptTokenHash string) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		return errors.Join(
			query.Change(tx, `UPDATE users SET password = $2 WHERE id = $1`, id, password),
			query.Exec(tx, `DELETE FROM resets WHERE user_id = $1`, id),
			query.Exec(tx, `DELETE FROM tokens WHERE user_id = $1 AND hash <> $2`, id, keptTokenHash))
	})
}

// SetAdmin grants or takes the admin role.
func (s *Store) SetAdmin(id string, admin bool) error {
	return query.Change(s.writer, `UPDATE users SET admin = $2 WHERE id = $1`, id, admin)
}

// SetBanned bans a user, or lifts the ban.
func (s *Store) SetBanned(id string, banned bool, by wire.Moderation) error {
	return s.transact(s.writer, func(tx query.Querier) error { return setBanned(tx, id, banned, by) })
}

// AddToken gives a user another token, unless their password has changed since
// it was checked; that is ErrNotFound.
func (s *Store) AddToken(user User, token Token) error {
	return query.Change(s.writer, `INSERT INTO tokens (hash, user_id, expires_at)
		SELECT $1, id, $3 FROM users WHERE id = $2 AND password = $4`+s.db.Dialect().ForShare,
		token.Hash, user.ID, token.ExpiresAt.UnixMilli(), user.Password)
}

func saveToken(q query.Querier, userID string, token Token) error {
	return query.Exec(q, `INSERT INTO tokens (hash, user_id, expires_at, unused) VALUES ($1, $2, $3, $4)`, token.Hash, userID, token.ExpiresAt.UnixMilli(), token.Unused)
}

// HasToken says whether a user is signed in anywhere.
func (s *Store) HasToken(userID string) (bool, error) {
	return query.One(s.reader, query.Itself[bool], `SELECT EXISTS (SELECT 1 FROM tokens WHERE user_id = $1)`, userID)
}

// ExtendToken moves a token's expiry, and notes that it is in use.
func (s *Store) ExtendToken(token Token) error {
	return query.Exec(s.writer, `UPDATE tokens SET expires_at = $2, unused = FALSE WHERE hash = $1`, token.Hash, token.ExpiresAt.UnixMilli())
}

// RevokeTokens deletes one of a user's tokens, or with "" all of them.
func (s *Store) RevokeTokens(userID, hash string) error {
	return s.transact(s.writer, func(tx query.Querier) error {
		return errors.Join(query.Exec(tx, `DELETE FROM tokens WHERE user_id = $1 AND ($2 = '' OR hash = $2)`, userID, hash), forgetStrandedWebhook(tx, userID))
	})
}
