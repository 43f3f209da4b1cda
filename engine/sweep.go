package engine

import (
	"context"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

// sweep deletes what has expired, at the start and then hourly. It is for the
// server that holds the hall.
func sweep(ctx context.Context, config Config, data *store.Store) {
	for ok := true; ok; ok = awaitHour(ctx) {
		if err := data.Sweep(ctx, store.Sweep{Now: time.Now(), Retention: config.Hall.Retention, Reports: config.OnResult == nil}); err != nil {
			config.Logger.Error("cannot delete what has expired", "error", err)
		}
	}
}

// awaitHour gives false if ctx ends first.
func awaitHour(ctx context.Context) bool {
	select {
	case <-time.After(time.Hour):
		return true
	case <-ctx.Done():
		return false
	}
}
