// Package store keeps what must outlive the process in one SQLite file or in
// PostgreSQL: users, rooms, rules, journals and results.
package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrNotFound says that there is no such row.
var ErrNotFound = errors.New("not found")

// Store is an open store. It is safe for concurrent use.
type Store struct {
	// writer is the one connection that writes, so that writers queue here and
	// not in SQLite's busy loop.
	writer *sql.DB
	reader *sql.DB
	// lock is held by a server, and nil for a tool that only visits.
	lock *sql.DB

	journal journal
	// postgres is nil for SQLite.
	postgres *postgres
}

// Close closes the store.
func (s *Store) Close() error {
	var err error
	if s.postgres != nil {
		err = s.postgres.urgent.Close()
	}
	for _, db := range []*sql.DB{s.reader, s.writer, s.lock} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}

// querier runs statements on a connection pool or in a transaction.
type querier interface {
	Exec(query string, args ...any) (sql.Result, error)
	Query(query string, args ...any) (*sql.Rows, error)
}

func (s *Store) transact(db *sql.DB, work func(querier) error) error {
	tx, err := db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	if err := work(&stoppingTx{tx: tx}); err != nil {
		return nameClash(err)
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

// collect reads each row of a query into a T; fields lists where its columns go.
func collect[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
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

// one is collect for a query that finds a row or ErrNotFound.
func one[T any](q querier, fields func(*T) []any, query string, args ...any) (item T, err error) {
	list, err := collect(q, fields, query, args...)
	if err != nil {
		return item, err
	}
	if len(list) == 0 {
		return item, ErrNotFound
	}
	return list[0], nil
}

func itself[T any](value *T) []any { return []any{value} }

func exec(q querier, query string, args ...any) error {
	_, err := q.Exec(query, args...)
	return err
}

// change is exec for a statement that must touch a row, or gives ErrNotFound.
func change(q querier, query string, args ...any) error {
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
