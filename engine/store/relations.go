package store

import (
	"errors"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// Stances reads those of two users towards each other.
func (s *Store) Stances(userID, otherID string) (stances hall.Stances, _ error) {
	type row struct{ own, blocks bool }
	rows, err := query.Collect(s.reader, func(r *row) []any { return []any{&r.own, &r.blocks} },
		`SELECT user_id = $1, blocks FROM relations WHERE user_id = $1 AND other_id = $2 OR user_id = $2 AND other_id = $1`, userID, otherID)
	for _, r := range rows {
		stance := hall.WantsFriend
		if r.blocks {
			stance = hall.Blocks
		}
		if r.own {
			stances.Own = stance
		} else {
			stances.Other = stance
		}
	}
	return stances, err
}

// Blocked lists whom a user has blocked, sorted.
func (s *Store) Blocked(userID string) ([]string, error) {
	return query.Collect(s.reader, query.Itself[string], `SELECT other_id FROM relations WHERE user_id = $1 AND blocks ORDER BY other_id`, userID)
}

// BlockedBy lists who has blocked a user, sorted.
func (s *Store) BlockedBy(userID string) ([]string, error) {
	return query.Collect(s.reader, query.Itself[string], `SELECT user_id FROM relations WHERE other_id = $1 AND blocks = TRUE ORDER BY user_id`, userID)
}

const (
	// mutual is SQL about a row of relations, which a friend wish answers.
	mutual = `EXISTS (SELECT 1 FROM relations AS back WHERE back.user_id = relations.other_id AND back.other_id = relations.user_id AND NOT back.blocks)`
	wishes = `SELECT other_id FROM relations WHERE user_id = $1 AND NOT blocks`
)

// contactIDs has SQL for those who stand in each relation to the user $1. It agrees with hall.Stances.
var contactIDs = map[string]string{
	wire.RelationFriend:  wishes + ` AND ` + mutual,
	wire.RelationSent:    wishes + ` AND NOT ` + mutual,
	wire.RelationBlocked: `SELECT other_id FROM relations WHERE user_id = $1 AND blocks`,
	wire.RelationReceived: `SELECT user_id FROM relations WHERE other_id = $1 AND blocks = FALSE
		AND NOT EXISTS (SELECT 1 FROM relations AS own WHERE own.user_id = $1 AND own.other_id = relations.user_id)`,
}

// Contacts lists those who stand to a user in a relation other than wire.RelationNone, the newest user first.
func (s *Store) Contacts(userID, relation string, page Page) ([]wire.Contact, error) {
	return query.Collect(s.reader, func(c *wire.Contact) []any { return identityFields(&c.Identity) },
		`SELECT `+identityColumns+` FROM users WHERE id IN (`+contactIDs[relation]+`) AND id < $2 AND NOT deleted ORDER BY id DESC LIMIT $3`,
		userID, page.before(), page.Limit)
}

// ReadRelate gathers what the hall needs to decide a change. It gives ErrNotFound if either user is unknown.
func (s *Store) ReadRelate(change hall.RelationChange) (hall.Relate, error) {
	count := func(ids, userID string) (int, error) {
		return query.One(s.reader, query.Itself[int], `SELECT count(*) FROM (`+ids+`) AS counted`, userID)
	}
	user, userErr := s.User(change.UserID)
	other, otherErr := s.User(change.OtherID)
	stances, stancesErr := s.Stances(change.UserID, change.OtherID)
	blocked, blockedErr := s.Blocked(change.UserID)
	friends, friendsErr := count(wishes, change.UserID)
	requests, requestsErr := count(contactIDs[wire.RelationReceived], change.OtherID)
	return hall.Relate{
		RelationChange: change, User: user.Identity, Other: other.Identity, Before: stances, Friends: friends, Requests: requests, Blocked: blocked,
	}, errors.Join(userErr, otherErr, stancesErr, blockedErr, friendsErr, requestsErr)
}

// UsersNamed lists the account whose folded name is nameKey, and the guests of that name who can still sign in.
func (s *Store) UsersNamed(name, nameKey string, page Page) ([]Identity, error) {
	return query.Collect(s.reader, identityFields, `SELECT `+identityColumns+` FROM users WHERE NOT banned AND id IN (
			SELECT id FROM users WHERE name_key = $2 UNION ALL
			SELECT id FROM users WHERE name_key IS NULL AND lower(name) = lower($1) AND EXISTS (SELECT 1 FROM tokens WHERE user_id = users.id))
		AND id < $3 ORDER BY id DESC LIMIT $4`, name, nameKey, page.before(), page.Limit)
}

func saveStance(tx query.Querier, w hall.SaveStance) error {
	if w.Stance == hall.Neutral {
		return query.Exec(tx, `DELETE FROM relations WHERE user_id = $1 AND other_id = $2`, w.UserID, w.OtherID)
	}
	return query.Exec(tx, `INSERT INTO relations (user_id, other_id, blocks) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, other_id) DO UPDATE SET blocks = excluded.blocks`, w.UserID, w.OtherID, w.Stance == hall.Blocks)
}

func forgetRelations(tx query.Querier, userID string) error {
	return query.Exec(tx, `DELETE FROM relations WHERE user_id = $1 OR other_id = $1`, userID)
}

// loadBlocks adds those of the users who wait in queues.
func loadBlocks(tx query.Querier, saved *hall.Saved) (err error) {
	saved.Blocks, err = query.Collect(tx, func(b *hall.Block) []any { return []any{&b.UserID, &b.OtherID} },
		`SELECT user_id, other_id FROM relations WHERE blocks AND user_id IN (SELECT user_id FROM tickets) ORDER BY other_id`)
	return err
}
