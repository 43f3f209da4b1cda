package engine

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/moonhall/moonhall/engine/alerts"
	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/records"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/webhook"
)

// HeldHall is the hall on the one server that holds it: its keeper, and the chores
// that must not run on two servers at once.
type HeldHall struct {
	*keeper.Keeper
	config   Config
	store    *store.Store
	library  *library.Library
	records  *records.Records
	director *director.Director
	// clockOfGame reads the clock that a game is on.
	clockOfGame func(gameID string) (int64, error)
	// tasks is nil until the hall has started.
	tasks *outbox.Outbox
	// results is nil without an OnResult.
	results *outbox.Outbox
	// events is nil without a webhook.
	events   *webhook.Deliverer
	webhooks *webhook.Sender
	// alerts is nil until the hall has started.
	alerts       atomic.Pointer[alerts.Alerts]
	alertsConfig alerts.Config
	stop         context.CancelFunc
	chores       sync.WaitGroup
}

// NewHall makes a hall that is written through data, and does nothing until Start.
func (f *Front) NewHall(data *store.Store) *HeldHall {
	h := &HeldHall{config: f.config, store: data, library: f.library, records: f.Records, webhooks: f.webhooks, clockOfGame: data.ClockOfGame}
	h.Keeper = keeper.New(keeper.Config{
		Settings: f.config.Hall.Settings, Dev: f.config.Dev, Timing: f.config.Timing, Store: data, Library: f.library, Logger: f.Logger(),
		OnEnding: h.onEnding,
	})
	h.director = h.newDirector()
	h.alertsConfig = f.alertsOf(h)
	return h
}

func (h *HeldHall) onEnding() {
	h.results.Wake()
	h.events.Wake()
	h.director.Wake()
	if a := h.alerts.Load(); a != nil { // while those who saw the end are still there
		a.Wake()
	}
}

// Start is keeper.Keeper's. Call Close after it, even if it fails.
func (h *HeldHall) Start(runner keeper.Runner) error {
	var ctx context.Context
	ctx, h.stop = context.WithCancel(context.Background())
	h.results = deliverResults(h.config, h.store)
	var err error
	h.events, err = h.webhooks.Deliver(h.store, h.config.pollPause()) // first, as the keeper's start may end games
	err = errors.Join(err, h.Keeper.Start(runner))
	if err == nil {
		err = h.store.SetAlertsForAll(h.config.OnTurn != nil)
	}
	if err == nil {
		err = h.director.Start()
	}
	if err == nil {
		h.alerts.Store(alerts.Start(h.alertsConfig))
		h.tasks = h.doTasks()
		h.chores.Go(func() { sweep(ctx, h.config, h.store, h.records) })
	}
	return err
}

// Close is keeper.Keeper's, and also waits for the results that are being delivered.
func (h *HeldHall) Close() {
	h.stop()
	if a := h.alerts.Swap(nil); a != nil {
		a.Close()
	}
	h.Keeper.Close()
	h.director.Close()
	h.tasks.Close()
	h.results.Close()
	h.events.Close()
	h.chores.Wait()
}
