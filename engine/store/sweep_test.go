package store

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestSweepsScanNoTableOnTheWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(exec(s.writer, `INSERT INTO tokens VALUES ('t', 'u', 0); INSERT INTO rules VALUES ('r', 'nim', '{}');
		INSERT INTO games (id, room_id, game, rules, header, rated, private, started_at, ended_at) VALUES ('g', '', '', 'r', '', 0, 0, 0, 0);
		INSERT INTO unreported VALUES ('k', 'g', '', '', ''); INSERT INTO snapshots VALUES ('s', 0); INSERT INTO contents VALUES ('c', '')`), s.Close())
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
		statements := writer.(*preparingConn).statements
		if len(statements) < 10 {
			t.Errorf("the sweep ran only %d statements", len(statements))
		}
		for statement := range statements {
			plan, err := collect(s.reader, func(step *string) []any { return []any{new(int), new(int), new(int), step} }, `EXPLAIN QUERY PLAN `+statement, "", 0)
			if err != nil || strings.Contains(strings.Join(plan, " "), "SCAN") {
				t.Errorf("%s\n%q %v", statement, plan, err)
			}
		}
		return nil
	})
}
