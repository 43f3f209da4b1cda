package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

const (
	// batchRows bounds a transaction that moves would have to wait for.
	batchRows = 100
	// unusedSnapshotLife outlasts any node that still gives a snapshot to new games.
	unusedSnapshotLife = 7 * 24 * time.Hour
)

// Sweep says what may go beside expired tokens and unused snapshots.
type Sweep struct {
	Now time.Time
	// Retention, unless 0, is the age at which finished games go, and the rules that
	// they alone had. Standings keep what those games added.
	Retention time.Duration
	// Reports go when there is nobody to hear them.
	Reports bool
	// Events go once they are too old, when there is nobody to post them and give them up.
	Events bool
}

// sweeping is one kind of row. A reader finds the keys, however long that takes; the
// writer only checks and deletes by key.
type sweeping struct {
	wanted bool
	find   string // its last parameter is the limit
	args   []any
	remove func(tx query.Querier, key string) error
}

// Sweep deletes what has expired, until it is done or ctx ends.
func (s *Store) Sweep(ctx context.Context, sweep Sweep) error {
	now, expires := sweep.Now.UnixMilli(), sweep.Retention > 0
	unusedSince := now - unusedSnapshotLife.Milliseconds()
	for _, kind := range slices.Concat(s.Tournaments().sweepings(sweep), moderationSweepings(sweep.Now), []sweeping{
		{true, `SELECT hash FROM tokens WHERE expires_at <= $1 LIMIT $2`, []any{now},
			func(tx query.Querier, hash string) error { return removeToken(tx, hash, now) }},
		{true, `SELECT user_id || ' ' || id FROM inbox WHERE expires_at <= $1 LIMIT $2`, []any{now}, removeFromInbox},
		{sweep.Reports, `SELECT id FROM unreported LIMIT $1`, nil, removing(`DELETE FROM unreported WHERE id = $1`)},
		{sweep.Events, `SELECT id FROM events WHERE at < $1 LIMIT $2`, []any{now - EventLife.Milliseconds()}, removeEvent},
		{expires, `SELECT id FROM games WHERE ended_at < $1 AND ` + gameIsFree + ` LIMIT $2`, []any{now - sweep.Retention.Milliseconds()}, removeGame},
		{expires, `SELECT hash FROM rules WHERE ` + rulesAreFree + ` LIMIT $1`, nil, removing(`DELETE FROM rules WHERE hash = $1 AND ` + rulesAreFree)},
		{true, `SELECT id FROM snapshots WHERE seen_at < $1 AND ` + snapshotIsFree + ` LIMIT $2`, []any{unusedSince},
			func(tx query.Querier, id string) error { return removeSnapshot(tx, id, unusedSince) }},
		{true, `SELECT hash FROM contents WHERE ` + contentIsFree + ` LIMIT $1`, nil, removing(`DELETE FROM contents WHERE hash = $1 AND ` + contentIsFree)},
	}) {
		for more := kind.wanted; more && ctx.Err() == nil; {
			keys, err := query.Collect(s.reader, query.Itself[string], kind.find, append(kind.args, batchRows)...)
			if err == nil {
				err = s.removeInTurns(kind, keys)
			}
			if err != nil {
				return err
			}
			more = len(keys) == batchRows
		}
	}
	return nil
}

// removeInTurns gives the writer back every few milliseconds, as rows differ in cost.
func (s *Store) removeInTurns(kind sweeping, keys []string) (err error) {
	const turn = 3 * time.Millisecond
	for len(keys) > 0 && err == nil {
		err = s.transact(s.writer, func(tx query.Querier) (err error) {
			for began := time.Now(); len(keys) > 0 && err == nil && time.Since(began) < turn; keys = keys[1:] {
				err = kind.remove(tx, keys[0])
			}
			return err
		})
	}
	return err
}

const (
	gameIsFree = `NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.id = games.room_id) AND
		NOT EXISTS (SELECT 1 FROM unreported WHERE game_id = games.id) AND NOT EXISTS (SELECT 1 FROM events WHERE game_id = games.id)`
	rulesAreFree = `NOT EXISTS (SELECT 1 FROM games WHERE games.rules = hash) AND
		NOT EXISTS (SELECT 1 FROM rooms WHERE rules_hash = hash)`
	snapshotIsFree = `NOT EXISTS (SELECT 1 FROM games WHERE snapshot = snapshots.id AND snapshot <> '')`
	contentIsFree  = `NOT EXISTS (SELECT 1 FROM pieces WHERE pieces.hash = contents.hash)`
)

func removing(statement string) func(query.Querier, string) error {
	return func(tx query.Querier, key string) error { return query.Exec(tx, statement, key) }
}

// removeToken also deletes a guest who never played and can no longer sign in.
func removeToken(tx query.Querier, hash string, now int64) error {
	userIDs, err := query.Collect(tx, query.Itself[string], `DELETE FROM tokens WHERE hash = $1 AND expires_at <= $2 RETURNING user_id`, hash, now)
	if err != nil || len(userIDs) == 0 {
		return err
	}
	if err := forgetStrandedWebhook(tx, userIDs[0]); err != nil {
		return err
	}
	err = query.Change(tx, `DELETE FROM users WHERE id = $1 AND name_key IS NULL
		AND NOT EXISTS (SELECT 1 FROM tokens WHERE user_id = $1) AND NOT EXISTS (SELECT 1 FROM players WHERE user_id = $1)
		AND NOT EXISTS (SELECT 1 FROM standings WHERE user_id = $1) AND NOT EXISTS (SELECT 1 FROM places WHERE user_id = $1 AND room_id <> '')`, userIDs[0])
	if err != nil {
		return unlessMissing(err)
	}
	return errors.Join(query.Exec(tx, `DELETE FROM places WHERE user_id = $1`, userIDs[0]), query.Exec(tx, `DELETE FROM saves WHERE user_id = $1`, userIDs[0]),
		forgetRelations(tx, userIDs[0]), forgetModeration(tx, userIDs[0]))
}

func removeGame(tx query.Querier, id string) error {
	state, err := query.One(tx, query.Itself[string], `DELETE FROM games WHERE id = $1 AND ended_at IS NOT NULL AND `+gameIsFree+` RETURNING state`, id)
	if err != nil {
		return unlessMissing(err)
	}
	return errors.Join(query.Exec(tx, `UPDATE bookings SET ending = $2 WHERE game_id = $1 AND part_of = '`+wire.MatchGroup+`'`, id, state),
		query.Exec(tx, `DELETE FROM packs WHERE game_id = $1`, id), query.Exec(tx, `DELETE FROM players WHERE game_id = $1`, id), forgetTurns(tx, id))
}

func removeSnapshot(tx query.Querier, id string, unusedSince int64) error {
	if err := query.Change(tx, `DELETE FROM snapshots WHERE id = $1 AND seen_at < $2 AND `+snapshotIsFree, id, unusedSince); err != nil {
		return unlessMissing(err)
	}
	return query.Exec(tx, `DELETE FROM pieces WHERE snapshot = $1`, id)
}

func unlessMissing(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
