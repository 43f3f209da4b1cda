package engine

import (
	"context"
	"sync"

	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/store"
)

// HeldHall is the hall on the one server that holds it: its keeper, and the chores
// that must not run on two servers at once.
type HeldHall struct {
	*keeper.Keeper
	config Config
	store  *store.Store
	// results is nil without an OnResult.
	results *outbox.Outbox
	stop    context.CancelFunc
	chores  sync.WaitGroup
}

// NewHall makes a hall that is written through data, and does nothing until Start.
func (f *Front) NewHall(data *store.Store) *HeldHall {
	h := &HeldHall{config: f.config, store: data}
	h.Keeper = keeper.New(keeper.Config{
		Settings: f.config.Hall.Settings, Dev: f.config.Dev, Timing: f.config.Timing, Store: data, Library: f.library, Logger: f.Logger(),
		OnEnding: func() { h.results.Nudge() },
	})
	return h
}

// Start is keeper.Keeper's. Call Close after it, even if it fails.
func (h *HeldHall) Start(runner keeper.Runner) error {
	var ctx context.Context
	ctx, h.stop = context.WithCancel(context.Background())
	h.results = deliverResults(h.config, h.store)
	err := h.Keeper.Start(runner)
	if err == nil {
		h.chores.Go(func() { sweep(ctx, h.config, h.store) })
	}
	return err
}

// Close is keeper.Keeper's, and also waits for the results that are being delivered.
func (h *HeldHall) Close() {
	h.stop()
	h.Keeper.Close()
	h.results.Close()
	h.chores.Wait()
}
