package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/moonhall/moonhall/engine/store/query"
)

// Copied is how many rows of a table were copied.
type Copied struct {
	Table string
	Rows  int64
}

// CopyFrom fills an empty store, in one transaction, from a SQLite store that has just
// been opened and whose clock has a reading.
func (db *DB) CopyFrom(source query.Querier, clockMillis int64) (copied []Copied, err error) {
	// An open store has packed its journal, so the other tables hold everything.
	copiedTables, err := query.Collect(source, query.Itself[string], `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT IN ('journal', 'tails', 'goose_db_version') AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'damaged%'
		ORDER BY rowid`)
	if err != nil {
		return nil, err
	}
	ctx := context.Background()
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	err = conn.Raw(func(driverConn any) error {
		return pgx.BeginFunc(ctx, driverConn.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			var used bool
			err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+strings.Join(copiedTables, `) OR EXISTS (SELECT FROM `)+`)`).Scan(&used)
			if err != nil {
				return err
			} else if used {
				return errors.New("the PostgreSQL store is not empty; nothing was copied")
			}
			for _, table := range copiedTables {
				rows, err := copyTable(ctx, source, tx, table)
				if err != nil {
					return fmt.Errorf("the table %s: %w", table, err)
				}
				copied = append(copied, Copied{table, rows})
			}
			_, err = tx.Exec(ctx, `UPDATE hall SET clock = $1`, clockMillis)
			return err
		})
	})
	return copied, err
}

func copyTable(ctx context.Context, source query.Querier, tx pgx.Tx, table string) (int64, error) {
	// packed_through counts rows of SQLite's journal, which mean nothing there.
	type column struct{ name, kind string }
	columns, err := query.Collect(source, func(c *column) []any { return []any{&c.name, &c.kind} },
		`SELECT name, type FROM pragma_table_info($1) WHERE name <> 'packed_through'`, table)
	if err != nil {
		return 0, err
	}
	names, values, fields := make([]string, len(columns)), make([]any, len(columns)), make([]any, len(columns))
	for i, c := range columns {
		names[i], fields[i] = c.name, &values[i]
		if c.kind == "BOOLEAN" {
			flag := &sql.NullBool{}
			values[i], fields[i] = flag, flag
		}
	}
	rows, err := source.Query(`SELECT ` + strings.Join(names, ", ") + ` FROM ` + table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	return tx.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		err := rows.Scan(fields...)
		for i, value := range values {
			values[i] = storable(value)
		}
		return values, err
	}))
}
