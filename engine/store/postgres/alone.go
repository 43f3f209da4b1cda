package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

// lockSilence frees the lock of a server whose machine has died.
const lockSilence = 30 * time.Second

var errInUse = fmt.Errorf("%w; stop that one, or give both the same --nats", backend.ErrInUse)

// Open opens or makes the store of a server that is in no cluster, and takes the
// hall and every game.
func Open(url string, games backend.Games) (*DB, error) { return openAlone(url, games, lockSilence) }

func openAlone(url string, games backend.Games, silence time.Duration) (*DB, error) {
	return open(url, statementTimeout, func(db *DB, config *pgx.ConnConfig) error {
		db.games = games
		if err := db.lock(config, silence); err != nil {
			return err
		}
		if err := migrate(config); err != nil {
			return err
		}
		return query.Transact(db.writer, db.takeAll)
	})
}

// lock keeps other servers out until the store closes or the process dies.
func (db *DB) lock(config *pgx.ConnConfig, silence time.Duration) error {
	session := pool(config, 1, urgentTimeout, map[string]string{"idle_session_timeout": millis(silence), "lock_timeout": "1s"})
	ctx, stop := context.WithCancel(context.Background())
	db.unlock = func() error {
		stop()
		return session.Close()
	}
	err := query.Exec(session, `SELECT pg_advisory_lock(`+aloneLock+`)`)
	if codeOf(err) == lockNotAvailable {
		return errInUse
	}
	// The lock is for a clear refusal. The epoch is what guards the data.
	db.relock = func() {
		const take = `SELECT pg_try_advisory_lock(` + aloneLock + `)`
		if query.Exec(session, take) != nil {
			_ = query.Exec(session, take) // the first try may only have found the old connection broken
		}
	}
	go func() {
		for {
			select {
			case <-time.After(silence / 30):
				db.relock()
			case <-ctx.Done():
				return
			}
		}
	}()
	return err
}

func (db *DB) takeAll(tx query.Querier) error {
	if _, err := evict(tx, `lease_until < clock_timestamp()`); err != nil {
		return err
	}
	_, err := query.One(tx, func(*struct{}) []any { return []any{&db.hallEpoch, &db.clock} },
		`UPDATE hall SET epoch = epoch + 1 WHERE NOT EXISTS (SELECT FROM nodes) RETURNING epoch, clock`)
	if errors.Is(err, query.ErrNotFound) {
		return errInUse
	} else if err != nil {
		return err
	}
	return backend.ParkGames(tx, db.clock)
}
