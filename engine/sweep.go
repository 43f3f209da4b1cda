package engine

import (
	"context"
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
)

// sweep deletes what has expired, at the start and then hourly. It is for the
// server that holds the hall.
func sweep(ctx context.Context, config Config, data *store.Store, recorded *records.Records) {
	for ok := true; ok; ok = awaitHour(ctx) {
		expired := store.Sweep{Now: time.Now(), Retention: config.Hall.Retention, Reports: config.OnResult == nil, Events: config.Webhooks.Webhook == ""}
		if err := errors.Join(data.Sweep(ctx, expired), recorded.ForgetSaves(ctx)); err != nil {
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
