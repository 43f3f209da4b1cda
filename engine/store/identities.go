package store

import (
	"errors"
	"slices"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store/query"
)

// ServiceIssuer is the issuer of the subjects that a back end signs in. A provider's is its URL.
const ServiceIssuer = "service"

// MaxSignIns bounds the tokens of a user with an identity, as a back end may ask for one at each visit.
// It counts the used and the unused apart, so that neither kind ends the other.
const MaxSignIns = 100

// ErrIdentityTaken says that a subject has a user already, or that the user has another subject of that issuer.
var ErrIdentityTaken = errors.New("that identity is taken")

// Identities is the part of a store that knows who a user is to a back end or to a provider of sign-ins.
type Identities struct{ store *Store }

// IdentitiesIn returns that part.
func IdentitiesIn(s *Store) Identities { return Identities{s} }

// Subject is a user as an issuer knows them.
type Subject struct {
	Issuer, ID string
	// WantedName is the last that the issuer gave. The user's may be another.
	WantedName string
}

// Identified is the user of a Subject.
type Identified struct {
	User
	WantedName string
}

// User finds the user of a subject.
func (i Identities) User(issuer, subject string) (Identified, error) {
	return query.One(i.store.reader, func(u *Identified) []any { return append(userFields(&u.User), &u.WantedName) },
		selectUsers+`, wanted_name FROM identities JOIN users ON users.id = user_id WHERE issuer = $1 AND subject = $2`, issuer, subject)
}

// Issuers lists those that know a user.
func (i Identities) Issuers(userID string) ([]string, error) {
	return query.Collect(i.store.reader, query.Itself[string], `SELECT issuer FROM identities WHERE user_id = $1 ORDER BY issuer`, userID)
}

// IsOfBackEnd says whether a back end signs a user in.
func (i Identities) IsOfBackEnd(userID string) (bool, error) {
	issuers, err := i.Issuers(userID)
	return slices.Contains(issuers, ServiceIssuer), err
}

func addIdentity(tx query.Querier, subject Subject, userID string) error {
	err := query.Change(tx, `INSERT INTO identities (issuer, subject, user_id, wanted_name) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		subject.Issuer, subject.ID, userID, subject.WantedName)
	if errors.Is(err, ErrNotFound) {
		return ErrIdentityTaken
	}
	return err
}

// Create adds the account of a subject, which has no token yet.
func (i Identities) Create(subject Subject, user User) error {
	return i.store.transact(i.store.writer, func(tx query.Querier) error {
		if err := addIdentity(tx, subject, user.ID); err != nil {
			return err
		}
		return createUser(tx, user, names.Key(user.Name))
	})
}

// lock keeps a user from being changed or deleted until the transaction ends.
func (i Identities) lock(tx query.Querier, userID string) (User, error) {
	return query.One(tx, userFields, selectUsers+` FROM users WHERE id = $1 AND NOT deleted`+i.store.db.Dialect().ForUpdate, userID)
}

// Link gives a subject to a user. A guest becomes an account with the given name.
func (i Identities) Link(subject Subject, userID, name string) error {
	return i.store.transact(i.store.writer, func(tx query.Querier) error {
		user, err := i.lock(tx, userID)
		if err == nil {
			err = addIdentity(tx, subject, userID)
		}
		if err != nil || !user.Guest {
			return err
		}
		user.Name, user.Guest = name, false
		return upgrade(tx, user, names.Key(name))
	})
}

// Rename gives a subject's user a name, and remembers the one that was wanted.
func (i Identities) Rename(subject Subject, userID, name string) error {
	return i.store.transact(i.store.writer, func(tx query.Querier) error {
		if err := rename(tx, i.store.db.Dialect().ForUpdate, userID, name, names.Key(name)); err != nil {
			return err
		}
		return query.Exec(tx, `UPDATE identities SET wanted_name = $3 WHERE user_id = $1 AND issuer = $2`, userID, subject.Issuer, subject.WantedName)
	})
}

// AddToken gives a user a token that is unused so far. Past MaxSignIns of a kind, those that would expire first end.
func (i Identities) AddToken(userID string, token Token) error {
	return i.store.transact(i.store.writer, func(tx query.Querier) error {
		if _, err := i.lock(tx, userID); err != nil {
			return err
		}
		const trim = `DELETE FROM tokens WHERE user_id = $1 AND unused = $2 AND hash NOT IN (
			SELECT hash FROM tokens WHERE user_id = $1 AND unused = $2 ORDER BY expires_at DESC LIMIT $3)`
		token.Unused = true
		return errors.Join(query.Exec(tx, trim, userID, true, MaxSignIns-1), query.Exec(tx, trim, userID, false, MaxSignIns), saveToken(tx, userID, token))
	})
}

// SetBot marks an account as a program's, or as a person's, and leaves a task so that the hall hears of it.
// A program's running games are unrated for good.
func (i Identities) SetBot(userID string, bot bool) error {
	err := i.store.transact(i.store.writer, func(tx query.Querier) error {
		return errors.Join(query.Change(tx, `UPDATE users SET bot = $2 WHERE id = $1 AND name_key IS NOT NULL`, userID, bot),
			addTask(tx, RecheckUser, userID))
	})
	if err != nil || !bot {
		return err
	}
	running, err := query.Collect(i.store.reader, query.Itself[string],
		`SELECT id FROM players JOIN games ON games.id = game_id WHERE user_id = $1 AND ended_at IS NULL AND rated`, userID)
	for _, id := range running { // one at a time, as commits lock games in their own order
		err = errors.Join(err, query.Exec(i.store.writer, `UPDATE games SET rated = FALSE WHERE id = $1 AND ended_at IS NULL`, id))
	}
	return err
}
