package store

import (
	"errors"
	"slices"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/engine/store/sqlite"
)

// Restored says what a restore has done. The rest is zero if the replaced store was unused.
type Restored struct {
	sqlite.Restored
	// DamagedTables are those of the replaced store that could be read only in part.
	DamagedTables []string
	// These count what was carried over. Bans and Admins go both ways.
	NewUsers, Deletions, Bans, Passwords, Admins, EndedTokens, Results, Voided int
	// WentBack lists the running games that have lost moves, and Lost those that were
	// begun after the backup.
	WentBack, Lost []string
}

// Restore replaces a SQLite store, which no server may be using, with a copy of a backup. Sign-ups, bans,
// deletions and other rights lost since the backup are applied to the copy too.
func Restore(backup, path string) (done Restored, err error) {
	if address.IsURL(path) || address.IsURL(backup) {
		return done, errors.New("this restores only a SQLite store; for PostgreSQL, use pg_restore, or moonhall migrate")
	}
	done.Restored, err = sqlite.Restore(backup, path, new(flags).games(), func(restored *sqlite.DB, replaced sqlite.Replaced) error {
		done.DamagedTables = replaced.DamagedTables
		r := &restoring{done: &done, restored: newStore(restored, &flags{}), replaced: newStore(replaced.DB, &flags{})}
		if err := query.Transact(r.restored.writer, r.carryUsers); err != nil {
			return err
		}
		if err := query.Transact(r.restored.writer, r.carryGames); err != nil {
			return err
		}
		if err := query.Transact(r.restored.writer, r.carryModeration); err != nil {
			return err
		}
		return r.carryDeletions()
	})
	return done, err
}

// restoring is a restore under way. The writer of restored also sees the schema "replaced".
type restoring struct {
	done               *Restored
	restored, replaced *Store
}

func (r *restoring) isWhole(table string) bool { return !slices.Contains(r.done.DamagedTables, table) }

// usersInBoth is SQL for the ids of the users of whom the replaced store knows better.
const usersInBoth = `(SELECT id FROM main.users JOIN replaced.users USING (id))`

// carryUsers adds those who signed up after the backup, and gives everyone the names,
// passwords, rights, identities, tokens, friends and blocks that they last had. Service keys go with them.
func (r *restoring) carryUsers(tx query.Querier) error {
	const pairs = ` FROM main.users AS old JOIN replaced.users AS new USING (id) WHERE NOT new.deleted`
	_, err := query.One(tx, func(*struct{}) []any { return []any{&r.done.Bans, &r.done.Passwords, &r.done.Admins} },
		`SELECT count(*) FILTER (WHERE old.banned <> new.banned), count(*) FILTER (WHERE old.password <> new.password),
		count(*) FILTER (WHERE old.admin <> new.admin)`+pairs)
	if err != nil {
		return err
	}
	changed, err := query.Collect(tx, query.Itself[string],
		`SELECT id FROM (SELECT * FROM replaced.users WHERE id IN `+usersInBoth+` AND NOT deleted EXCEPT SELECT * FROM main.users)`)
	if err != nil {
		return err
	}
	added, err := query.Collect(tx, query.Itself[string], `SELECT id FROM replaced.users WHERE NOT deleted AND id NOT IN (SELECT id FROM main.users)`)
	if err != nil {
		return err
	}
	r.done.NewUsers = len(added)
	// A guest whose token was only damaged would lose their user for good. An account can sign in again.
	signedOut, err := query.Collect(tx, query.Itself[string], `DELETE FROM main.tokens WHERE hash NOT IN (SELECT hash FROM replaced.tokens)
		AND user_id IN (SELECT id FROM replaced.users WHERE $1 OR name_key IS NOT NULL) RETURNING user_id`, r.isWhole("tokens"))
	r.done.EndedTokens = len(signedOut)
	for _, id := range slices.Concat(changed, added) {
		// A name may have passed from one user to another, whose row then goes first.
		err = errors.Join(err, query.Exec(tx, `UPDATE main.users SET name_key = ' ' || id
			WHERE name_key = (SELECT name_key FROM replaced.users WHERE id = $1)`, id),
			query.Exec(tx, `REPLACE INTO main.users SELECT * FROM replaced.users WHERE id = $1`, id))
	}
	for _, id := range slices.Concat(changed, signedOut) {
		err = errors.Join(err, addTask(tx, RecheckUser, id))
	}
	const theirs = ` WHERE user_id IN ` + usersInBoth
	return errors.Join(err,
		query.Exec(tx, `DELETE FROM main.relations WHERE $1`, r.isWhole("relations")),
		query.Exec(tx, `REPLACE INTO main.relations SELECT * FROM replaced.relations`),
		query.Exec(tx, `INSERT INTO main.tokens SELECT * FROM replaced.tokens`+theirs+` ON CONFLICT DO UPDATE SET expires_at = excluded.expires_at, unused = excluded.unused`),
		query.Exec(tx, `REPLACE INTO main.identities SELECT * FROM replaced.identities`),
		query.Exec(tx, `INSERT OR IGNORE INTO main.events SELECT * FROM replaced.events WHERE type = $1`, EventUserDeleted),
		query.Exec(tx, `DELETE FROM main.service_keys`), // one that cannot be read may have been revoked
		query.Exec(tx, `INSERT INTO main.service_keys SELECT * FROM replaced.service_keys`),
		query.Exec(tx, `REPLACE INTO main.vacations SELECT * FROM replaced.vacations`),
		query.Exec(tx, `DELETE FROM main.resets`+theirs),
		query.Exec(tx, `REPLACE INTO main.resets SELECT * FROM replaced.resets`+theirs),
		query.Exec(tx, `DELETE FROM main.chat_webhooks`+theirs),
		query.Exec(tx, `REPLACE INTO main.chat_webhooks SELECT * FROM replaced.chat_webhooks`+theirs),
		query.Exec(tx, `DELETE FROM main.subscriptions`+theirs),
		query.Exec(tx, `REPLACE INTO main.subscriptions SELECT * FROM replaced.subscriptions WHERE token_hash IN (SELECT hash FROM main.tokens)`))
}

// carryDeletions comes last, so that it also clears what has just been carried over. A
// user who came and went after the backup may be in such games.
func (r *restoring) carryDeletions() error {
	writer := r.restored.writer
	deleted, err := query.Collect(writer, query.Itself[string], `SELECT id FROM main.users WHERE NOT deleted AND id IN (SELECT id FROM replaced.users WHERE deleted)`)
	r.done.Deletions = len(deleted)
	for _, id := range deleted {
		err = errors.Join(err, r.restored.DeleteUser(id), addTask(writer, RecheckUser, id))
	}
	return errors.Join(err, query.Exec(writer, `INSERT OR IGNORE INTO main.users SELECT * FROM replaced.users WHERE deleted AND id IN (SELECT user_id FROM main.players)`))
}
