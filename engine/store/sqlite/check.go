package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"

	"github.com/moonhall/moonhall/engine/store/query"
)

// firstFault reads the whole file, and gives "" if it is well formed.
func firstFault(ctx context.Context, db *sql.DB) (fault string, err error) {
	err = db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&fault)
	if IsDamage(err) {
		return err.Error(), nil
	} else if err != nil || fault == "ok" {
		return "", err
	}
	return fault, nil
}

// startCheck looks for damage that no game has run into yet. A file that was damaged when it
// was last served is checked before the start goes on, so that it is never called whole.
func (db *DB) startCheck() error {
	wasDamaged, err := isMarked(db.lock)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	db.stopCheck = func() {
		cancel()
		<-done
	}
	go func() {
		defer close(done)
		if db.check(ctx) && wasDamaged {
			_ = setMark(db.lock, false) // if it stays, the next start waits for its check too
		}
	}()
	if wasDamaged {
		<-done
	}
	return nil
}

func (db *DB) check(ctx context.Context) (whole bool) {
	own := connect(db.file, readerSettings, 1) // so that no player waits for the reader
	defer own.Close()
	switch fault, err := firstFault(ctx, own); {
	case ctx.Err() != nil:
	case err != nil:
		slog.Warn("cannot check the store for damage", "error", err)
	case fault != "":
		slog.Error("the store is damaged; moonhall backup and then restore give a whole file", "fault", fault)
		db.NoteDamage()
	default:
		return !db.Damaged()
	}
	return false
}

// Damaged says whether the file is known to be malformed.
func (db *DB) Damaged() bool { return db.damaged.Load() }

// NoteDamage tells later starts too. It writes to the lock file, as the store may take no write.
func (db *DB) NoteDamage() {
	if !db.damaged.Swap(true) && db.lock != nil {
		_ = setMark(db.lock, true) // without it, the next start's check finds the damage a little later
	}
}

// mark stands in a file's header. A store that has it is a backup that was never served,
// and a lock file that has it belongs to a damaged store.
const mark = 0x4d6f6f6e

func isMarked(q query.Querier) (bool, error) {
	id, err := query.One(q, query.Itself[int], `PRAGMA application_id`)
	return id == mark, err
}

func setMark(q query.Querier, marked bool) error {
	id := 0
	if marked {
		id = mark
	}
	return query.Exec(q, fmt.Sprintf(`PRAGMA application_id = %d`, id))
}
