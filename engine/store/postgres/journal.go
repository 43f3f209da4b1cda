package postgres

import (
	"errors"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

// segment is some of a game's entries, with its schedule after the last.
type segment struct {
	position, count int
	due, origin     int64
	entries         []byte
}

// run is all that one commit writes under one claim.
type run struct {
	scheduler.Claim
	segment
	// scheduled says that the segment is set, so its position must be the game's.
	scheduled bool
	// torn says that the writes do not follow one another.
	torn bool
	// attempts are added to the game's, or with forgive to 0.
	attempts int
	forgive  bool
	rewrite  *scheduler.Rewritten
	turns    *[]scheduler.Turn
	pack     bool
	end      *scheduler.Ending
}

func gather(writes []scheduler.Write) []*run {
	var runs []*run
	byClaim := make(map[scheduler.Claim]*run, len(writes))
	for _, w := range writes {
		claim := scheduler.Claim{Game: w.Game, Epoch: w.Epoch}
		r := byClaim[claim]
		if r == nil {
			r = &run{Claim: claim}
			byClaim[claim], runs = r, append(runs, r)
		}
		r.add(w)
	}
	return runs
}

func (r *run) add(w scheduler.Write) {
	switch w.Kind {
	case scheduler.Replace:
		r.segment, r.scheduled, r.torn, r.end, r.rewrite = segment{}, false, false, nil, w.Rewrite
		fallthrough
	case scheduler.Append, scheduler.Sleep:
		if !r.scheduled {
			r.position, r.scheduled = w.Position, true
		}
		r.torn = r.torn || w.Position != r.position+r.count
		r.entries, r.count, r.due, r.origin = append(r.entries, w.Entries...), r.count+w.Count, w.Due, w.Origin
	case scheduler.BeginReplay:
		r.attempts++
	case scheduler.EndReplay:
		r.attempts, r.forgive = 0, true
	case scheduler.SetAside:
	}
	if w.Turns != nil {
		r.turns = w.Turns
	}
	if r.end == nil {
		r.end = w.End
	}
	r.pack = r.pack || w.Kind == scheduler.Sleep || w.End != nil
}

// Both write the clock's reading to the row that a writer loses when it is deposed. That locks the row, so
// a takeover comes either before a commit or after it, never during it.
const (
	stampNode  = `UPDATE nodes SET clock = greatest(clock, $1) WHERE id = $2 RETURNING id`
	stampAlone = `UPDATE hall SET clock = $1 WHERE epoch = $2 AND node IS NULL RETURNING NULL::text AS id`
)

// appendRuns checks each run's owner, epoch and position in the statement that
// writes it. It gives one row with the numbers of the runs that passed, or no row
// if the writer is deposed.
const appendRuns = `, moved AS (
	UPDATE games SET
		steps = CASE WHEN run.scheduled THEN run.position + run.count ELSE steps END,
		due = CASE WHEN run.scheduled THEN run.due ELSE games.due END,
		origin = CASE WHEN run.scheduled THEN run.origin ELSE games.origin END,
		attempts = run.attempts + CASE WHEN run.forgive THEN 0 ELSE games.attempts END
	FROM writer, unnest($3::text[], $4::bigint[], $5::bool[], $6::int[], $7::int[], $8::bigint[], $9::bigint[],
		$10::int[], $11::bool[], $12::bytea[]) WITH ORDINALITY
		AS run (game, epoch, scheduled, position, count, due, origin, attempts, forgive, entries, number)
	WHERE games.id = run.game AND (steps = run.position OR NOT run.scheduled)
		AND (writer.id IS NULL OR node = writer.id AND games.epoch = run.epoch)
	RETURNING run.*
), added AS (
	INSERT INTO packs (game_id, position, entries) SELECT game, position, entries FROM moved WHERE count > 0
)
SELECT (SELECT json_agg(number - 1)::text FROM moved) FROM writer`

// packRuns joins the rows that each of some games has gained into one.
const packRuns = `WITH loose AS (
	DELETE FROM packs USING games WHERE games.id = ANY ($1) AND game_id = games.id AND position >= packed_through
	RETURNING game_id, position, entries
), marked AS (
	UPDATE games SET packed_through = steps WHERE id = ANY ($1)
)
INSERT INTO packs (game_id, position, entries)
SELECT game_id, min(position), string_agg(entries, '' ORDER BY position) FROM loose GROUP BY game_id`

// Commit is backend.Backend's. A batch of plain moves is one statement.
func (db *DB) Commit(clockMillis int64, writes []scheduler.Write) error {
	runs := gather(writes)
	var fenced scheduler.Fenced
	write := func(q query.Querier) (err error) {
		fenced, err = db.write(q, clockMillis, runs)
		return err
	}
	var err error
	if slices.ContainsFunc(runs, func(r *run) bool { return r.pack || r.rewrite != nil || r.turns != nil }) {
		err = pipelined(db.urgent, urgentTimeout, write)
	} else {
		err = write(db.urgent)
	}
	if err == nil && len(fenced) > 0 {
		return fenced
	}
	return err
}

func (db *DB) write(q query.Querier, clockMillis int64, runs []*run) (scheduler.Fenced, error) {
	for _, r := range runs {
		if r.torn {
			return nil, fmt.Errorf("game %s: its writes are out of order", r.Game)
		}
		if err := db.reopen(q, r); err != nil {
			return nil, err
		}
	}
	passed, err := db.append(q, clockMillis, runs)
	if err != nil {
		return nil, err
	}
	var ending []string
	for i, r := range runs {
		if passed[i] && r.end != nil {
			ending = append(ending, r.Game)
		}
	}
	if err := lockPlayers(q, ending); err != nil {
		return nil, err
	}
	fenced, toPack := scheduler.Fenced{}, []string{}
	for i, r := range runs {
		switch {
		case !passed[i] && db.node == "":
			// A commit that was given up on has landed late. Its rooms must reload.
			return nil, fmt.Errorf("game %s is not at position %d", r.Game, r.position)
		case !passed[i]:
			fenced[r.Claim] = true
		case r.pack:
			toPack = append(toPack, r.Game)
		}
		if passed[i] && r.end != nil {
			err = db.games.End(q, r.Game, r.end)
		} else if passed[i] && r.turns != nil {
			err = db.games.SetTurns(q, r.Game, *r.turns)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(toPack) > 0 {
		err = query.Exec(q, packRuns, toPack)
	}
	return fenced, err
}

// lockPlayers comes before any standing is read or written. A user may end games on
// several nodes at once, and one order of locks keeps those from a deadlock. It locks
// the users, as a first standing has no row yet.
func lockPlayers(tx query.Querier, gameIDs []string) error {
	if len(gameIDs) == 0 {
		return nil
	}
	return query.Exec(tx, `SELECT FROM users WHERE id IN (SELECT user_id FROM players WHERE game_id = ANY ($1)) ORDER BY id FOR NO KEY UPDATE`, gameIDs)
}

// LockForEnding is backend.Backend's. A commit too locks games before users.
func (*DB) LockForEnding(tx query.Querier, gameIDs []string) error {
	return errors.Join(query.Exec(tx, `SELECT FROM games WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, gameIDs), lockPlayers(tx, gameIDs))
}

// reopen empties the game of a run that rewrites it, unless the run is fenced.
func (db *DB) reopen(tx query.Querier, r *run) error {
	if r.rewrite == nil {
		return nil
	}
	_, err := query.One(tx, query.Itself[string], `UPDATE games SET steps = 0, packed_through = 0
		WHERE id = $1 AND ($2 = '' OR node = $2 AND epoch = $3) RETURNING id`, r.Game, db.node, r.Epoch)
	if errors.Is(err, query.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return db.games.Reopen(tx, r.Game, r.rewrite)
}

// append says which of the runs it stored.
func (db *DB) append(q query.Querier, clockMillis int64, runs []*run) ([]bool, error) {
	stamp, writer := stampNode, any(db.node)
	if db.node == "" {
		stamp, writer = stampAlone, db.hallEpoch
	}
	numbers, err := query.One(q, func(numbers *[]int) []any { return []any{query.JSON{Of: numbers}} },
		`WITH writer AS (`+stamp+`)`+appendRuns, clockMillis, writer,
		column(runs, func(r *run) string { return r.Game }),
		column(runs, func(r *run) int64 { return r.Epoch }),
		column(runs, func(r *run) bool { return r.scheduled }),
		column(runs, func(r *run) int { return r.position }),
		column(runs, func(r *run) int { return r.count }),
		column(runs, func(r *run) int64 { return r.due }),
		column(runs, func(r *run) int64 { return r.origin }),
		column(runs, func(r *run) int { return r.attempts }),
		column(runs, func(r *run) bool { return r.forgive }),
		column(runs, func(r *run) []byte { return r.entries }))
	if errors.Is(err, query.ErrNotFound) {
		return nil, ErrDeposed
	}
	passed := make([]bool, len(runs))
	for _, number := range numbers {
		passed[number] = true
	}
	return passed, err
}

func column[T any](runs []*run, field func(*run) T) []T {
	values := make([]T, len(runs))
	for i, r := range runs {
		values[i] = field(r)
	}
	return values
}
