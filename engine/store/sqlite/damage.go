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

// mendable lists the tables without whose damaged pages a store still holds together.
var mendable = []string{"journal", "packs", "tails"}

// RetryAfterRepair runs a transaction. Whenever that finds a table damaged, it rebuilds the table and
// tries again.
func (db *DB) RetryAfterRepair(transaction func() error) error {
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
		db.NoteDamage()
		slog.Error("the store is damaged; the moves that can still be read are put in a new table. "+
			"A game that lacks some is set aside, and one that lacks only its latest goes on from before them, unrated", "table", damaged.name, "error", err)
		if err := query.Transact(db.writer, func(tx query.Querier) error { return db.rebuild(tx, damaged.name) }); err != nil {
			return err
		}
		mended = append(mended, damaged.name)
	}
}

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
	_, err = salvage(db.reader, tx, table)
	return err
}

// salvage copies what can be read of a table, and says whether that was all of it.
func salvage(from, to query.Querier, table string) (complete bool, failure error) {
	readable := func(clause string, args ...any) bool {
		err := copyRows(from, to, table, clause, args...)
		if !IsDamage(err) {
			failure = cmp.Or(failure, err)
		}
		return err == nil
	}
	complete = readable(`NOT INDEXED`)
	if complete || failure != nil {
		return complete, failure
	}
	if table == "tails" { // any running game may have been in it
		return false, forGames(from, `ended_at IS NULL`, func(game string) error {
			return query.Exec(to, `INSERT INTO tails (game_id) VALUES ($1) ON CONFLICT DO NOTHING`, game)
		})
	}
	// A scan from each end finds all but a damaged page, whatever has become of the index.
	readable(`NOT INDEXED ORDER BY rowid DESC`)
	var err error
	switch table {
	case "journal":
		err = endSalvagedJournal(from, to, readable(`ORDER BY rowid DESC LIMIT 1`))
	case "packs": // the index finds what lies between two damaged pages
		err = forGames(from, `TRUE`, func(game string) error {
			readable(`WHERE game_id = $1`, game)
			return nil
		})
	}
	return false, errors.Join(failure, err)
}

func forGames(q query.Querier, which string, do func(game string) error) error {
	games, err := query.Collect(q, query.Itself[string], `SELECT id FROM games WHERE `+which)
	for _, game := range games {
		err = errors.Join(err, do(game))
	}
	return err
}

// endSalvagedJournal adds an empty row, as neither the last id nor the clock may go back behind
// a game's. If the last rows are lost, a gap in the ids stands for them.
func endSalvagedJournal(from, to query.Querier, hasLastRow bool) error {
	reached, err := query.One(from, func(n *[2]int64) []any { return []any{&n[0], &n[1]} },
		`SELECT coalesce(max(packed_through), 0), coalesce(max(origin), 0) FROM games`)
	return errors.Join(err, query.Exec(to, `INSERT INTO journal (id, clock, records)
		SELECT max($1, coalesce(max(id), 0)) + iif($3, 1, 2), max($2, coalesce(max(clock), 0)), x'' FROM journal`, reached[0], reached[1], hasLastRow))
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
		err = rows.Scan(places...)
		if err == nil {
			err = query.Exec(to, insert, values...)
		}
	}
	return cmp.Or(err, rows.Err())
}
