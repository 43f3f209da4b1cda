package sqlite

import (
	"errors"
	"slices"

	"github.com/moonhall/moonhall/engine/store/query"
)

// A damaged page of the journal table does not say whose moves it held. So the table
// tails lists the games that have any there, and no other game is thought to have lost one.

// listTails adds the games that are about to get their first row since they were packed.
func (j *journal) listTails(tx query.Querier) error {
	for _, t := range j.touched {
		if t.listed || len(t.entries) == 0 {
			continue
		}
		t.listed = true
		if err := query.Exec(tx, `INSERT INTO tails (game_id) VALUES ($1) ON CONFLICT DO NOTHING`, t.game); err != nil {
			return InTable("tails", err)
		}
	}
	return nil
}

// countTails notes how far each game has come, so that the next start can tell exactly
// which have gone back.
func (j *journal) countTails(tx query.Querier) (err error) {
	for game, t := range j.tails {
		err = errors.Join(err, query.Exec(tx, `UPDATE tails SET steps = $2 WHERE game_id = $1`, game, t.position+t.count))
	}
	return err
}

// findLosses runs after all loose segments have been packed. It reports the games that have lost their
// latest entries. After a crash it also reports those that may have.
func (j *journal) findLosses(tx query.Querier, loose map[string][]segment) error {
	// Rows are numbered without gaps, and only a salvage adds one that is empty.
	wholeFrom, err := query.One(tx, query.Itself[int64], `SELECT CASE WHEN EXISTS (SELECT 1 FROM journal WHERE length(records) = 0)
		THEN (SELECT max(id) FROM journal WHERE id - 1 NOT IN (SELECT id FROM journal)) ELSE 0 END`)
	if err != nil {
		return InTable("journal", err)
	}
	type listed struct {
		game           string
		counted, short bool
	}
	games, err := query.Collect(tx, func(l *listed) []any { return []any{&l.game, &l.counted, &l.short} },
		`SELECT id, tails.steps IS NOT NULL, coalesce(tails.steps > games.steps, FALSE) FROM tails JOIN games ON games.id = game_id`)
	if err != nil {
		return InTable("tails", err)
	}
	for _, l := range games {
		movedSince := slices.ContainsFunc(loose[l.game], func(s segment) bool { return s.lastRow >= wholeFrom })
		if l.short || !l.counted && wholeFrom > 0 && !movedSince {
			err = errors.Join(err, j.games.WentBack(tx, l.game))
		}
	}
	return errors.Join(err, InTable("tails", query.Exec(tx, `DELETE FROM tails`)))
}

// oldTail is a game's tail as it was before the commit under way. tail is nil if it had none.
type oldTail struct {
	game string
	tail *tail
	was  tail
}

func (j *journal) saveOldTail(game string) {
	c := oldTail{game: game, tail: j.tails[game]}
	if c.tail != nil {
		c.was = *c.tail
	}
	j.changes = append(j.changes, c)
}

// undoChanges is for a commit that is known to have stored nothing.
func (j *journal) undoChanges() {
	for _, c := range slices.Backward(j.changes) {
		if c.tail == nil {
			delete(j.tails, c.game)
		} else {
			*c.tail, j.tails[c.game] = c.was, c.tail
		}
	}
}

// packFromMemory runs when a running server finds the journal table damaged. The server still has all of
// that table's entries in memory, so none is lost.
func (j *journal) packFromMemory(tx query.Querier) error {
	lastRow, err := query.One(tx, query.Itself[int64], `SELECT coalesce(max(id), 0) FROM journal`)
	if err != nil {
		return InTable("journal", err)
	}
	j.lastRow = max(j.lastRow, lastRow)
	for game := range j.tails {
		if err := j.pack(tx, game); err != nil {
			return err
		}
	}
	return InTable("journal", query.Exec(tx, `DELETE FROM journal WHERE id <= $1`, j.lastRow))
}
