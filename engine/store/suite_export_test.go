package store

// SkipToTrim numbers the SQLite journal's rows as if there had been enough empty
// commits for the next one to trim all that is there now.
func (s *Store) SkipToTrim() {
	s.journal.lastRow = (s.journal.lastRow+keptRows)/trimRows*trimRows + 2*trimRows - 1
}

// Exec runs a statement behind the store's back.
func (s *Store) Exec(statement string, args ...any) error { return exec(s.writer, statement, args...) }

// CountRows counts the rows of a table.
func (s *Store) CountRows(table string) (int, error) {
	return one(s.reader, itself[int], `SELECT count(*) FROM `+table)
}
