package store

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestTransactionThatSQLiteRollsBackStoresNothingAfter(t *testing.T) {
	s, err := Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	err = s.transact(s.writer, func(tx querier) error {
		// OR ROLLBACK ends the transaction as a full disk does.
		return errors.Join(exec(tx, `INSERT OR ROLLBACK INTO places VALUES ('a', NULL)`), SetPlace("b", "room")(tx))
	})
	if places, _ := one(s.reader, itself[int], `SELECT count(*) FROM places`); err == nil || places != 0 {
		t.Errorf("%d places were stored, with %v", places, err)
	}
}
