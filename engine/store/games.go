package store

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// ErrDamaged marks stored data that cannot be read.
var ErrDamaged = errors.New("the store is damaged")

// Game is a recorded game, less its seed and its journal.
type Game struct {
	ID      string          `json:"id"`
	RoomID  string          `json:"-"`
	Game    string          `json:"game"`
	Rules   string          `json:"-"`
	Version string          `json:"version"`
	State   game.State      `json:"state"`
	Seats   []game.Seat     `json:"seats"`
	Rated   bool            `json:"rated"`
	Private bool            `json:"private"`
	Result  json.RawMessage `json:"result,omitempty"`
	// Problem is a failed game's error, which is not for players.
	Problem   string `json:"-"`
	StartedAt int64  `json:"started_at"`
	EndedAt   int64  `json:"ended_at,omitempty"`
	// Attempts counts the replays of it that began and never ended.
	Attempts int `json:"-"`
	// Snapshot names the assets/ and client/ that it began with, or is "".
	Snapshot string `json:"-"`
}

const gameColumns = `games.id, room_id, games.game, rules, header, state, rated, private, result, problem, started_at, coalesce(ended_at, 0), attempts, snapshot`

func gameFields(g *Game) []any {
	seats := &struct {
		Seats *[]game.Seat `json:"seats"`
	}{&g.Seats}
	return []any{
		&g.ID, &g.RoomID, &g.Game, rulesHash{g}, asJSON{seats}, &g.State, &g.Rated, &g.Private,
		asJSON{&g.Result}, &g.Problem, &g.StartedAt, &g.EndedAt, &g.Attempts, &g.Snapshot,
	}
}

type rulesHash struct{ game *Game }

func (h rulesHash) Scan(column any) error {
	h.game.Rules, _ = column.(string)
	h.game.Version = bundle.Version(h.game.Rules)
	return nil
}

// Page asks for up to Limit rows that come after the one whose id is After.
type Page struct {
	After string
	Limit int
}

// Game finds a recorded game.
func (s *Store) Game(id string) (Game, error) {
	return one(s.reader, gameFields, `SELECT `+gameColumns+` FROM games WHERE id = $1`, id)
}

// Games lists recorded games, newest first. An empty name means those of any game.
func (s *Store) Games(name string, page Page) ([]Game, error) {
	return collect(s.reader, gameFields, `SELECT `+gameColumns+` FROM games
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
	err = s.transact(s.reader, func(tx querier) error {
		record, origin, err = readRecord(tx, id, false)
		return err
	})
	return record, origin, err
}

// Record returns all that is committed of any game. It is slower than Packed.
func (s *Store) Record(id string) (record game.Record, err error) {
	err = s.transact(s.reader, func(tx querier) error {
		record, _, err = readRecord(tx, id, s.postgres == nil)
		return err
	})
	return record, err
}

func readRecord(tx querier, id string, withLoose bool) (record game.Record, origin int64, err error) {
	var state game.State
	var steps int
	_, err = one(tx, func(*struct{}) []any { return []any{asJSON{&record.Header}, &origin, &state, &steps} },
		`SELECT header, origin, state, steps FROM games WHERE id = $1`, id)
	if err != nil {
		return record, 0, err
	}
	segments, err := collect(tx, func(s *segment) []any { return []any{&s.position, &s.entries} },
		`SELECT position, entries FROM packs WHERE game_id = $1 ORDER BY position`, id)
	if err == nil && withLoose && state == game.Playing {
		var loose map[string][]segment
		loose, err = looseSegments(tx, id)
		segments = append(segments, loose[id]...)
	}
	if err != nil {
		return record, 0, err
	}
	for _, s := range segments {
		if s.position != len(record.Entries) {
			steps = max(steps, s.position, len(record.Entries)+1)
			break
		}
		entries, err := game.ParseEntries(s.entries)
		if record.Entries = append(record.Entries, entries...); err != nil {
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
	stored, err := one(s.reader, func(b *bundle.Bundle) []any { return []any{&b.ID, asJSON{&b.Files}} },
		`SELECT game, files FROM rules WHERE hash = $1`, hash)
	if err != nil {
		return nil, err
	}
	b := bundle.New(stored.ID, stored.Files)
	if b.Hash != hash {
		return nil, fmt.Errorf("%w: the rules %s are not what they were", ErrDamaged, bundle.Version(hash))
	}
	return b, nil
}

func saveRules(tx querier, b *bundle.Bundle) error {
	if savedBefore(tx, b.Hash) {
		return nil
	}
	if _, err := one(tx, itself[int], `SELECT 1 FROM rules WHERE hash = $1`, b.Hash); !errors.Is(err, ErrNotFound) {
		return err
	}
	return exec(tx, `INSERT INTO rules (hash, game, files) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, b.Hash, b.ID, asJSON{b.Files})
}

// reopenGame empties a game for a rewritten history. Such a game rates nobody.
func reopenGame(tx querier, id string, rewritten *scheduler.Rewritten) error {
	header := rewritten.Record.Header
	return errors.Join(
		saveRules(tx, rewritten.Rules.Bundle),
		undoResult(tx, id),
		exec(tx, `DELETE FROM packs WHERE game_id = $1`, id),
		exec(tx, `UPDATE games SET rules = $2, header = $3, rated = FALSE, state = 'playing', result = NULL, problem = '',
			ended_at = NULL WHERE id = $1`, id, header.Rules, asJSON{header}),
	)
}
