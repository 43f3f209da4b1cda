package sqlite

import (
	"context"
	"errors"
)

// EmptyLog moves the write-ahead log into the file and cuts it to nothing. Moves wait
// meanwhile, so it soon gives way to a long reader, such as a backup.
func (db *DB) EmptyLog() error {
	ctx := context.Background()
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	for _, pragma := range []string{`busy_timeout = 100`, `wal_checkpoint(TRUNCATE)`, `busy_timeout = 5000`} {
		_, failed := conn.ExecContext(ctx, `PRAGMA `+pragma)
		err = errors.Join(err, failed)
	}
	return err
}
