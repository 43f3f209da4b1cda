package sqlite

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

// withLongJournal stores one move each of early and asleep, and then pages of moves of busy.
func withLongJournal(t *testing.T) (db *DB, move func(game string)) {
	db = newStore(t)
	for _, game := range []string{"early", "asleep", "busy"} {
		must(t, query.Exec(db.writer, `INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at) VALUES ($1, '', '', '', '{}', 1, 0, 0)`, game))
	}
	positions := map[string]int{}
	move = func(game string) {
		must(t, db.Commit(0, []scheduler.Write{{Game: game, Position: positions[game], Count: 1, Entries: []byte{'x'}}}))
		positions[game]++
	}
	must(t, query.Exec(db.writer, `PRAGMA synchronous = off`))
	move("early")
	move("asleep")
	must(t, db.Commit(0, []scheduler.Write{{Game: "asleep", Kind: scheduler.Sleep, Position: 1}}))
	for range 600 {
		move("busy")
	}
	return db, move
}

// withZeroedLeaf returns the store's file with one page of the journal wiped, counted from its end.
func withZeroedLeaf(t *testing.T, db *DB, fromEnd int) []byte {
	const pageBytes = 4096
	page := got(query.One(db.writer, query.Itself[int], `SELECT pageno FROM dbstat WHERE name = 'journal' AND pagetype = 'leaf' ORDER BY path DESC LIMIT 1 OFFSET $1`, fromEnd))
	must(t, query.Exec(db.writer, `PRAGMA wal_checkpoint(TRUNCATE)`))
	content := got(os.ReadFile(db.file))
	clear(content[(page-1)*pageBytes:][:pageBytes])
	return content
}

func TestOnlyGamesThatMayHaveLostMovesGoBack(t *testing.T) {
	for _, c := range []struct {
		name    string
		crashed bool
		fromEnd int
		want    []string
	}{
		{"the last page after a stop", false, 0, []string{"busy"}},
		{"an inner page after a stop", false, 1, nil},
		{"the last page after a crash", true, 0, []string{"busy", "early"}},
		{"an inner page after a crash", true, 1, []string{"early"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			db, _ := withLongJournal(t)
			if !c.crashed {
				must(t, db.Close())
				db = got(Visit(db.file))
				defer db.Close()
			}
			path := filepath.Join(t.TempDir(), "damaged.db")
			must(t, os.WriteFile(path, withZeroedLeaf(t, db, c.fromEnd), 0o600))
			for _, want := range [][]string{c.want, nil} { // a second start has nothing to add
				var wentBack []string
				damaged := got(Open(path, backend.Games{WentBack: func(_ query.Querier, game string) error {
					wentBack = append(wentBack, game)
					return nil
				}}))
				slices.Sort(wentBack)
				if !slices.Equal(wentBack, want) || !damaged.Damaged() {
					t.Errorf("%v went back, not %v; damaged: %v", wentBack, want, damaged.Damaged())
				}
				must(t, damaged.Close())
			}
		})
	}
}

func TestDamageUnderARunningServerLosesNoMove(t *testing.T) {
	db, move := withLongJournal(t)
	must(t, os.WriteFile(db.file, withZeroedLeaf(t, db, 0), 0o600))
	must(t, query.Exec(db.writer, `PRAGMA shrink_memory`))
	move("busy")
	move("early")
	if !db.Damaged() {
		t.Fatal("the damage was not met")
	}
	must(t, db.Close())
	db = openAt(t, db.file)
	for game, want := range map[string]int{"early": 2, "asleep": 1, "busy": 601} {
		entries := bytes.Join(got(query.Collect(db.reader, query.Itself[[]byte], `SELECT entries FROM packs WHERE game_id = $1`, game)), nil)
		if len(entries) != want {
			t.Errorf("%s has %d moves, not %d", game, len(entries), want)
		}
	}
}
