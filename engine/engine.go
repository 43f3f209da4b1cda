// Package engine is Moonhall without its sockets, as a Go program embeds it. It
// wires the packages below it together: a Front, a hall with its keeper, and a
// scheduler for the hall's games.
package engine

import (
	"errors"
	"sync"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Engine is a server that runs alone. It is safe for concurrent use.
type Engine struct {
	*Front
	*HeldHall
	runner    *runner
	closeOnce sync.Once
}

// Refusal is an error that is meant for the user, with a code for their client.
type Refusal = game.Refusal

// Open opens the store, loads the games and takes up the rooms that were there.
func Open(config Config) (*Engine, error) {
	data, err := store.Open(config.Data)
	if err != nil {
		return nil, err
	}
	e := &Engine{}
	if e.Front, err = OpenFront(config, data, func(userID string) error { return e.Recheck(userID) }); err != nil {
		return nil, err
	}
	e.HeldHall = e.NewHall(data)
	e.runner = newRunner(e.Front, e.Keeper)
	// A quiet server does not store its clock, so the store's reading may be old.
	e.clockOfGame = func(string) (int64, error) { return e.runner.games.Now(), nil }
	err = e.HeldHall.Start(e.runner)
	if err == nil {
		err = e.Front.Start(e.Stats().Rooms > 0)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Close stores what is under way, and closes every connection and the store.
func (e *Engine) Close() (err error) {
	e.closeOnce.Do(func() {
		e.runner.games.Close() // first, so that the hall hears of the games that its last commit ends
		e.HeldHall.Close()
		err = e.Front.Close()
	})
	return err
}

// Healthy returns nil when the engine takes players and moves, or else why not.
func (e *Engine) Healthy() error {
	err := e.Keeper.Healthy()
	if err == nil && e.runner.games.Paused() {
		return scheduler.ErrUnavailable
	}
	return err
}

// Stats returns the current load. Steps and commits count from the start.
func (e *Engine) Stats() wire.Stats { return WithSteps(e.Keeper.Stats(), e.runner.games, e.Healthy()) }

// WithSteps adds the figures of a scheduler, and the health of its node, to a hall's.
func WithSteps(stats wire.Stats, games *scheduler.Scheduler, health error) wire.Stats {
	run := games.Stats()
	stats.AwakeGames, stats.Steps, stats.Commits, stats.FailedCommits = run.AwakeRooms, run.Steps, run.Commits, run.FailedCommits
	stats.ThinkingBots, stats.WaitingBots, stats.BotCopyBytes, stats.DelayedRequests = run.ThinkingBots, run.WaitingBots, run.BotCopyBytes, run.DelayedRequests
	stats.Paused = health != nil
	return stats
}

// Nodes lists the nodes of a cluster, of which a server that runs alone has none.
func (*Engine) Nodes(store.Page) ([]wire.NodeStatus, error) { return []wire.NodeStatus{}, nil }
