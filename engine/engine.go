// Package engine is Moonhall without its sockets: who is online and where, the
// hall and its rooms, matchmaking, and the games that the scheduler runs.
//
// One mutex guards the hall's memory. It is never held across I/O, and moves in
// a game do not take it. Whatever an operation stores or tells goes through the
// ledger, in the order in which the operations held the mutex.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/turnstile"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// Engine is a running hall. It is safe for concurrent use.
type Engine struct {
	config   Config
	log      *slog.Logger
	store    *store.Store
	accounts *account.Accounts
	library  *library
	// front is set on the engine of a node, which has no hall; see OpenFront.
	front *front
	// guest says that the store is another engine's to close.
	guest  bool
	runner Runner
	// replays shares a core among those who read recorded games.
	replays *turnstile.Turnstile
	// results is nil without a hall or an OnResult.
	results *outbox.Outbox
	// userChanges counts bans, logouts and the like, once they are stored.
	userChanges atomic.Int64

	ctx        context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
	closeOnce  sync.Once

	mutex   sync.Mutex
	closed  bool
	ledger  ledger
	members map[string]*member // by user id: those online or in a room
	online  map[*member]struct{}
	rooms   map[string]*room
	codes   map[string]*room
	plays   map[string]*play // by game id
	// created counts each user's unfinished rooms.
	created map[string]int
	listing listing
	pools   map[poolKey]*pool
}

// Open opens the store, loads the games and takes up the rooms that were there.
func Open(config Config) (*Engine, error) {
	data, err := store.Open(config.Data)
	if err != nil {
		return nil, err
	}
	e := newEngine(config, data, newLibrary(config, data))
	games := e.NewScheduler(data, data.Clock(), e.tableOf)
	e.runner = localRunner{games}
	if data.IsRemote() {
		e.background.Go(func() { e.probe(games) })
	}
	if err := e.start(); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

func newEngine(config Config, data *store.Store, games *library) *Engine {
	e := &Engine{
		config: config, log: config.Logger, store: data, accounts: account.New(data, config.Hall.TokenLifetime),
		library: games, replays: turnstile.New(),
		members: map[string]*member{}, online: map[*member]struct{}{}, rooms: map[string]*room{},
		codes: map[string]*room{}, plays: map[string]*play{}, created: map[string]int{}, pools: map[poolKey]*pool{},
	}
	e.ctx, e.stop = context.WithCancel(context.Background())
	e.startLedger()
	return e
}

func (e *Engine) start() error {
	var watcher *bundle.Watcher
	if dir, ok := e.config.Games.(bundle.Dir); ok {
		var err error
		if watcher, err = bundle.Watch(dir); err != nil {
			return fmt.Errorf("cannot watch %s: %w", dir, err)
		}
	}
	found := e.library.scan(func() bool { return true })
	var err error
	if e.front == nil {
		err = e.recoverHall()
	}
	// Games that are under way go on without their folder.
	if err == nil && len(e.Games()) == 0 && e.Stats().Rooms == 0 && (!e.config.Dev || len(found.broken) == 0) {
		err = found.whyNoGames()
	}
	if err == nil {
		e.applyScan(found)
	}
	if err == nil && e.front == nil {
		e.startChores()
	}
	e.background.Go(func() {
		for awaitHour(e.ctx) {
			e.library.renewSnapshots()
		}
	})
	if watcher != nil {
		e.background.Go(func() {
			defer watcher.Close()
			watcher.Run(e.ctx,
				func(whole func() bool) { e.rescan(whole) },
				func(err error) { e.log.Error("cannot watch all of the games for changes", "error", err) })
		})
	}
	return err
}

// startChores begins what only the holder of the hall does.
func (e *Engine) startChores() {
	e.locked(func() { e.results = deliverResults(e.config, e.store) })
	e.background.Go(func() { sweep(e.ctx, e.config, e.store) })
}

// Close stores what is under way, and closes every connection and the store.
func (e *Engine) Close() (err error) {
	e.closeOnce.Do(func() {
		e.runner.Close() // first, so that the hall hears of the games that its last commit ends
		e.locked(func() { e.closed = true })
		e.stop()
		<-e.ledger.stopped
		for m := range e.online { // nothing changes it any more
			m.session.conn.Close(Shutdown)
		}
		e.results.Close()
		e.background.Wait()
		if !e.guest {
			err = e.store.Close()
		}
	})
	return err
}

// Logger is the log that the engine was given.
func (e *Engine) Logger() *slog.Logger { return e.log }

// Healthy returns nil when the engine takes players and moves, or else why not.
func (e *Engine) Healthy() error {
	switch {
	case e.ctx.Err() != nil:
		return errClosed
	case e.ledger.failing.Load() || e.runner.Paused():
		return scheduler.ErrUnavailable
	}
	return nil
}

// probe finds out that a remote store is away even while nobody moves.
func (e *Engine) probe(games *scheduler.Scheduler) {
	for {
		select {
		case <-time.After(time.Second):
			games.Checkpoint()
		case <-e.ctx.Done():
			return
		}
	}
}

// Journal is the part of a store that games are written to and read from.
type Journal interface {
	Commit(clockMillis int64, writes []scheduler.Write) error
	Packed(gameID string) (record game.Record, origin int64, err error)
}

// NewScheduler starts room threads with the engine's rules, limits and host
// functions. tableOf gives the zero Table for a game that is closing.
func (e *Engine) NewScheduler(data Journal, clockMillis int64, tableOf func(gameID string) Table) *scheduler.Scheduler {
	return scheduler.New(scheduler.Config{
		Journal: journal{data, e.library}, Logger: e.log, Limits: e.config.Limits, Timing: e.config.Timing, ClockMillis: clockMillis,
		Call: func(ctx context.Context, gameID string, call game.Call) (json.RawMessage, error) {
			return e.serveCall(ctx, tableOf(gameID), call)
		},
	})
}

// journal is the store as the scheduler needs it.
type journal struct {
	Journal
	library *library
}

func (j journal) Load(gameID string) (stored scheduler.Stored, err error) {
	if stored.Record, stored.Origin, err = j.Packed(gameID); err == nil {
		stored.Rules, err = j.library.byHash(stored.Record.Header.Rules)
	}
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("%w: %w", scheduler.ErrUnreadable, err)
	}
	return stored, err
}

// Refusal is an error that is meant for the user, with a code for their client.
type Refusal = game.Refusal

// The codes of a Refusal, beside those of packages game and account.
const (
	CodeForbidden = "forbidden"
	CodeNotFound  = "not_found"
	CodeFull      = "full"
	// CodeConflict is for what cannot be done in the state that things are in.
	CodeConflict = "conflict"
)

var errClosed = &Refusal{Code: scheduler.ErrUnavailable.Code, Message: "the server is shutting down"}

func refuse(code, format string, args ...any) error {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}
