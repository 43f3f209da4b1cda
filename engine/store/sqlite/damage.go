package sqlite

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/moonhall/moonhall/engine/store/query"
)

func codeOf(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// IsAway says whether trying again later may succeed.
func IsAway(err error) bool {
	return slices.Contains([]int{sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY}, codeOf(err))
}

// IsDamage says whether a page is not what it should be.
func IsDamage(err error) bool {
	return codeOf(err) == sqlite3.SQLITE_CORRUPT || codeOf(err) == sqlite3.SQLITE_NOTADB
}

var errPacksDamaged = errors.New("cannot add to the games' journals")

// mendingPacks runs a transaction, and once more if it needed a new table of packs.
// Every game adds to that table's last page, so damage there would stop them all.
func (db *DB) mendingPacks(transaction func() error) error {
	err := transaction()
	if !errors.Is(err, errPacksDamaged) {
		return err
	}
	slog.Error("the store is damaged; the journals that can still be read are moved to a new table", "error", err)
	if err := query.Transact(db.writer, db.rebuildPacks); err != nil {
		return err
	}
	return transaction()
}

// rebuildPacks keeps the damaged table under another name. It reads through the reader,
// as a transaction that has met damage may write no more.
func (db *DB) rebuildPacks(tx query.Querier) error {
	create, err := query.One(tx, query.Itself[string], `SELECT sql FROM sqlite_schema WHERE name = 'packs'`)
	if err != nil {
		return err
	}
	games, err := query.Collect(tx, query.Itself[string], `SELECT id FROM games`)
	err = errors.Join(err, query.Exec(tx, fmt.Sprint(`ALTER TABLE packs RENAME TO damaged_packs_`, time.Now().UnixNano())), query.Exec(tx, create))
	// A scan finds all the rows if the index is damaged, and the index most if the table is.
	if err == nil {
		err = db.salvage(tx, `SELECT game_id, position, entries FROM packs NOT INDEXED`)
	}
	for i := 0; i < len(games) && err == nil; i++ {
		err = db.salvage(tx, `SELECT game_id, position, entries FROM packs WHERE game_id = $1`, games[i])
	}
	return err
}

// salvage copies the rows of a query up to the first that is damaged.
func (db *DB) salvage(tx query.Querier, statement string, args ...any) error {
	rows, err := db.reader.Query(statement, args...)
	if err == nil {
		defer rows.Close()
		for rows.Next() {
			var game, position, entries any
			if err := rows.Scan(&game, &position, &entries); err != nil {
				return err
			}
			if err := query.Exec(tx, `INSERT OR IGNORE INTO packs (game_id, position, entries) VALUES ($1, $2, $3)`, game, position, entries); err != nil {
				return err
			}
		}
		err = rows.Err()
	}
	if IsDamage(err) {
		return nil
	}
	return err
}
