package sqlite

import (
	"database/sql"
	"fmt"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

// lockPatience outlasts a tool's look at the store, and a process that is dying.
const lockPatience = 300 * time.Millisecond

var errInUse = fmt.Errorf("%w; stop that one, or give this one its own --data", backend.ErrInUse)

// lock holds an empty database beside the store in exclusive mode. That is a file
// lock on every system, and it dies with the process.
type lock struct{ *sql.DB }

func takeLock(file string, patience time.Duration) (*lock, error) {
	settings := fmt.Sprintf("_pragma=busy_timeout(%d)&_pragma=locking_mode(exclusive)&_pragma=journal_mode(off)", patience.Milliseconds())
	held := &lock{connect(file+"-lock", settings, 1)}
	err := query.Exec(held, `BEGIN EXCLUSIVE; COMMIT`)
	if err == nil {
		return held, nil
	}
	held.Close()
	if codeOf(err) == sqlite3.SQLITE_BUSY {
		err = errInUse
	}
	return nil, err
}
