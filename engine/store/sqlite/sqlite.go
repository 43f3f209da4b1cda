// Package sqlite keeps the store in one file, for a lone server.
//
// POSIX drops a process's locks on a file when it closes any descriptor of that file.
// So nothing but SQLite may open a store that this process could have open.
package sqlite

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pressly/goose/v3"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// On macOS, a sync stops at the drive's cache without fullfsync.
	writerSettings = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=foreign_keys(on)"
	readerSettings = "mode=ro&_pragma=busy_timeout(5000)"
)

// DB is a backend.Backend.
type DB struct {
	file string
	// writer is the one connection that writes, so that writers queue here and
	// not in SQLite's busy loop.
	writer, reader, hallReader *sql.DB
	// lock is held by a server, and nil for a tool that only visits.
	lock    *lock
	journal journal
	mending sync.Mutex
	damaged atomic.Bool
	// stopCheck is nil unless a server has begun to check the file.
	stopCheck func()
}

// Open opens or makes the store of a server, and brings it up to this release's format.
func Open(path string, games backend.Games) (*DB, error) {
	// The file holds seeds and password hashes; SQLite's side files copy its mode.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the store: %w", err)
	}
	return open(path, func(db *DB) (err error) {
		db.journal.games = games
		db.lock, err = takeLock(db.file, lockPatience)
		if err != nil {
			return err
		}
		return db.prepare()
	})
}

func (db *DB) prepare() error {
	if err := db.clearLeftovers(db.lock); err != nil {
		return err
	}
	// Only the reader has touched the file when it is refused.
	if _, err := db.format(); err != nil {
		return err
	}
	if err := db.beginLog(); err != nil {
		return err
	}
	if err := backend.Migrate(db.writer, goose.DialectSQLite3, migrations); err != nil {
		return err
	}
	err := db.RetryAfterRepair(func() error {
		return query.Transact(db.writer, func(tx query.Querier) error {
			if err := db.recoverJournal(tx); err != nil {
				return err
			}
			return errors.Join(db.leaveBackup(tx), backend.ParkGames(tx, db.Clock()))
		})
	})
	if err != nil {
		return err
	}
	return db.startCheck()
}

// Visit opens an existing store for a tool, whether or not a server has it open.
func Visit(path string) (*DB, error) {
	return open(path, func(db *DB) error {
		version, err := db.visit()
		if err != nil {
			return err
		}
		return backend.RefuseOlder(version)
	})
}

func (db *DB) visit() (format int, err error) {
	if hasContent(db.file+"-wal") || hasContent(db.file+"-journal") {
		held, err := takeLock(db.file, 0)
		if err == nil {
			err = errors.Join(db.clearLeftovers(held), held.Close())
		}
		if err != nil && !errors.Is(err, errInUse) {
			return 0, err
		}
	}
	return db.format()
}

func (db *DB) format() (int, error) { return backend.Format(db.reader, `sqlite_schema`) }

func open(path string, prepare func(*DB) error) (*DB, error) {
	file, err := resolve(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	// A pool touches the file only once it is used.
	db := &DB{file: file, reader: connect(file, readerSettings, max(2, runtime.GOMAXPROCS(0))), writer: connect(file, writerSettings, 1)}
	db.hallReader = connect(file, readerSettings, 1)
	if err := prepare(db); err != nil {
		db.Close()
		if IsDamage(err) {
			err = fmt.Errorf("%w; if it is a store, put a backup in its place with moonhall restore", err)
		}
		return nil, fmt.Errorf("cannot open the store %s: %w", path, err)
	}
	return db, nil
}

// resolve finds the file beside which SQLite keeps its others.
func resolve(path string) (string, error) {
	file, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(file)
}

func connect(file, settings string, connections int) *sql.DB {
	location := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(file), RawQuery: settings}
	db := sql.OpenDB(connector(location.String()))
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// Reader is backend.Backend's.
func (db *DB) Reader() *sql.DB { return db.reader }

// HallReader is backend.Backend's.
func (db *DB) HallReader() *sql.DB { return db.hallReader }

// Writer is backend.Backend's.
func (db *DB) Writer() *sql.DB { return db.writer }

// Dialect is backend.Backend's. With one writer, no row needs a lock.
func (*DB) Dialect() backend.Dialect {
	return backend.Dialect{Position: `instr`, ClockOfGame: `(SELECT clock FROM journal ORDER BY id DESC LIMIT 1)`, GiveWay: `SELECT 1`}
}

// AsHall is backend.Backend's.
func (db *DB) AsHall(work func(query.Querier) error) error { return query.Transact(db.writer, work) }

// LockForEnding is backend.Backend's.
func (*DB) LockForEnding(query.Querier, []string) error { return nil }

// Close is backend.Backend's.
func (db *DB) Close() error {
	if db.stopCheck != nil {
		db.stopCheck()
	}
	if len(db.journal.tails) > 0 {
		_ = query.Transact(db.writer, db.journal.countTails) // without it, this stop counts as a crash
	}
	err := errors.Join(db.reader.Close(), db.hallReader.Close(), db.writer.Close())
	if db.lock != nil {
		err = errors.Join(err, db.lock.Close())
	}
	return err
}
