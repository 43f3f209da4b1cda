package postgres

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// ErrDeposed refuses the writes of a server whose place another has taken.
var ErrDeposed = errors.New("another server has taken over from this one")

const lockNotAvailable = "55P03"

func codeOf(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// IsAway says whether trying again later may succeed.
func IsAway(err error) bool {
	_, notConnected := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	failure, answered := errors.AsType[*pgconn.PgError](err)
	return notConnected || broken || answered && isPassing(failure) ||
		slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed, context.DeadlineExceeded},
			func(cause error) bool { return errors.Is(err, cause) })
}

// isPassing covers a session that was ended, a want of resources such as disk (class
// 53), a failing disk (58), a database that takes no writes for now, and a busy row.
func isPassing(failure *pgconn.PgError) bool {
	return failure.SeverityUnlocalized == "FATAL" || failure.SeverityUnlocalized == "PANIC" ||
		strings.HasPrefix(failure.Code, "53") || strings.HasPrefix(failure.Code, "58") || failure.Code == "25006" || failure.Code == lockNotAvailable
}

// IsDamage says whether a table or an index is corrupt.
func IsDamage(err error) bool { return codeOf(err) == "XX001" || codeOf(err) == "XX002" }

// IsNameClash says whether two transactions claimed an account's name at once.
func IsNameClash(err error) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.ConstraintName == "one_account_for_a_name"
}
