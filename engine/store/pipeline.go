package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// pipeline is a transaction that sends its writes to PostgreSQL together, when it
// next reads or ends. The hall has one writer, which a round trip for each
// statement would hold to a few hundred games a second.
type pipeline struct {
	tx    *sql.Tx
	conn  *sql.Conn
	batch pgx.Batch
	// rules holds the hashes that the transaction has saved.
	rules map[string]bool
}

func (s *Store) pipelined(work func(querier) error) error {
	conn, err := s.writer.Conn(context.Background())
	if err != nil {
		return err
	}
	defer conn.Close()
	p := &pipeline{conn: conn, rules: map[string]bool{}}
	if p.tx, err = conn.BeginTx(context.Background(), nil); err != nil {
		return err
	}
	defer func() { _ = p.tx.Rollback() }() // does nothing after Commit
	if err := work(p); err != nil {
		return err
	}
	if err := p.flush(); err != nil {
		return err
	}
	return p.tx.Commit()
}

// Exec's result cannot count rows, and its error comes from a later call.
func (p *pipeline) Exec(query string, args ...any) (sql.Result, error) {
	for i, arg := range args {
		args[i] = storable(arg)
	}
	p.batch.Queue(query, args...)
	return driver.ResultNoRows, nil
}

func (p *pipeline) Query(query string, args ...any) (*sql.Rows, error) {
	if err := p.flush(); err != nil {
		return nil, err
	}
	return p.tx.Query(query, args...)
}

func (p *pipeline) flush() error {
	batch := p.batch
	if p.batch = (pgx.Batch{}); batch.Len() == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	return p.conn.Raw(func(conn any) error { return conn.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close() })
}

// savedBefore spares a pipeline the read with which each new game would stop it.
func savedBefore(tx querier, hash string) bool {
	p, ok := tx.(*pipeline)
	if !ok {
		return false
	}
	saved := p.rules[hash]
	p.rules[hash] = true
	return saved
}
