package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

// recordsFormat is the first byte of journal.records. Segments follow it.
const recordsFormat = 1

// segment is a run of one game's entries, with its schedule after the last.
type segment struct {
	game            string
	position, count int
	due, origin     int64
	entries         []byte
	// lastRow is the row of the journal table that its end was read from.
	lastRow int64
}

func (s segment) appendTo(b []byte) []byte {
	for _, number := range [...]int64{
		int64(s.position), int64(s.count), s.due, s.origin, int64(len(s.game)), int64(len(s.entries)),
	} {
		b = binary.AppendVarint(b, number)
	}
	return append(append(b, s.game...), s.entries...)
}

func readSegment(b []byte) (s segment, rest []byte, ok bool) {
	var numbers [6]int64
	for i := range numbers {
		number, size := binary.Varint(b)
		if size <= 0 {
			return s, nil, false
		}
		numbers[i], b = number, b[size:]
	}
	idEnd, end := numbers[4], numbers[4]+numbers[5]
	if idEnd < 0 || end < idEnd || end > int64(len(b)) || min(numbers[0], numbers[1]) < 0 || max(numbers[0], numbers[1]) > math.MaxInt32 {
		return s, nil, false
	}
	return segment{
		position: int(numbers[0]), count: int(numbers[1]), due: numbers[2], origin: numbers[3],
		game: string(b[:idEnd]), entries: b[idEnd:end:end],
	}, b[end:], true
}

// pack files the segment under its game. Rows of the journal table up to
// through then hold nothing new of that game.
func (s segment) pack(tx query.Querier, through int64) error {
	if s.count > 0 {
		err := query.Exec(tx, `INSERT INTO packs (game_id, position, entries) VALUES ($1, $2, $3)`, s.game, s.position, s.entries)
		if err != nil {
			return InTable("packs", err)
		}
	}
	return query.Exec(tx, `UPDATE games SET steps = $2, due = $3, origin = $4, packed_through = $5 WHERE id = $1`,
		s.game, s.position+s.count, s.due, s.origin, through)
}

// looseSegments reads the entries that are in the journal table but not yet in packs, for one game or with
// "" for all. A game has more than one segment only after damage, and loading it then finds the gap.
func looseSegments(q query.Querier, only string) (map[string][]segment, error) {
	type row struct {
		id      int64
		records []byte
	}
	loose, packedThrough := map[string][]segment{}, map[string]int64{}
	add := func(rowID int64, s segment) error {
		through, known := packedThrough[s.game]
		if !known {
			var err error
			through, err = query.One(q, query.Itself[int64], `SELECT packed_through FROM games WHERE id = $1`, s.game)
			if errors.Is(err, query.ErrNotFound) {
				through = 1 << 62 // it has expired
			} else if err != nil {
				return err
			}
			packedThrough[s.game] = through
		}
		if rowID <= through {
			return nil
		}
		s.lastRow = rowID
		if list := loose[s.game]; len(list) > 0 {
			if last := &list[len(list)-1]; last.position+last.count == s.position {
				last.entries, last.count, last.due, last.origin = append(last.entries, s.entries...), last.count+s.count, s.due, s.origin
				last.lastRow = rowID
				return nil
			}
		}
		loose[s.game] = append(loose[s.game], s)
		return nil
	}
	for after := int64(0); ; {
		rows, err := query.Collect(q, func(r *row) []any { return []any{&r.id, &r.records} },
			`SELECT id, records FROM journal WHERE id > $1 ORDER BY id LIMIT 1024`, after)
		if err != nil || len(rows) == 0 {
			return loose, InTable("journal", err)
		}
		for _, r := range rows {
			for rest := r.records[min(1, len(r.records)):]; len(rest) > 0; {
				s, next, ok := readSegment(rest)
				if !ok {
					return nil, fmt.Errorf("%w: row %d of the journal cannot be read; restore a backup", query.ErrDamaged, r.id)
				}
				rest = next
				if only != "" && s.game != only {
					continue
				}
				if err := add(r.id, s); err != nil {
					return nil, err
				}
			}
			after = r.id
		}
	}
}

// Unpacked is backend.Backend's.
func (*DB) Unpacked(tx query.Querier, gameID string) (segments []backend.Segment, err error) {
	loose, err := looseSegments(tx, gameID)
	for _, s := range loose[gameID] {
		segments = append(segments, backend.Segment{Position: s.position, Entries: s.entries})
	}
	return segments, err
}
