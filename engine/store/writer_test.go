package store

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
)

func TestSweepsScanNoTableOnTheWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(s.Exec(`INSERT INTO tokens VALUES ('t', 'u', 0, FALSE); INSERT INTO rules VALUES ('r', 'nim', '{}');
		INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at, ended_at) VALUES ('g', '', '', 'r', '', 0, 0, 0, 0);
		INSERT INTO unreported (id, game_id, state, winners) VALUES ('k', 'g', '', '');
		INSERT INTO snapshots VALUES ('s', 0); INSERT INTO contents VALUES ('c', '')`), s.Close())
	if err == nil {
		s, err = Visit(path) // its writer has run nothing yet
	}
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if err := s.Sweep(t.Context(), Sweep{Now: time.Now(), Retention: time.Hour, Reports: true}); err != nil {
		t.Fatal(err)
	}
	conn, _ := s.writer.Conn(t.Context())
	defer conn.Close()
	_ = conn.Raw(func(writer any) error {
		prepared := reflect.ValueOf(writer).Elem().FieldByName("statements").MapKeys()
		if len(prepared) < 10 {
			t.Errorf("the sweep ran only %d statements", len(prepared))
		}
		for _, statement := range prepared {
			plan, err := query.Collect(s.reader, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
				`EXPLAIN QUERY PLAN `+statement.String(), "", 0)
			if err != nil || strings.Contains(strings.Join(plan, " "), "SCAN") {
				t.Errorf("%s\n%q %v", statement, plan, err)
			}
		}
		return nil
	})
}

func TestTransactionThatSQLiteRollsBackStoresNothingAfter(t *testing.T) {
	s, err := Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	err = s.transact(s.writer, func(tx query.Querier) error {
		// OR ROLLBACK ends the transaction as a full disk does.
		return errors.Join(query.Exec(tx, `INSERT OR ROLLBACK INTO tokens VALUES ('a', NULL, 0, FALSE)`), saveToken(tx, "b", Token{}))
	})
	if tokens, _ := s.CountRows("tokens"); err == nil || tokens != 0 {
		t.Errorf("%d tokens were stored, with %v", tokens, err)
	}
}
