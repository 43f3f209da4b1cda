package store

import (
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

// Piece is a part of a file in a snapshot. Its content is stored by its hash.
type Piece struct {
	Path         string
	Number, Size int
	Hash         string
}

// KeepSnapshot stores a snapshot's list of pieces, notes that it is in use, and
// returns the hashes whose content the store lacks.
func (s *Store) KeepSnapshot(id string, pieces []Piece) (missing map[string]bool, err error) {
	err = query.Exec(s.writer, `INSERT INTO snapshots (id, seen_at) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = $2`, id, time.Now().UnixMilli())
	if err != nil {
		return nil, err
	}
	stored, err := query.One(s.reader, query.Itself[int], `SELECT count(*) FROM pieces WHERE snapshot = $1`, id)
	for batch := range slices.Chunk(pieces, batchRows) {
		if err != nil || stored == len(pieces) {
			break
		}
		err = s.transact(s.writer, func(tx query.Querier) (err error) {
			for _, p := range batch {
				err = errors.Join(err, query.Exec(tx, `INSERT INTO pieces (snapshot, path, number, size, hash) VALUES ($1, $2, $3, $4, $5)
					ON CONFLICT DO NOTHING`, id, p.Path, p.Number, p.Size, p.Hash))
			}
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	hashes, err := query.Collect(s.reader, query.Itself[string],
		`SELECT hash FROM pieces WHERE snapshot = $1 AND NOT EXISTS (SELECT 1 FROM contents WHERE contents.hash = pieces.hash)`, id)
	missing = map[string]bool{}
	for _, hash := range hashes {
		missing[hash] = true
	}
	return missing, err
}

// SaveContents stores the contents of pieces, by hash.
func (s *Store) SaveContents(contents map[string][]byte) error {
	return s.transact(s.writer, func(tx query.Querier) (err error) {
		for hash, content := range contents {
			err = errors.Join(err, query.Exec(tx, `INSERT INTO contents (hash, content) VALUES ($1, $2) ON CONFLICT DO NOTHING`, hash, content))
		}
		return err
	})
}

// Pieces lists those of one file, in order.
func (s *Store) Pieces(snapshot, path string) ([]Piece, error) {
	return query.Collect(s.reader, func(p *Piece) []any { return []any{&p.Path, &p.Number, &p.Size, &p.Hash} },
		`SELECT path, number, size, hash FROM pieces WHERE snapshot = $1 AND path = $2 ORDER BY number`, snapshot, path)
}

// Content returns that of a piece.
func (s *Store) Content(hash string) ([]byte, error) {
	return query.One(s.reader, query.Itself[[]byte], `SELECT content FROM contents WHERE hash = $1`, hash)
}
