package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
)

// connector opens connections that parse each statement once. Parsing costs
// SQLite more than running most of the store's statements.
type connector string

func (connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (address connector) Connect(context.Context) (driver.Conn, error) {
	conn, err := address.Driver().Open(string(address))
	if err != nil {
		return nil, err
	}
	return &preparingConn{conn.(driverConn), map[string]driverStatement{}}, nil
}

type driverConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.SessionResetter
	driver.Validator
}

type driverStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// preparingConn relies on the store's queries being a fixed few, and on each being
// read to its end before it is run again.
type preparingConn struct {
	driverConn
	statements map[string]driverStatement
}

func (c *preparingConn) prepared(query string) (driverStatement, error) {
	if c.statements[query] == nil {
		statement, err := c.Prepare(query)
		if err != nil {
			return nil, err
		}
		c.statements[query] = statement.(driverStatement)
	}
	return c.statements[query], nil
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.prepared(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args)
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.prepared(query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args)
}

func (c *preparingConn) Close() (err error) {
	for _, statement := range c.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.driverConn.Close())
}
