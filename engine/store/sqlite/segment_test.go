package sqlite

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/internal/mutate"
)

var awkwardNumbers = []string{"\x00", "\x01", "\x80", "\xff", "\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"}

// randomRows returns journal.records of the games a and b, each of which follows on from position 0.
func randomRows(t testing.TB) (rows [][]byte) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		row, positions := []byte{recordsFormat}, map[string]int{}
		for range 1 + random.IntN(4) {
			s := segment{game: string(rune('a' + random.IntN(2))), count: 1 + random.IntN(3), due: math.MaxInt64 >> random.IntN(64), origin: random.Int64N(2e6) - 1e6}
			s.position, s.entries = positions[s.game], bytes.Repeat([]byte{'e'}, s.count*(1+random.IntN(40)))
			positions[s.game] += s.count
			if read, rest, ok := readSegment(s.appendTo(nil)); !ok || len(rest) > 0 || !reflect.DeepEqual(read, s) {
				t.Fatalf("%+v came back as %+v", s, read)
			}
			row = s.appendTo(row)
		}
		rows = append(rows, row)
	}
	return rows
}

func checkSegment(t *testing.T, b []byte) {
	s, rest, ok := readSegment(b)
	if !ok {
		return
	}
	again, _, ok := readSegment(s.appendTo(nil))
	if !ok || !reflect.DeepEqual(again, s) || len(rest) >= len(b) || s.position < 0 || s.count < 0 || s.position+s.count < 0 {
		t.Fatalf("%x is %+v, and then %+v", b, s, again)
	}
}

func TestSpoiledSegmentsAreReadOrRefused(t *testing.T) {
	for row := range mutate.Samples(50_000, randomRows(t), awkwardNumbers) {
		checkSegment(t, row[min(1, len(row)):])
	}
}

// SQLite has no checksums, so a row may be spoiled with no error from it.
func TestASpoiledRowIsPackedOrCalledDamage(t *testing.T) {
	db := newStore(t)
	must(t, query.Exec(db.writer, `INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at)
		VALUES ('a', '', '', '', '{}', 0, 0, 0), ('b', '', '', '', '{}', 0, 0, 0)`))
	db.journal.games.WentBack = func(query.Querier, string) error { return nil }
	errPacked, outcomes := errors.New("it was packed"), map[bool]int{}
	rows := randomRows(t)
	// The words include whole segments, so that a step may come twice.
	for row := range mutate.Samples(1500, rows, append(awkwardNumbers, string(rows[0][1:]), string(rows[1][1:]))) {
		err := query.Transact(db.writer, func(tx query.Querier) error {
			must(t, query.Exec(tx, insertRow, 1, 0, append([]byte{}, row...)))
			if err := db.recoverJournal(tx); err != nil {
				return err
			}
			return errPacked // which rolls it back
		})
		packed := errors.Is(err, errPacked)
		outcomes[packed]++
		if !packed && !errors.Is(err, query.ErrDamaged) {
			t.Fatalf("%x: %v", row, err)
		}
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Error("only one outcome was tried: ", outcomes)
	}
}

func FuzzReadSegment(f *testing.F) {
	for _, row := range randomRows(f)[:10] {
		f.Add(row[1:])
	}
	f.Fuzz(checkSegment)
}
