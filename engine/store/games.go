package store

import (
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/engine/store/sqlite"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Game is a recorded game, less its seed and its journal.
type Game struct {
	wire.Record
	RoomID, Rules string
	// Problem is a failed game's error, which is not for players.
	Problem string
	// Attempts counts the replays of it that began and never ended.
	Attempts int
	// Snapshot names the assets/ and client/ that it began with, or is "".
	Snapshot string
	// Mask is nil unless a player has been deleted. It has been applied to Record.
	Mask *names.Mask
}

const (
	recordColumns = `games.id, games.game, rules, header, state, rated, private, result, started_at, coalesce(ended_at, 0), voided, ` + lateSeats + `, ` + seatUsers + `, ` + deletedSeats
	gameColumns   = recordColumns + `, room_id, rules, problem, attempts, snapshot`
)

func recordFields(r *wire.Record, mask **names.Mask) []any {
	seats := &struct {
		Seats *[]game.Seat `json:"seats"`
	}{&r.Seats}
	return []any{
		&r.ID, &r.Game, versionOfHash{&r.Version}, query.JSON{Of: seats}, &r.State, &r.Rated, &r.Private, query.JSON{Of: &r.Result}, &r.StartedAt, &r.EndedAt,
		&r.Voided, seatingLate{r}, namingUsers{r}, masking{r, mask},
	}
}

func gameFields(g *Game) []any {
	return append(recordFields(&g.Record, &g.Mask), &g.RoomID, &g.Rules, &g.Problem, &g.Attempts, &g.Snapshot)
}

type versionOfHash struct{ version *string }

func (v versionOfHash) Scan(column any) error {
	hash, _ := column.(string)
	*v.version = bundle.Version(hash)
	return nil
}

// Page asks for up to Limit rows that come after the one whose id is After.
type Page struct {
	After string
	Limit int
}

// Game finds a recorded game.
func (s *Store) Game(id string) (Game, error) {
	return query.One(s.reader, gameFields, `SELECT `+gameColumns+` FROM games WHERE id = $1`, id)
}

// Games lists recorded games, newest first. An empty name means those of any game.
func (s *Store) Games(name string, page Page) ([]Game, error) {
	return query.Collect(s.reader, gameFields, `SELECT `+gameColumns+` FROM games
		WHERE id < $1 AND ($2 = '' OR game = $2) ORDER BY id DESC LIMIT $3`, page.before(), name, page.Limit)
}

func (p Page) before() string {
	if p.After == "" {
		return "zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz" // above every id
	}
	return p.After
}

// Packed returns the record and origin of a game that has just slept or ended.
func (s *Store) Packed(id string) (record game.Record, origin int64, err error) {
	read := func() error {
		return query.Transact(s.reader, func(tx query.Querier) error {
			record, origin, err = s.readRecord(tx, id, false)
			return err
		})
	}
	if file, isFile := s.db.(*sqlite.DB); isFile {
		err = file.RetryAfterRepair(read) // the journal may be whole though its index is not
	} else {
		err = read()
	}
	return record, origin, s.noteDamage(err)
}

// Record returns all that is committed of any game. It is slower than Packed.
func (s *Store) Record(id string) (record game.Record, err error) {
	err = s.transact(s.reader, func(tx query.Querier) error {
		record, _, err = s.readRecord(tx, id, true)
		return err
	})
	if errors.Is(err, ErrDamaged) { // what a game lost long ago says nothing of the store today
		return record, err
	}
	return record, s.noteDamage(err)
}

func (s *Store) readRecord(tx query.Querier, id string, withLoose bool) (record game.Record, origin int64, err error) {
	var state game.State
	var steps int
	_, err = query.One(tx, func(*struct{}) []any { return []any{query.JSON{Of: &record.Header}, &origin, &state, &steps} },
		`SELECT header, origin, state, steps FROM games WHERE id = $1`, id)
	if err != nil {
		return record, 0, err
	}
	segments, err := query.Collect(tx, func(s *backend.Segment) []any { return []any{&s.Position, &s.Entries} },
		`SELECT position, entries FROM packs WHERE game_id = $1 ORDER BY position`, id)
	err = sqlite.InTable("packs", err)
	if err == nil && withLoose && state == game.Playing {
		var loose []backend.Segment
		loose, err = s.db.Unpacked(tx, id)
		segments = append(segments, loose...)
	}
	if err != nil {
		return record, 0, err
	}
	for _, s := range segments {
		if s.Position != len(record.Entries) {
			steps = max(steps, s.Position, len(record.Entries)+1)
			break
		}
		entries, err := game.ParseEntries(s.Entries)
		record.Entries = append(record.Entries, entries...)
		if err != nil {
			return record, 0, fmt.Errorf("%w: step %d: %w", ErrDamaged, len(record.Entries), err)
		}
	}
	if len(record.Entries) < steps {
		return record, 0, fmt.Errorf("%w: step %d is missing", ErrDamaged, len(record.Entries))
	}
	return record, origin, nil
}

// Rules returns the rules with a content hash.
func (s *Store) Rules(hash string) (*bundle.Bundle, error) {
	stored, err := query.One(s.reader, func(b *bundle.Bundle) []any { return []any{&b.ID, query.JSON{Of: &b.Files}} },
		`SELECT game, files FROM rules WHERE hash = $1`, hash)
	if err != nil {
		return nil, s.noteDamage(err)
	}
	b := bundle.New(stored.ID, stored.Files)
	if b.Hash != hash {
		return nil, fmt.Errorf("%w: the rules %s are not what they were", ErrDamaged, bundle.Version(hash))
	}
	return b, nil
}

func saveRules(tx query.Querier, b *bundle.Bundle) error {
	if pipeline, ok := tx.(backend.Pipeline); ok && pipeline.Seen(b.Hash) {
		return nil
	}
	if _, err := query.One(tx, query.Itself[int], `SELECT 1 FROM rules WHERE hash = $1`, b.Hash); !errors.Is(err, ErrNotFound) {
		return err
	}
	return query.Exec(tx, `INSERT INTO rules (hash, game, files) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, b.Hash, b.ID, query.JSON{Of: b.Files})
}

// reopenGame empties a game for a rewritten history. Such a game rates nobody.
func reopenGame(tx query.Querier, id string, rewritten *scheduler.Rewritten) error {
	header := rewritten.Record.Header
	return errors.Join(
		saveRules(tx, rewritten.Rules.Bundle),
		undoResult(tx, id),
		forgetTurns(tx, id),
		query.Exec(tx, `DELETE FROM packs WHERE game_id = $1`, id),
		query.Exec(tx, `UPDATE games SET rules = $2, header = $3, rated = FALSE, voided = FALSE, state = 'playing', result = NULL, problem = '',
			ended_at = NULL WHERE id = $1`, id, header.Rules, query.JSON{Of: header}),
	)
}
