package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/moonhall/moonhall/internal/address"
)

const (
	// A statement on the way of a move gives up soon, so that play pauses.
	urgentTimeout    = 5 * time.Second
	statementTimeout = time.Minute
	poolSize         = 4
)

// postgres is what a Store on PostgreSQL has beyond one on SQLite.
type postgres struct {
	// urgent serves the journal, the lease and claims: one goroutine each.
	urgent *sql.DB
	// node is "" for a server that runs alone.
	node string
	// hallEpoch is the one that Apply must find.
	hallEpoch int64
}

// IsRemote says whether the store is a server, which can be away while nothing is written.
func (s *Store) IsRemote() bool { return s.postgres != nil }

// openPostgres connects. A transaction that stands idle for frozenAfter is ended,
// so that a frozen process holds no rows.
func openPostgres(url string, frozenAfter time.Duration, prepare func(*Store, *pgx.ConnConfig) error) (*Store, error) {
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
	writing := map[string]string{"idle_in_transaction_session_timeout": strconv.FormatInt(frozenAfter.Milliseconds(), 10)}
	s := &Store{
		reader:   pool(config, poolSize, statementTimeout, map[string]string{"default_transaction_isolation": "repeatable read"}),
		writer:   pool(config, poolSize, statementTimeout, writing),
		postgres: &postgres{urgent: pool(config, poolSize, urgentTimeout, writing)},
	}
	if err = s.refuseNewer(); err == nil {
		err = prepare(s, config)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot open the store %s: %w", address.Public(url), err)
	}
	return s, nil
}

func pool(config *pgx.ConnConfig, size int, timeout time.Duration, settings map[string]string) *sql.DB {
	config = config.Copy()
	maps.Copy(config.RuntimeParams, settings)
	config.Tracer = statementGuard{timeout}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

// statementGuard gives each statement a deadline, which holds even if the server
// has vanished, and arguments that PostgreSQL takes.
type statementGuard struct{ timeout time.Duration }

type cancelKey struct{}

func (g statementGuard) TraceQueryStart(ctx context.Context, _ *pgx.Conn, query pgx.TraceQueryStartData) context.Context {
	for i, arg := range query.Args {
		query.Args[i] = storable(arg)
	}
	ctx, cancel := context.WithTimeout(ctx, g.timeout)
	return context.WithValue(ctx, cancelKey{}, cancel)
}

func (statementGuard) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryEndData) {
	ctx.Value(cancelKey{}).(context.CancelFunc)()
}

// storable mends text that PostgreSQL refuses. A rule's error may hold any bytes,
// and would otherwise fail every commit that it is in.
func storable(value any) any {
	if text, ok := value.(string); ok {
		return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
	}
	return value
}

// The advisory locks of one schema.
const (
	migrationLock = `hashtext('moonhall migration ' || current_schema())`
	aloneLock     = `hashtext('moonhall alone ' || current_schema())`
)

func migratePostgres(config *pgx.ConnConfig) error {
	// Nodes may start together, so they take turns.
	turn, db := stdlib.OpenDB(*config), stdlib.OpenDB(*config)
	defer turn.Close()
	defer db.Close()
	folder, err := fs.Sub(migrations, "migrations/postgres")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, folder)
	if err == nil {
		err = exec(turn, `SELECT pg_advisory_lock(`+migrationLock+`)`)
	}
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return err
}

var errInUse = errors.New("another Moonhall server is using it; stop that one, or give both the same --nats")

// runAlone takes the hall and every game, for a server that is in no cluster.
func (s *Store) runAlone(config *pgx.ConnConfig) error {
	// The lock dies with the process, or with its silence if its machine does.
	s.lock = pool(config, 1, urgentTimeout, map[string]string{"idle_session_timeout": "30s", "lock_timeout": "1s"})
	err := exec(s.lock, `SELECT pg_advisory_lock(`+aloneLock+`)`)
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == "55P03" { // lock_not_available
		return errInUse
	}
	if err == nil {
		err = migratePostgres(config)
	}
	if err != nil {
		return err
	}
	return s.transact(s.writer, func(tx querier) error {
		if _, err := evict(tx, `lease_until < clock_timestamp()`); err != nil {
			return err
		}
		_, err := one(tx, func(*struct{}) []any { return []any{&s.postgres.hallEpoch, &s.journal.clock} },
			`UPDATE hall SET epoch = epoch + 1 WHERE NOT EXISTS (SELECT FROM nodes) RETURNING epoch, clock`)
		if errors.Is(err, ErrNotFound) {
			return errInUse
		} else if err != nil {
			return err
		}
		return parkGames(tx, s.Clock())
	})
}

// ErrDeposed refuses the writes of a server whose place another has taken.
var ErrDeposed = errors.New("another server has taken over from this one")

// asHall runs a transaction of the one server that may write the hall.
func (s *Store) asHall(work func(querier) error) error {
	p := s.postgres
	if p == nil {
		return s.transact(s.writer, work)
	}
	return s.pipelined(func(tx querier) error {
		_, err := one(tx, itself[int], `SELECT 1 FROM hall WHERE epoch = $1 AND coalesce(node, '') = $2 FOR UPDATE`, p.hallEpoch, p.node)
		if errors.Is(err, ErrNotFound) {
			return ErrDeposed
		} else if err != nil {
			return err
		}
		return work(tx)
	})
}

// IsAway says whether an error of the store comes of a full or failing disk, or of
// losing PostgreSQL, so that trying again later may succeed.
func IsAway(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return slices.Contains([]int{sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY}, failure.Code()&0xff)
	}
	_, notConnected := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	failure, answered := errors.AsType[*pgconn.PgError](err)
	return notConnected || broken || answered && isPassing(failure) ||
		slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed, context.DeadlineExceeded},
			func(cause error) bool { return errors.Is(err, cause) })
}

// isPassing covers a session that was ended, a want of resources such as disk (class
// 53), a failing disk (58), and a database that takes no writes for now.
func isPassing(failure *pgconn.PgError) bool {
	return failure.SeverityUnlocalized == "FATAL" || failure.SeverityUnlocalized == "PANIC" ||
		strings.HasPrefix(failure.Code, "53") || strings.HasPrefix(failure.Code, "58") || failure.Code == "25006"
}

// nameClash is ErrNameTaken if two transactions claimed a name at once.
func nameClash(err error) error {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.ConstraintName == "one_account_for_a_name" {
		return ErrNameTaken
	}
	return err
}

// dialect picks the piece of SQL for the store's kind.
func (s *Store) dialect(sqlite, postgres string) string {
	if s.postgres != nil {
		return postgres
	}
	return sqlite
}
