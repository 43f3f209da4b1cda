// Package query runs the store's SQL on either database.
package query

import (
	"context"
	"database/sql"
	"errors"
)

var (
	// ErrNotFound says that there is no such row.
	ErrNotFound = errors.New("not found")
	// ErrDamaged marks stored data that cannot be read.
	ErrDamaged = errors.New("the store is damaged")
)

// Querier runs statements on a connection pool or in a transaction.
type Querier interface {
	Exec(query string, args ...any) (sql.Result, error)
	Query(query string, args ...any) (*sql.Rows, error)
}

// Transact runs work in a transaction, and commits unless it fails.
func Transact(db *sql.DB, work func(Querier) error) error {
	tx, err := db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	if err := work(&stoppingTx{tx: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// stoppingTx runs nothing after a statement has failed. On a full disk SQLite
// rolls back by itself, and would commit the statements that follow one by one.
type stoppingTx struct {
	tx  *sql.Tx
	err error
}

func (s *stoppingTx) Exec(query string, args ...any) (result sql.Result, _ error) {
	if s.err == nil {
		result, s.err = s.tx.Exec(query, args...)
	}
	return result, s.err
}

// Query's first step is what writes, so its failure shows here too.
func (s *stoppingTx) Query(query string, args ...any) (rows *sql.Rows, _ error) {
	if s.err == nil {
		rows, s.err = s.tx.Query(query, args...)
	}
	return rows, s.err
}

// Collect reads each row of a query into a T; fields lists where its columns go.
func Collect[T any](q Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	list := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, rows.Err()
}

// One is Collect for a query that finds a row or ErrNotFound.
func One[T any](q Querier, fields func(*T) []any, query string, args ...any) (item T, err error) {
	list, err := Collect(q, fields, query, args...)
	if err != nil {
		return item, err
	}
	if len(list) == 0 {
		return item, ErrNotFound
	}
	return list[0], nil
}

// Itself is the fields of a row with one column.
func Itself[T any](value *T) []any { return []any{value} }

// Exec runs a statement.
func Exec(q Querier, query string, args ...any) error {
	_, err := q.Exec(query, args...)
	return err
}

// Change is Exec for a statement that must touch a row, or gives ErrNotFound.
func Change(q Querier, query string, args ...any) error {
	result, err := q.Exec(query, args...)
	if err != nil {
		return err
	}
	count, err := result.RowsAffected()
	if err == nil && count == 0 {
		return ErrNotFound
	}
	return err
}
