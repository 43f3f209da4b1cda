// Package store keeps what must outlive the process: users, rooms, rules, journals
// and results. It has the SQL that both databases share; packages sqlite and
// postgres have the rest, behind backend.Backend.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/postgres"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/engine/store/sqlite"
	"github.com/moonhall/moonhall/scheduler"
)

// FormatVersion is the number of the last migration.
const FormatVersion = backend.FormatVersion

var (
	// ErrNotFound says that there is no such row.
	ErrNotFound = query.ErrNotFound
	// ErrDamaged marks stored data that cannot be read.
	ErrDamaged = query.ErrDamaged
	// ErrInUse refuses a second server.
	ErrInUse = backend.ErrInUse
)

// Store is an open store. It is safe for concurrent use.
type Store struct {
	db             backend.Backend
	reader, writer *sql.DB
	flags          *flags
}

// flags are shared by a store and those that a node makes of it.
type flags struct{ damaged, wantsTurns atomic.Bool }

func (f *flags) games() backend.Games {
	return backend.Games{End: endGame, Reopen: reopenGame, WentBack: wentBack, SetTurns: func(tx query.Querier, gameID string, turns []scheduler.Turn) error {
		if f.wantsTurns.Load() {
			if err := addTurnEvents(tx, gameID, turns); err != nil {
				return err
			}
		}
		return setTurns(tx, gameID, turns)
	}}
}

func newStore(db backend.Backend, f *flags) *Store {
	return &Store{db: db, reader: db.Reader(), writer: db.Writer(), flags: f}
}

func (f *flags) opened(db backend.Backend, err error) (*Store, error) {
	if err != nil {
		return nil, err
	}
	return newStore(db, f), nil
}

// Open opens or makes the store of a server, and brings it up to this release's
// format. Only one server may have it open. path may be a postgres:// URL.
func Open(path string) (*Store, error) {
	f := &flags{}
	if address.IsURL(path) {
		return f.opened(postgres.Open(path, f.games()))
	}
	return f.opened(sqlite.Open(path, f.games()))
}

// Visit opens an existing store for a tool, whether or not a server has it open.
func Visit(path string) (*Store, error) {
	f := &flags{}
	if address.IsURL(path) {
		return f.opened(postgres.Visit(path))
	}
	return f.opened(sqlite.Visit(path))
}

// Close closes the store.
func (s *Store) Close() error { return s.db.Close() }

// Clock is the last reading that was committed before the store was opened.
func (s *Store) Clock() int64 { return s.db.Clock() }

// Commit is scheduler.Journal's.
func (s *Store) Commit(clockMillis int64, writes []scheduler.Write) error {
	return s.noteDamage(s.db.Commit(clockMillis, writes))
}

// IsRemote says whether the store is a server, which can be away while nothing is written.
func (s *Store) IsRemote() bool { return s.db.Dialect().Remote }

// Backup writes a consistent copy of a SQLite store to a new file, even while a server
// of this or an older release has it open.
func Backup(path, copyPath string) error {
	if address.IsURL(path) {
		return errors.New("this copies only a SQLite store; for PostgreSQL, use pg_dump, which is also safe while servers run")
	}
	return sqlite.Backup(path, copyPath)
}

// CopyTo copies a SQLite store that has just been opened into an empty one on PostgreSQL.
func (s *Store) CopyTo(target *Store) ([]postgres.Copied, error) {
	into, ok := target.db.(*postgres.DB)
	if !ok || s.IsRemote() {
		return nil, errors.New("a store is copied only from SQLite to PostgreSQL")
	}
	return into.CopyFrom(s.reader, s.Clock())
}

// IsAway says whether an error of the store comes of a full or failing disk, or of
// losing PostgreSQL, so that trying again later may succeed.
func IsAway(err error) bool { return sqlite.IsAway(err) || postgres.IsAway(err) }

// Damaged says whether the store has met data that it cannot read, or its file is malformed.
func (s *Store) Damaged() bool {
	file, isFile := s.db.(*sqlite.DB)
	return s.flags.damaged.Load() || isFile && file.Damaged()
}

// noteDamage gives ErrDamaged for a database's own word of it.
func (s *Store) noteDamage(err error) error {
	if err == nil {
		return nil
	}
	if file, isFile := s.db.(*sqlite.DB); isFile && sqlite.IsDamage(err) {
		file.NoteDamage()
	}
	if !errors.Is(err, ErrDamaged) && (sqlite.IsDamage(err) || postgres.IsDamage(err)) {
		err = fmt.Errorf("%w; restore a backup: %w", ErrDamaged, err)
	}
	if errors.Is(err, ErrDamaged) {
		s.flags.damaged.Store(true)
	}
	return err
}

func (s *Store) transact(pool *sql.DB, work func(query.Querier) error) error {
	err := query.Transact(pool, work)
	if postgres.IsNameClash(err) {
		return ErrNameTaken
	}
	return err
}
