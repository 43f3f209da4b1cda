package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/moonhall/moonhall/internal/address"
)

//go:embed migrations/*.sql migrations/postgres/*.sql
var migrations embed.FS

// FormatVersion is the number of the last migration.
const FormatVersion = 2

const (
	writerSettings = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)&_pragma=synchronous(full)"
	readerSettings = "mode=ro&_pragma=busy_timeout(5000)"
)

// Open opens or makes the store of a server, and brings it up to this release's
// format. Only one server may have it open. path may be a postgres:// URL.
func Open(path string) (*Store, error) {
	if address.IsURL(path) {
		return openPostgres(path, statementTimeout, (*Store).runAlone)
	}
	// The file holds seeds and password hashes; SQLite's side files copy its mode.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the store: %w", err)
	}
	return open(path, func(s *Store, file string) error {
		if err := s.takeLock(file); err != nil {
			return err
		}
		if err := s.migrate(); err != nil {
			return err
		}
		return s.transact(s.writer, func(tx querier) error {
			if err := s.recoverJournal(tx); err != nil {
				return err
			}
			return parkGames(tx, s.Clock())
		})
	})
}

// Visit opens an existing store for a tool, whether or not a server has it open.
func Visit(path string) (*Store, error) {
	if address.IsURL(path) {
		return openPostgres(path, statementTimeout, func(s *Store, _ *pgx.ConnConfig) error { return s.refuseOlder() })
	}
	return open(path, func(s *Store, _ string) error { return s.refuseOlder() })
}

func (s *Store) refuseOlder() error {
	version, err := s.formatVersion()
	if err == nil && version < FormatVersion {
		return errors.New("it is empty or from an older release; run moonhall serve on it once")
	}
	return err
}

func (s *Store) refuseNewer() error {
	version, err := s.formatVersion()
	if err == nil && version > FormatVersion {
		return fmt.Errorf("it is from a newer release of Moonhall (format %d; this one knows %d) and was left untouched", version, FormatVersion)
	}
	return err
}

func open(path string, prepare func(s *Store, file string) error) (*Store, error) {
	file, err := filepath.EvalSymlinks(path)
	if err == nil {
		file, err = filepath.Abs(file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	s := &Store{reader: connect(file, readerSettings, max(2, runtime.GOMAXPROCS(0))), writer: connect(file, writerSettings, 1)}
	// Only the reader has touched the file when it is refused.
	if err = s.refuseNewer(); err == nil {
		err = prepare(s, file)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot open the store %s: %w", path, err)
	}
	return s, nil
}

func connect(file, settings string, connections int) *sql.DB {
	location := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(file), RawQuery: settings}
	db := sql.OpenDB(sqliteConnector(location.String()))
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func (s *Store) formatVersion() (int, error) {
	tables, err := one(s.reader, func(count *[2]int) []any { return []any{&count[0], &count[1]} },
		`SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM `+
			s.dialect(`sqlite_schema`, `(SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()) AS tables`))
	switch {
	case err != nil || tables[0] == 0:
		return 0, err
	case tables[1] == 0:
		return 0, errors.New("it is some other program's database")
	}
	return one(s.reader, itself[int], `SELECT coalesce(max(version_id), 0) FROM goose_db_version`)
}

// takeLock holds an empty database beside the store in exclusive mode. That is
// a file lock on every system, and it dies with the process.
func (s *Store) takeLock(file string) error {
	s.lock = connect(file+"-lock", "_pragma=busy_timeout(300)&_pragma=locking_mode(exclusive)&_pragma=journal_mode(off)", 1)
	err := exec(s.lock, `BEGIN EXCLUSIVE; COMMIT`)
	var failure *sqlite.Error
	if errors.As(err, &failure) && failure.Code()&0xff == sqlite3.SQLITE_BUSY {
		return errors.New("another Moonhall server is using it; stop that one, or give this one its own --data")
	}
	return err
}

func (s *Store) migrate() error {
	folder, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, folder)
	if err != nil {
		return err
	}
	_, err = provider.Up(context.Background())
	return err
}

// Backup writes a consistent copy of the store to a new file.
func (s *Store) Backup(path string) error {
	if s.postgres != nil {
		return errors.New("this copies only a SQLite store; for PostgreSQL, use pg_dump, which is also safe while servers run")
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists; a backup never overwrites a file", path)
	}
	// A copy that is cut short must not look like a backup.
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	err = exec(s.reader, `VACUUM INTO $1`, partial.Name())
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
