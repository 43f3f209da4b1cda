package postgres

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/moonhall/moonhall/engine/store/query"
)

// pipeline is a transaction that sends its writes to PostgreSQL together, when it
// next reads or ends. The hall has one writer, which a round trip for each
// statement would hold to a few hundred games a second.
type pipeline struct {
	tx      *sql.Tx
	conn    *sql.Conn
	batch   pgx.Batch
	timeout time.Duration
	seen    map[string]bool
}

func pipelined(pool *sql.DB, timeout time.Duration, work func(query.Querier) error) error {
	conn, err := pool.Conn(context.Background())
	if err != nil {
		return err
	}
	defer conn.Close()
	p := &pipeline{conn: conn, timeout: timeout, seen: map[string]bool{}}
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
func (p *pipeline) Exec(statement string, args ...any) (sql.Result, error) {
	for i, arg := range args {
		args[i] = storable(arg)
	}
	p.batch.Queue(statement, args...)
	return driver.ResultNoRows, nil
}

func (p *pipeline) Query(statement string, args ...any) (*sql.Rows, error) {
	if err := p.flush(); err != nil {
		return nil, err
	}
	return p.tx.Query(statement, args...)
}

func (p *pipeline) flush() error {
	batch := p.batch
	p.batch = pgx.Batch{}
	if batch.Len() == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), p.timeout)
	defer cancel()
	return p.conn.Raw(func(conn any) error { return conn.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close() })
}

// Seen is backend.Pipeline's.
func (p *pipeline) Seen(key string) bool {
	seen := p.seen[key]
	p.seen[key] = true
	return seen
}
