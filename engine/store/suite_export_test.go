package store

import (
	"database/sql"
	"regexp"
	"slices"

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

// Covers says whether a section accounts for a table.
func (s Section) Covers(table string) bool { return slices.Contains(s.tables, table) }

// Reads says whether a section selects a column.
func (s Section) Reads(column string) bool {
	return regexp.MustCompile(`\b` + column + `\b`).MatchString(s.columns)
}
