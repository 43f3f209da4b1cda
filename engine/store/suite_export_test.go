package store

import (
	"database/sql"

	"github.com/moonhall/moonhall/engine/store/query"
)

// Writer is for going behind the store's back.
func (s *Store) Writer() *sql.DB { return s.writer }

// Exec runs a statement on the writer.
func (s *Store) Exec(statement string, args ...any) error {
	return query.Exec(s.writer, statement, args...)
}

// CountRows counts the rows of a table.
func (s *Store) CountRows(table string) (int, error) {
	return query.One(s.reader, query.Itself[int], `SELECT count(*) FROM `+table)
}
