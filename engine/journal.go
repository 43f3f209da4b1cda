package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// Journal is the part of a store that games are written to and read from.
type Journal interface {
	Commit(clockMillis int64, writes []scheduler.Write) error
	Packed(gameID string) (record game.Record, origin int64, err error)
}

// NewScheduler starts room threads with the front's rules, limits and host
// functions. tableOf gives the zero Table for a game that is closing.
func (f *Front) NewScheduler(data Journal, clockMillis int64, tableOf func(gameID string) Table) *scheduler.Scheduler {
	return scheduler.New(scheduler.Config{
		Journal: journal{data, f.library, store.VacationsIn(f.store)}, Logger: f.Logger(), Limits: f.config.Limits, Timing: f.config.Timing, ClockMillis: clockMillis,
		Strict: f.config.Dev,
		Call: func(ctx context.Context, gameID string, call game.Call) (json.RawMessage, error) {
			return f.serveCall(ctx, tableOf(gameID), call)
		},
	})
}

// journal is the store as the scheduler needs it.
type journal struct {
	Journal
	library   *library.Library
	vacations store.Vacations
}

func (j journal) Load(gameID string) (stored scheduler.Stored, err error) {
	stored.Record, stored.Origin, err = j.Packed(gameID)
	if err == nil {
		stored.Rules, err = j.library.ByHash(stored.Record.Header.Rules)
	}
	if err == nil && stored.Record.Header.TurnSeconds != 0 {
		stored.Vacations, stored.TurnsAsOf, err = j.vacations.InGame(gameID)
	}
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("%w: %w", scheduler.ErrUnreadable, err)
	}
	return stored, err
}
