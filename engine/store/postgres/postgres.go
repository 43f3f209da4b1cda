// Package postgres keeps the store in PostgreSQL, for a lone server or a cluster.
package postgres

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// A statement on the way of a move gives up soon, so that play pauses.
	urgentTimeout    = 5 * time.Second
	statementTimeout = time.Minute
	poolSize         = 4
)

// The advisory locks of one schema.
const (
	migrationLock = `hashtext('moonhall migration ' || current_schema())`
	aloneLock     = `hashtext('moonhall alone ' || current_schema())`
)

// DB is a backend.Backend.
type DB struct {
	reader, writer *sql.DB
	// urgent serves the journal, the lease, claims and the hall's reads: one goroutine each.
	urgent *sql.DB
	games  backend.Games
	format int
	// node is "" for a server that runs alone.
	node string
	// hallEpoch is the one that AsHall must find.
	hallEpoch int64
	// These are set for a server that runs alone.
	clock  int64
	unlock func() error
	relock func()
}

// Visit opens an existing store for a tool.
func Visit(url string) (*DB, error) {
	return open(url, statementTimeout, func(db *DB, _ *pgx.ConnConfig) error { return backend.RefuseOlder(db.format) })
}

// open connects. A transaction that stands idle for frozenAfter is ended, so that a
// frozen process holds no rows.
func open(url string, frozenAfter time.Duration, prepare func(*DB, *pgx.ConnConfig) error) (*DB, error) {
	if _, err := address.Parse(url, "postgres", "postgresql"); err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// Its text has the URL, with the password hidden only in some of its places.
		cause := err.Error()[strings.LastIndex(err.Error(), "`")+1:]
		return nil, fmt.Errorf("cannot open the store %s%s", address.Public(url), cause)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = urgentTimeout
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "moonhall"
	}
	config.RuntimeParams["default_transaction_isolation"] = "read committed"
	config.RuntimeParams["idle_session_timeout"] = "0"
	writing := map[string]string{"idle_in_transaction_session_timeout": millis(frozenAfter)}
	db := &DB{relock: func() {}}
	// A new connection may mean that PostgreSQL has restarted, and forgotten its locks.
	relocking := stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		db.relock()
		return syncCommits(ctx, conn)
	})
	db.reader = pool(config, poolSize, statementTimeout, map[string]string{"default_transaction_isolation": "repeatable read"})
	db.writer = pool(config, poolSize, statementTimeout, writing, relocking)
	db.urgent = pool(config, poolSize, urgentTimeout, writing, relocking)
	db.format, err = backend.Format(db.reader, `(SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()) AS tables`)
	if err == nil {
		err = prepare(db, config)
	}
	if err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot open the store %s: %w", address.Public(url), err)
	}
	return db, nil
}

func millis(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }

func pool(config *pgx.ConnConfig, size int, timeout time.Duration, settings map[string]string, options ...stdlib.OptionOpenDB) *sql.DB {
	config = config.Copy()
	maps.Copy(config.RuntimeParams, settings)
	config.Tracer = statementGuard{timeout}
	db := stdlib.OpenDB(*config, append([]stdlib.OptionOpenDB{stdlib.OptionAfterConnect(syncCommits)}, options...)...)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

// syncCommits has a commit wait for the disk, as players are shown it next. Any other
// level that the operator chose does too, and says how replicas are waited for.
func syncCommits(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), FALSE)`)
	return err
}

func migrate(config *pgx.ConnConfig) error {
	// Nodes may start together, so they take turns.
	turn, db := stdlib.OpenDB(*config), stdlib.OpenDB(*config)
	defer turn.Close()
	defer db.Close()
	if err := query.Exec(turn, `SELECT pg_advisory_lock(`+migrationLock+`)`); err != nil {
		return err
	}
	return backend.Migrate(db, goose.DialectPostgres, migrations)
}

// Reader is backend.Backend's.
func (db *DB) Reader() *sql.DB { return db.reader }

// HallReader is backend.Backend's.
func (db *DB) HallReader() *sql.DB { return db.urgent }

// Writer is backend.Backend's.
func (db *DB) Writer() *sql.DB { return db.writer }

// Dialect is backend.Backend's.
func (*DB) Dialect() backend.Dialect {
	return backend.Dialect{
		Position: `strpos`, ForUpdate: ` FOR UPDATE`, ForShare: ` FOR SHARE`, Remote: true,
		ClockOfGame: `coalesce((SELECT clock FROM nodes WHERE nodes.id = games.node), (SELECT clock FROM hall))`,
		GiveWay:     `SET LOCAL lock_timeout = '50ms'`,
	}
}

// Clock is backend.Backend's.
func (db *DB) Clock() int64 { return db.clock }

// Unpacked is backend.Backend's. Each commit goes straight to packs.
func (*DB) Unpacked(query.Querier, string) ([]backend.Segment, error) { return nil, nil }

// AsHall is backend.Backend's.
func (db *DB) AsHall(work func(query.Querier) error) error {
	return pipelined(db.writer, statementTimeout, func(tx query.Querier) error {
		_, err := query.One(tx, query.Itself[int], `SELECT 1 FROM hall WHERE epoch = $1 AND coalesce(node, '') = $2 FOR UPDATE`, db.hallEpoch, db.node)
		if errors.Is(err, query.ErrNotFound) {
			return ErrDeposed
		} else if err != nil {
			return err
		}
		return work(tx)
	})
}

// Close is backend.Backend's.
func (db *DB) Close() error {
	err := errors.Join(db.urgent.Close(), db.reader.Close(), db.writer.Close())
	if db.unlock != nil {
		err = errors.Join(err, db.unlock())
	}
	return err
}
