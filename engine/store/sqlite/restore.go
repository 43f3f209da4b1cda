package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

// Restored is what became of the store that a backup has replaced.
type Restored struct {
	// Kept is the name under which it is kept, or "" if there was none.
	Kept string
	// Unused, unless nil, says why nothing was carried over from it.
	Unused error
}

// Replaced is an open copy of the store that a backup is about to replace.
type Replaced struct {
	*DB
	// DamagedTables lack some of their rows.
	DamagedTables []string
}

// CarryOver amends a copy of a backup. Its writer has the replaced store as the schema "replaced".
type CarryOver func(restored *DB, replaced Replaced) error

// Restore puts a copy of a backup in the place of a store that no server is using. If that
// store can be read, carry amends the copy first.
func Restore(backup, path string, games backend.Games, carry CarryOver) (done Restored, err error) {
	source, err := open(backup, (*DB).checkBackup)
	if err != nil {
		return done, err
	}
	defer source.Close()
	file, err := resolve(path)
	if errors.Is(err, fs.ErrNotExist) {
		file, err = filepath.Abs(path)
	}
	if err != nil {
		return done, err
	} else if file == source.file {
		return done, errors.New("the backup and the store are the same file")
	}
	held, err := takeLock(file, lockPatience)
	if errors.Is(err, errInUse) {
		return done, fmt.Errorf("a server is using %s; stop it first", path)
	} else if err != nil {
		return done, err
	}
	defer held.Close()

	err = source.copyTo(file, func(partial string) error {
		if !hasContent(file) {
			done.Unused = errors.New("there was none")
			return remove(file + "-journal")
		}
		err := amend(partial, file, held, games, carry)
		if unusable, ok := errors.AsType[unusableStore](err); ok {
			done.Unused = unusable.error
		} else if err != nil {
			return err
		}
		done.Kept = file + ".before-restore-" + fileTime()
		return errors.Join(keep(file, done.Kept), remove(file+"-journal"))
	})
	if err != nil {
		return Restored{}, err
	}
	return done, errors.Join(remove(file+"-wal"), remove(file+"-shm"))
}

func (db *DB) checkBackup() error {
	fault, err := "", db.checkFormat()
	if err == nil {
		fault, err = firstFault(context.Background(), db.reader)
	} else if IsDamage(err) {
		fault = err.Error()
	}
	if fault == "" {
		return err
	}
	return fmt.Errorf("it is damaged, or no backup: %q", fault)
}

// keep makes links, so that the old store is whole under both names until the one rename.
func keep(file, name string) error {
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if err := os.Link(file+suffix, name+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot keep the old store; move it away yourself: %w", err)
		}
	}
	return nil
}

// unusableStore is why a restore goes on without the store that it replaces.
type unusableStore struct{ error }

// amend carries over from a copy of the replaced file, which can be migrated and mended
// while the file itself is kept as it is.
func amend(partial, file string, held *lock, games backend.Games, carry CarryOver) error {
	copied := partial + "-replaced"
	defer func() {
		for _, side := range []string{copied, copied + "-wal", copied + "-shm", copied + "-lock", partial + "-wal", partial + "-shm", partial + "-lock"} {
			_ = remove(side) // one that stays does no harm
		}
	}()
	replaced, err := openReplaced(file, copied, held, games)
	if IsAway(err) { // such as a full disk, which says nothing about that store
		return fmt.Errorf("cannot read the store that it would replace; mend that, or move the store away to do without it: %w", err)
	} else if IsDamage(err) {
		return unusableStore{errors.New("it cannot be read")}
	} else if err != nil {
		return unusableStore{fmt.Errorf("it cannot be read: %w", err)}
	}
	defer replaced.Close()

	var backupRow int64
	err = change(partial, func(q query.Querier) (err error) {
		backupRow, err = query.One(q, query.Itself[int64], `SELECT coalesce(max(id), 0) FROM journal`)
		if err != nil {
			return err
		}
		// Damage may have taken the last rows, which count the commits.
		if replaced.journal.lastRow < backupRow && len(replaced.DamagedTables) == 0 {
			return unusableStore{errors.New("it is older than the backup")}
		}
		return setMark(q, false)
	})
	if err != nil {
		return err
	}
	restored, err := Open(partial, games)
	if err != nil {
		return err
	}
	err = query.Exec(restored.writer, `ATTACH $1 AS replaced`, replaced.file)
	if err == nil {
		// Opening has left one row, which is packed. With this id the copy counts as the later
		// store, should yet another backup replace it.
		err = errors.Join(carry(restored, replaced), query.Exec(restored.writer,
			`UPDATE main.journal SET id = $1, records = $2`, max(backupRow, replaced.journal.lastRow), []byte{recordsFormat}))
	}
	err = errors.Join(err, restored.Close())
	if err != nil {
		return err
	}
	// Like any backup, it must be one file, to which no log belongs.
	return change(partial, func(q query.Querier) error { return query.Exec(q, `PRAGMA journal_mode = delete`) })
}

func openReplaced(file, copied string, held *lock, games backend.Games) (replaced Replaced, err error) {
	old, err := open(file, func(db *DB) error {
		if err := db.clearLeftovers(held); err != nil {
			return err
		}
		version, err := db.format()
		if err == nil && version == 0 {
			return errEmpty
		}
		return err
	})
	if err != nil {
		return replaced, err
	}
	defer old.Close()
	if err := os.WriteFile(copied, nil, 0o600); err != nil {
		return replaced, err
	}
	replaced.DamagedTables, err = old.copyInto(copied)
	if err != nil {
		return replaced, err
	}
	replaced.DB, err = Open(copied, games)
	return replaced, err
}
