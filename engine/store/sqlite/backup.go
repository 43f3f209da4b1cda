package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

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
	return source.copyTo(copyPath, func() error { return nil })
}

// copyTo puts a copy in place whole or not at all. ready is called just before that.
func (db *DB) copyTo(path string, ready func() error) error {
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	err = query.Exec(db.reader, `VACUUM INTO $1`, partial.Name())
	if IsDamage(err) {
		slog.Warn("the store is damaged; the copy has all that can still be read")
		err = errors.Join(partial.Truncate(0), db.copyReadable(partial.Name()))
	}
	if err = errors.Join(err, partial.Sync(), partial.Close()); err == nil {
		err = ready()
	}
	if err == nil {
		err = os.Rename(partial.Name(), path)
	}
	if err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// copyReadable makes a whole store of a damaged one, as of one moment.
func (db *DB) copyReadable(path string) error {
	from, err := db.reader.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = from.Rollback() }() // it only reads
	type part struct{ kind, name, create string }
	parts, err := query.Collect(from, func(p *part) []any { return []any{&p.kind, &p.name, &p.create} },
		`SELECT type, name, sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*' AND tbl_name NOT GLOB $1 ORDER BY type <> 'table'`, keptDamaged+"*")
	if err != nil {
		return err
	}
	whole := connect(path, "", 1)
	return errors.Join(query.Transact(whole, func(to query.Querier) (err error) {
		for i := 0; i < len(parts) && err == nil; i++ {
			if err = query.Exec(to, parts[i].create); err == nil && parts[i].kind == "table" {
				err = salvage(from, to, parts[i].name)
			}
		}
		return err
	}), whole.Close())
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

// Restore puts a copy of a backup in the place of a store that no server is using.
// It returns the name under which the old store is kept, or "" if there was none.
func Restore(backup, path string) (kept string, err error) {
	source, err := open(backup, (*DB).checkBackup)
	if err != nil {
		return "", err
	}
	defer source.Close()
	file, err := resolve(path)
	if errors.Is(err, fs.ErrNotExist) {
		file, err = filepath.Abs(path)
	}
	if err != nil {
		return "", err
	} else if file == source.file {
		return "", errors.New("the backup and the store are the same file")
	}
	held, err := takeLock(file, lockPatience)
	if errors.Is(err, errInUse) {
		return "", fmt.Errorf("a server is using %s; stop it first", path)
	} else if err != nil {
		return "", err
	}
	defer held.Close()

	// Links keep the old store whole under both names until the one rename.
	err = source.copyTo(file, func() error {
		if !hasContent(file) {
			return remove(file + "-journal")
		}
		kept = file + ".before-restore-" + fileTime()
		for _, suffix := range []string{"", "-wal", "-journal"} {
			if err := os.Link(file+suffix, kept+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot keep the old store; move it away yourself: %w", err)
			}
		}
		return remove(file + "-journal")
	})
	if err != nil {
		return "", err
	}
	return kept, errors.Join(remove(file+"-wal"), remove(file+"-shm"))
}

func (db *DB) checkFormat() error {
	version, err := db.visit()
	if err == nil && version == 0 {
		return errors.New("it is empty")
	}
	return err
}

func (db *DB) checkBackup() error {
	verdict, err := "", db.checkFormat()
	if err == nil {
		verdict, err = query.One(db.reader, query.Itself[string], `PRAGMA quick_check(1)`)
	}
	if IsDamage(err) {
		verdict = err.Error()
	} else if err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("it is damaged, or no backup: %q", verdict)
}
