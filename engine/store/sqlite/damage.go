package sqlite

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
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

// damagedTable is damage to a table that every game adds to, which would stop them all.
type damagedTable struct {
	name string
	error
}

func (d damagedTable) Unwrap() error { return d.error }

// InTable marks an error that is damage as that of a table, for Mending.
func InTable(name string, err error) error {
	if IsDamage(err) {
		return damagedTable{name, err}
	}
	return err
}

const keptDamaged = "damaged_"

// Mending runs a transaction, and again after making each table anew that it found damaged.
func (db *DB) Mending(transaction func() error) error {
	err := transaction()
	if _, isDamage := errors.AsType[damagedTable](err); !isDamage {
		return err
	}
	// Many may meet one fault, and all but the first find it mended.
	db.mending.Lock()
	defer db.mending.Unlock()
	var mended []string
	for {
		err := transaction()
		damaged, isDamage := errors.AsType[damagedTable](err)
		if !isDamage || slices.Contains(mended, damaged.name) {
			return err
		}
		slog.Error("the store is damaged; the moves that can still be read are put in a new table. "+
			"A game that lacks some is set aside, and one that lacks only its latest goes on from before them", "table", damaged.name, "error", err)
		if err := query.Transact(db.writer, func(tx query.Querier) error { return db.rebuild(tx, damaged.name) }); err != nil {
			return err
		}
		mended = append(mended, damaged.name)
		db.mended.Store(true)
	}
}

// Mended says whether a damaged table has been made anew since the store was opened.
func (db *DB) Mended() bool { return db.mended.Load() }

// rebuild keeps the damaged table under another name. It reads through the reader,
// as a transaction that has met damage may write no more.
func (db *DB) rebuild(tx query.Querier, table string) error {
	create, err := query.One(tx, query.Itself[string], `SELECT sql FROM sqlite_schema WHERE name = $1`, table)
	if err != nil {
		return err
	}
	rename := fmt.Sprintf(`ALTER TABLE %s RENAME TO %s%[1]s_%[3]d`, table, keptDamaged, time.Now().UnixNano())
	if err := errors.Join(query.Exec(tx, rename), query.Exec(tx, create)); err != nil {
		return err
	}
	return salvage(db.reader, tx, table)
}

// salvage copies a table. Of the two that hold moves, it leaves out what cannot be read.
func salvage(from, to query.Querier, table string) error {
	if table != "packs" && table != "journal" {
		return copyRows(from, to, table, "")
	}
	var failure error
	readable := func(clause string, args ...any) {
		if err := copyRows(from, to, table, clause, args...); !IsDamage(err) {
			failure = cmp.Or(failure, err)
		}
	}
	// A scan from each end finds all but a damaged page, whatever has become of the index.
	readable(`NOT INDEXED ORDER BY rowid`)
	readable(`NOT INDEXED ORDER BY rowid DESC`)
	if table == "journal" {
		// The last row may be lost, and neither its id nor its clock may go back behind a game's.
		reached, err := query.One(from, func(n *[2]int64) []any { return []any{&n[0], &n[1]} },
			`SELECT coalesce(max(packed_through), 0), coalesce(max(origin), 0) FROM games`)
		return errors.Join(failure, err, query.Exec(to, `INSERT INTO journal (id, clock, records)
			SELECT max($1, coalesce(max(id), 0)) + 1, max($2, coalesce(max(clock), 0)), x'' FROM journal`, reached[0], reached[1]))
	}
	// The index finds what lies between two damaged pages.
	games, err := query.Collect(from, query.Itself[string], `SELECT id FROM games`)
	for _, game := range games {
		readable(`WHERE game_id = $1`, game)
	}
	return errors.Join(failure, err)
}

func copyRows(from, to query.Querier, table, clause string, args ...any) error {
	rows, err := from.Query(fmt.Sprintf(`SELECT * FROM %q %s`, table, clause), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	values, places := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		places[i] = &values[i]
	}
	insert := fmt.Sprintf(`INSERT INTO %q VALUES (?%s) ON CONFLICT DO NOTHING`, table, strings.Repeat(", ?", max(0, len(columns)-1)))
	for err == nil && rows.Next() {
		if err = rows.Scan(places...); err == nil {
			err = query.Exec(to, insert, values...)
		}
	}
	return cmp.Or(err, rows.Err())
}
