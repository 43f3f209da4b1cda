package sqlite

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
)

func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) *DB { return openAt(t, filepath.Join(t.TempDir(), "moonhall.db")) }

func openAt(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(path, backend.Games{})
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func TestTrimmingKeepsEntries(t *testing.T) {
	db := newStore(t)
	must(t, query.Exec(db.writer, `INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at)
		VALUES ('quiet', '', '', '', '{}', 0, 0, 0), ('busy', '', '', '', '{}', 0, 0, 0)`))
	move := func(game string, position int) scheduler.Write {
		return scheduler.Write{Game: game, Position: position, Count: 1, Entries: []byte{'a' + byte(position)}}
	}
	for position := range 10 {
		must(t, db.Commit(0, []scheduler.Write{move("quiet", position), move("busy", position)}))
	}
	// As if there had been enough empty commits for the next one to trim all of that.
	db.journal.lastRow = (db.journal.lastRow+keptRows)/trimRows*trimRows + 2*trimRows - 1
	must(t, db.Commit(0, []scheduler.Write{move("busy", 10)}))
	must(t, db.Commit(0, []scheduler.Write{move("busy", 11)}))
	if got(query.One(db.reader, query.Itself[int], `SELECT count(*) FROM journal`)) > 2 {
		t.Fatal("the old rows are still there")
	}
	for range 2 {
		for game, want := range map[string]string{"quiet": "abcdefghij", "busy": "abcdefghijkl"} {
			entries := bytes.Join(got(query.Collect(db.reader, query.Itself[[]byte], `SELECT entries FROM packs WHERE game_id = $1 ORDER BY position`, game)), nil)
			for _, segment := range got(db.Unpacked(db.reader, game)) {
				entries = append(entries, segment.Entries...)
			}
			if string(entries) != want {
				t.Errorf("%s has %q", game, entries)
			}
		}
		must(t, db.Close())
		db = openAt(t, db.file)
	}
}

func TestSyncsReachTheDriveOnMacOS(t *testing.T) {
	if !got(query.One(newStore(t).writer, query.Itself[bool], `PRAGMA fullfsync`)) {
		t.Error("fullfsync is off")
	}
}
