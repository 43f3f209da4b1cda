package backend

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/moonhall/moonhall/engine/store/query"
)

// FormatVersion is the number of the last migration.
const FormatVersion = 3

// The first release ran a host program's goose migrations too. Those that are numbered
// by their time can be told from ours.
const foreignVersion = 1_000_000

// Format returns that of a database, 0 for an empty one, and refuses one that this
// release must not touch. tables is SQL for a table of its tables, by name.
func Format(q query.Querier, tables string) (int, error) {
	counts, err := query.One(q, func(count *[2]int) []any { return []any{&count[0], &count[1]} },
		`SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM `+tables)
	switch {
	case err != nil || counts[0] == 0:
		return 0, err
	case counts[1] == 0:
		return 0, errors.New("it is some other program's database")
	}
	version, err := query.One(q, query.Itself[int], `SELECT coalesce(max(version_id), 0) FROM goose_db_version WHERE version_id < $1`, foreignVersion)
	if version > FormatVersion {
		err = fmt.Errorf("it is from a newer release of Moonhall (format %d; this one knows %d) and was left untouched", version, FormatVersion)
	}
	return version, err
}

// ErrEmpty refuses a tool a database on which no server has run.
var ErrEmpty = errors.New("it is empty; run moonhall serve on it once")

// RefuseOlder is for a tool, which does not migrate.
func RefuseOlder(version int) error {
	if version == 0 {
		return ErrEmpty
	} else if version < FormatVersion {
		return errors.New("it is from an older release; run moonhall serve on it once")
	}
	return nil
}

// Migrate brings a database up to FormatVersion, by the folder migrations in files.
func Migrate(db *sql.DB, dialect goose.Dialect, files fs.FS) error {
	folder, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	// A host program may have registered migrations for a database of its own.
	provider, err := goose.NewProvider(dialect, db, folder, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	version, err := provider.GetDBVersion(context.Background())
	if err == nil && version >= foreignVersion {
		err = query.Exec(db, `DELETE FROM goose_db_version WHERE version_id >= $1`, foreignVersion)
	}
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return err
}
