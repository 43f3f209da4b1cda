package sqlite

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

const (
	// A game is packed when its tail reaches maxTailBytes, which bounds memory.
	maxTailBytes = 4 << 10
	// Every trimRows commits, the journal table is cut back to at most keptRows.
	trimRows = 4096
	keptRows = 16 * trimRows
)

// journal makes a commit of any number of moves one appended row, where a row
// for each move, or an index by game, would touch a page for each. Only Commit
// uses it.
type journal struct {
	games   backend.Games
	lastRow int64
	clock   int64
	// tails is nil after a failed commit, whose outcome only the file knows.
	tails   map[string]*tail
	touched []*tail
	records []byte
	changes []oldTail
	// distrusted says that the table may lack some of the tails' entries.
	distrusted bool
}

// tail is the entries of a game that are in the journal table and not yet packed.
type tail struct {
	segment
	firstRow int64
	// logged is how many of the bytes earlier rows have.
	logged      int
	loggedCount int
	// listed says that the table tails has the game.
	listed bool
}

// Clock is backend.Backend's.
func (db *DB) Clock() int64 { return db.journal.clock }

// Commit is backend.Backend's.
func (db *DB) Commit(clockMillis int64, writes []scheduler.Write) error {
	return db.RetryAfterRepair(func() error { return db.commit(clockMillis, writes) })
}

func (db *DB) commit(clockMillis int64, writes []scheduler.Write) (err error) {
	j := &db.journal
	hadTails := j.tails != nil
	defer func() {
		_, metDamage := errors.AsType[damagedTable](err)
		j.distrusted = metDamage && hadTails
		if j.distrusted {
			j.undoChanges()
		} else if err != nil {
			j.tails = nil
		}
		clear(j.touched)
		clear(j.changes)
		j.touched, j.changes = j.touched[:0], j.changes[:0]
	}()
	if j.onlyAppends(writes) {
		for _, w := range writes {
			j.extend(w)
		}
		j.lastRow++
		return InTable("journal", query.Exec(db.writer, insertRow, j.lastRow, clockMillis, j.nextRecords()))
	}
	return query.Transact(db.writer, func(tx query.Querier) error {
		if j.tails == nil {
			if err := db.recoverJournal(tx); err != nil {
				return err
			}
		} else if j.distrusted {
			if err := j.packFromMemory(tx); err != nil {
				return err
			}
		}
		for _, w := range writes {
			if err := errors.Join(j.apply(tx, w), j.setTurns(tx, w)); err != nil {
				return fmt.Errorf("game %s: %w", w.Game, err)
			}
		}
		if j.trimDue() {
			if err := j.trim(tx); err != nil {
				return err
			}
		}
		if err := j.listTails(tx); err != nil {
			return err
		}
		j.lastRow++
		return InTable("journal", query.Exec(tx, insertRow, j.lastRow, clockMillis, j.nextRecords()))
	})
}

const insertRow = `INSERT INTO journal (id, clock, records) VALUES ($1, $2, $3)`

func (j *journal) trimDue() bool { return j.lastRow%trimRows == trimRows-1 }

// onlyAppends says whether one row is all that the writes need.
func (j *journal) onlyAppends(writes []scheduler.Write) bool {
	return j.tails != nil && !j.distrusted && !j.trimDue() && !slices.ContainsFunc(writes, func(w scheduler.Write) bool {
		t := j.tails[w.Game]
		return w.Kind != scheduler.Append || w.End != nil || w.Turns != nil || t == nil || !t.listed || len(t.entries) >= maxTailBytes
	})
}

func (j *journal) extend(w scheduler.Write) *tail {
	j.saveOldTail(w.Game)
	t := j.tails[w.Game]
	if t == nil {
		t = &tail{segment: segment{game: w.Game, position: w.Position}, firstRow: j.lastRow + 1}
		j.tails[w.Game] = t
	}
	if t.logged == len(t.entries) {
		j.touched = append(j.touched, t)
	}
	t.entries, t.count, t.due, t.origin = append(t.entries, w.Entries...), t.count+w.Count, w.Due, w.Origin
	return t
}

// nextRecords encodes what the touched tails have gained and not packed.
func (j *journal) nextRecords() []byte {
	j.records = append(j.records[:0], recordsFormat)
	for _, t := range j.touched {
		if t.logged < len(t.entries) {
			gained := t.segment
			gained.position, gained.count, gained.entries = t.position+t.loggedCount, t.count-t.loggedCount, t.entries[t.logged:]
			j.records = gained.appendTo(j.records)
			t.logged, t.loggedCount = len(t.entries), t.count
		}
	}
	return j.records
}

func (j *journal) apply(tx query.Querier, w scheduler.Write) error {
	switch w.Kind {
	case scheduler.Append:
		if t := j.extend(w); w.End == nil && len(t.entries) < maxTailBytes {
			return nil
		}
	case scheduler.Sleep:
		j.extend(w)
	case scheduler.Replace:
		if err := errors.Join(j.drop(tx, w.Game), j.games.Reopen(tx, w.Game, w.Rewrite)); err != nil {
			return err
		}
		j.extend(w)
	case scheduler.BeginReplay:
		if err := query.Exec(tx, `UPDATE games SET attempts = attempts + 1 WHERE id = $1`, w.Game); err != nil {
			return err
		}
	case scheduler.EndReplay:
		return query.Exec(tx, `UPDATE games SET attempts = 0 WHERE id = $1`, w.Game)
	case scheduler.SetAside:
	}
	if err := j.pack(tx, w.Game); err != nil || w.End == nil {
		return err
	}
	return j.games.End(tx, w.Game, w.End)
}

func (j *journal) setTurns(tx query.Querier, w scheduler.Write) error {
	if w.End != nil || w.Turns == nil {
		return nil
	}
	// Deadlines count from the origin, which otherwise waits for the next pack.
	return errors.Join(query.Exec(tx, `UPDATE games SET origin = $2 WHERE id = $1`, w.Game, w.Origin), j.games.SetTurns(tx, w.Game, *w.Turns))
}

func (j *journal) drop(tx query.Querier, game string) error {
	t := j.tails[game]
	if t == nil {
		return nil
	}
	j.saveOldTail(game)
	t.entries, t.logged = nil, 0
	delete(j.tails, game)
	if !t.listed {
		return nil
	}
	return InTable("tails", query.Exec(tx, `DELETE FROM tails WHERE game_id = $1`, game))
}

func (j *journal) pack(tx query.Querier, game string) error {
	t := j.tails[game]
	if t == nil {
		return nil
	}
	if err := t.pack(tx, j.lastRow); err != nil {
		return err
	}
	return j.drop(tx, game)
}

// trim packs the games that have been quiet for long, and deletes the rows that
// they alone still needed.
func (j *journal) trim(tx query.Querier) error {
	keepFrom := j.lastRow + 1
	for game, t := range j.tails {
		if t.firstRow > j.lastRow-keptRows {
			keepFrom = min(keepFrom, t.firstRow)
		} else if err := j.pack(tx, game); err != nil {
			return err
		}
	}
	return InTable("journal", query.Exec(tx, `DELETE FROM journal WHERE id < $1`, keepFrom))
}

// recoverJournal packs all that the journal table holds, which leaves no tails.
func (db *DB) recoverJournal(tx query.Querier) error {
	j := &db.journal
	_, err := query.One(tx, func(*struct{}) []any { return []any{&j.lastRow, &j.clock} }, `SELECT id, clock FROM journal ORDER BY id DESC LIMIT 1`)
	if err != nil && !errors.Is(err, query.ErrNotFound) {
		return InTable("journal", err)
	}
	loose, err := looseSegments(tx, "")
	if err != nil {
		return err
	}
	for _, game := range slices.Sorted(maps.Keys(loose)) {
		for _, segment := range loose[game] {
			if err := segment.pack(tx, j.lastRow); codeOf(err) == sqlite3.SQLITE_CONSTRAINT {
				return fmt.Errorf("%w: row %d of the journal has step %d of game %s again; restore a backup", query.ErrDamaged, segment.lastRow, segment.position, game)
			} else if err != nil {
				return err
			}
		}
	}
	if err := j.findLosses(tx, loose); err != nil {
		return err
	}
	j.tails = map[string]*tail{}
	// The last row stays for its id and clock.
	return InTable("journal", query.Exec(tx, `DELETE FROM journal WHERE id < $1`, j.lastRow))
}
