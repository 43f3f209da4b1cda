package postgres

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// statementGuard gives each statement a deadline, which holds even if the server
// has vanished, and arguments that PostgreSQL takes.
type statementGuard struct{ timeout time.Duration }

type cancelKey struct{}

func (g statementGuard) TraceQueryStart(ctx context.Context, _ *pgx.Conn, query pgx.TraceQueryStartData) context.Context {
	for i, arg := range query.Args {
		query.Args[i] = storable(arg)
	}
	ctx, cancel := context.WithTimeout(ctx, g.timeout)
	return context.WithValue(ctx, cancelKey{}, cancel)
}

func (statementGuard) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryEndData) {
	ctx.Value(cancelKey{}).(context.CancelFunc)()
}

// storable mends text that PostgreSQL refuses. A rule's error may hold any bytes,
// and would otherwise fail every commit that it is in.
func storable(value any) any {
	if text, ok := value.(string); ok {
		return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
	}
	return value
}
