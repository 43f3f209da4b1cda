// Package keeper keeps a hall running. One goroutine gives it its events, stores
// its writes in groups, and only then passes its notices to the online manager and
// to whoever runs the games. Others post to that goroutine, and moves never do.
//
// An event that panics, or that the store will never take, is undone by loading the
// hall from the store again.
package keeper

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scheduler/mailbox"
	"github.com/moonhall/moonhall/scripts/game"
)

// Config sets up a Keeper.
type Config struct {
	hall.Settings
	Dev     bool
	Timing  scheduler.Timing
	Store   *store.Store
	Library *library.Library
	Logger  *slog.Logger
	// OnEnding hears that some game's end, or a booking's calling off, may have been stored. It must not wait.
	OnEnding func()
}

// Runner runs a hall's games: on this process's scheduler, or on the nodes of a
// cluster. It answers through GameChanged. No method may wait, nor may a reply.
type Runner interface {
	// Execute gets the hall's orders in order, each once what led to it is stored.
	Execute(hall.Order)
	// Wake is scheduler.Room's.
	Wake(gameID, name string, data json.RawMessage, reply func(error))
	// Turns is scheduler.Room's, or with wake its WakeForTurns. The reply may never
	// come from a game that has no node.
	Turns(gameID string, wake bool, reply func(turns []scheduler.Turn, awake bool))
	// SleepsFor is scheduler.Room's.
	SleepsFor(gameID string, reply func(millis int64))
	// Hearers finds the viewers who hear what one of them says in a channel.
	Hearers(gameID string, speaker int, channel string, reply func(hearers []int, err error))
}

// Keeper is safe for concurrent use.
type Keeper struct {
	config Config
	runner Runner
	online *online.Manager

	// hallMutex lets others ask the hall short questions between events.
	hallMutex sync.Mutex
	hall      *hall.Hall

	mailbox *mailbox.Mailbox[*task]
	// paused is set while a batch is tried again, or the hall cannot be loaded. Users'
	// requests are refused meanwhile, which bounds the mailbox.
	paused atomic.Bool
	// hasSlept says that the store may have sleeping rooms, and so must be read for a list.
	hasSlept atomic.Bool

	// These belong to the keeper's goroutine.
	running                      map[string]hall.RunningGame
	current                      *task
	checks                       seatChecks
	lastRefusal, timersHeldUntil time.Time
	// postponed holds tasks from the mailbox that wait for the next batch.
	postponed []*task
	// batchAt is when the last batch began.
	batchAt time.Time

	userMutexes [64]sync.Mutex
	resumed     resumedQueue
	// bookingMutex is held from the reading of a booking's key until it is stored.
	bookingMutex sync.Mutex

	background sync.WaitGroup
	ctx        context.Context
	stop       context.CancelFunc
	stopped    chan struct{}
}

var (
	// ErrClosed refuses what comes after Close.
	ErrClosed = &game.Refusal{Code: scheduler.ErrUnavailable.Code, Message: "the server is shutting down"}
	// ErrFailed refuses what met a bug, or cannot be stored. It has changed nothing.
	ErrFailed = &game.Refusal{Code: "internal", Message: "the server could not do that; its log says why"}
)

// New makes a keeper that does nothing until Start.
func New(config Config) *Keeper {
	k := &Keeper{
		config: config, online: online.New(config.Library.EncodedGames),
		running: map[string]hall.RunningGame{},
		checks:  seatChecks{running: map[*hall.SeatCheck]chan struct{}{}, slots: map[string]chan struct{}{}},
		mailbox: mailbox.New[*task](), stopped: make(chan struct{}),
	}
	k.replaceHall()
	k.ctx, k.stop = context.WithCancel(context.Background())
	return k
}

// replaceHall gives the keeper an empty hall.
func (k *Keeper) replaceHall() {
	settings := hall.Config{Settings: k.config.Settings, Dev: k.config.Dev, NewID: store.NewID}
	if !k.config.Dev { // whose games follow every save
		settings.SleepAfter = max(k.config.Timing.SleepAfter, shortestSleepCheck)
	}
	rand.Read(settings.Seed[:])
	k.hallMutex.Lock()
	defer k.hallMutex.Unlock()
	k.hall = hall.New(settings)
}

// Start takes up the stored rooms, and returns once runner has their games. Call
// Close after it, even if it fails.
func (k *Keeper) Start(runner Runner) error {
	k.runner = runner
	go k.run()
	recovered, err := k.load()
	if err != nil {
		return err
	}
	if err := k.submit(recovered).Err; err != nil {
		return err
	}
	k.config.Library.Follow(k.onRules)
	if rooms := k.Stats().Rooms; rooms > 0 {
		k.config.Logger.Info("recovered", "rooms", rooms)
	}
	return nil
}

func (k *Keeper) load() (_ hall.Recovered, err error) {
	var saved hall.Saved
	if k.config.Dev {
		err = k.sleepers().WakeAll()
	}
	if err == nil {
		saved, err = k.config.Store.LoadHall()
	}
	if err != nil {
		return hall.Recovered{}, fmt.Errorf("cannot read the rooms: %w", err)
	}
	if len(saved.SleepingOn) > 0 {
		k.hasSlept.Store(true)
	}
	return k.withRules(saved)
}

func (k *Keeper) withRules(saved hall.Saved) (recovered hall.Recovered, err error) {
	recovered = hall.Recovered{Saved: saved, Rules: map[string]*game.Rules{}}
	hashes := slices.Collect(maps.Keys(saved.SleepingOn))
	for _, stored := range saved.Rooms {
		hashes = append(hashes, stored.RulesHash())
	}
	for _, hash := range hashes {
		if _, tried := recovered.Rules[hash]; tried {
			continue
		}
		// A game on damaged rules is set aside, with the reason, when it wakes.
		recovered.Rules[hash], err = k.config.Library.ByHash(hash)
		if err != nil && !errors.Is(err, store.ErrDamaged) && !errors.Is(err, store.ErrNotFound) {
			return recovered, fmt.Errorf("cannot read the rules: %w", err)
		}
	}
	return recovered, nil
}

func (k *Keeper) onRules(change library.Change) {
	k.post(func() {
		if len(change.Loaded)+len(change.Removed)+len(change.Reworded)+len(change.Retrained) > 0 {
			k.always(k.online.TellGames)
		}
		k.apply(hall.RulesChanged{Current: change.Current, Loaded: change.Loaded, Broken: change.Broken, Snapshots: change.Snapshots})
	})
}

// Close stores and tells what is under way, and closes every connection.
func (k *Keeper) Close() {
	k.stop()
	<-k.stopped
	k.background.Wait()
}

// Healthy returns nil when the hall takes requests, or else why not.
func (k *Keeper) Healthy() error {
	switch {
	case k.ctx.Err() != nil:
		return ErrClosed
	case k.paused.Load():
		return scheduler.ErrUnavailable
	}
	return nil
}
