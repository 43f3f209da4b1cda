package sqlite

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/moonhall/moonhall/engine/store/query"
)

// Backup copies a store of any format up to this release's to a new file.
func Backup(path, copyPath string) error {
	if _, err := os.Lstat(copyPath); err == nil {
		return fmt.Errorf("%s exists; a backup never overwrites a file", copyPath)
	}
	source, err := open(path, (*DB).checkFormat)
	if err != nil {
		return err
	}
	defer source.Close()
	return source.copyTo(copyPath, func(string) error { return nil })
}

// copyTo puts a backup in place whole or not at all. ready gets the copy just before that.
func (db *DB) copyTo(path string, ready func(partial string) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	partial := file.Name()
	defer os.Remove(partial)
	damaged, err := db.copyInto(partial)
	if len(damaged) > 0 {
		slog.Warn("the store is damaged; the copy has all that can still be read")
	}
	if i := slices.IndexFunc(damaged, func(table string) bool { return !slices.Contains(mendable, table) }); i >= 0 {
		err = fmt.Errorf("its table %s is damaged; restore an earlier backup", damaged[i])
	}
	if err == nil {
		err = change(partial, func(q query.Querier) error { return setMark(q, true) })
	}
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = ready(partial)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// copyInto fills an empty file, and names the tables of which it could not read every row.
func (db *DB) copyInto(path string) (damaged []string, err error) {
	err = query.Exec(db.reader, `VACUUM INTO $1`, path)
	if !IsDamage(err) {
		return nil, err
	}
	if err := os.Truncate(path, 0); err != nil {
		return nil, err
	}
	return db.copyReadable(path)
}

// copyReadable makes a whole store of a damaged one, as of one moment.
func (db *DB) copyReadable(path string) (damaged []string, err error) {
	from, err := db.reader.Begin()
	if err != nil {
		return nil, err
	}
	defer func() { _ = from.Rollback() }() // it only reads
	type part struct{ kind, name, create string }
	parts, err := query.Collect(from, func(p *part) []any { return []any{&p.kind, &p.name, &p.create} },
		`SELECT type, name, sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*' AND tbl_name NOT GLOB $1 ORDER BY type <> 'table'`, keptDamaged+"*")
	if err != nil {
		return nil, err
	}
	whole := connect(path, "", 1)
	err = query.Transact(whole, func(to query.Querier) error {
		for _, p := range parts {
			if err := query.Exec(to, p.create); err != nil {
				return err
			} else if p.kind != "table" {
				continue
			}
			if complete, err := salvage(from, to, p.name); err != nil {
				return err
			} else if !complete {
				damaged = append(damaged, p.name)
			}
		}
		return nil
	})
	return damaged, errors.Join(err, whole.Close())
}

// change works on a file that nothing else has open.
func change(path string, work func(query.Querier) error) error {
	db := connect(path, writerSettings, 1)
	return errors.Join(work(db), db.Close())
}

func syncFolder(path string) error {
	if runtime.GOOS == "windows" { // it has no such call
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

var errEmpty = errors.New("it is empty")

func (db *DB) checkFormat() error {
	version, err := db.visit()
	if err == nil && version == 0 {
		return errEmpty
	}
	return err
}

// leaveBackup runs when a server first starts on a backup. Its games may have gone further after the
// backup was made, so each is marked as having gone back.
func (db *DB) leaveBackup(tx query.Querier) error {
	if isBackup, err := isMarked(tx); err != nil || !isBackup {
		return err
	}
	running, err := query.Collect(tx, query.Itself[string], `SELECT id FROM games WHERE ended_at IS NULL`)
	for _, game := range running {
		err = errors.Join(err, db.journal.games.WentBack(tx, game))
	}
	return errors.Join(err, setMark(tx, false))
}
