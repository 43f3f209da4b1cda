package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
)

// Table says which game something comes from.
type Table struct {
	RoomID, GameID string
	// Game is the name of the game's folder.
	Game string
	// Users holds a user's id for each seat in order, or "" for a bot.
	Users []string
}

func (p *play) table() Table {
	table := Table{RoomID: p.room.ID, GameID: p.id, Game: p.room.Game}
	for _, seat := range p.room.Seats {
		table.Users = append(table.Users, seat.UserID)
	}
	return table
}

// Call is one room:call. It is made at least once: after a crash it may be made
// again, with the same Key.
type Call struct {
	Table
	Key string
}

// Function serves room:call. Make one with Func.
type Function func(ctx context.Context, call Call, args json.RawMessage) (json.RawMessage, error)

// Func makes a Function whose arguments and result cross as JSON. An error's
// text goes to the rules.
func Func[Args, Out any](fn func(ctx context.Context, call Call, args Args) (Out, error)) Function {
	return func(ctx context.Context, call Call, raw json.RawMessage) (json.RawMessage, error) {
		var args Args
		// An empty Lua table is sent as a list, but stands for an empty object too.
		if err := json.Unmarshal(raw, &args); err != nil && string(raw) != "[]" {
			return nil, fmt.Errorf("the arguments do not fit: %w", err)
		}
		out, err := fn(ctx, call, args)
		if err != nil {
			return nil, err
		}
		return json.Marshal(out)
	}
}

func (e *Engine) tableOf(gameID string) (table Table) {
	e.locked(func() {
		if p := e.plays[gameID]; p != nil {
			table = p.table()
		}
	})
	return table
}

func (e *Engine) serveCall(ctx context.Context, table Table, call game.Call) (json.RawMessage, error) {
	fn := e.config.Functions[call.Name]
	if fn == nil {
		return nil, fmt.Errorf("there is no host function named %q", call.Name)
	}
	if table.GameID == "" { // the room or the engine is closing; no answer must be stored
		<-ctx.Done()
		return nil, ctx.Err()
	}
	result, err := fn(ctx, Call{table, call.Key}, call.Args)
	if limit := e.config.Limits.StepBytes; len(result) > limit {
		return nil, fmt.Errorf("the result is too large (the limit step-bytes is %d)", limit)
	}
	return result, err
}

// Wake ends a room:wait in a room's game, and says whether the rules were waiting
// for that name. It returns once the step is stored.
func (e *Engine) Wake(ctx context.Context, roomID, name string, data any) (bool, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return false, err
	}
	done := make(chan error, 1)
	err = e.update(func() error {
		r := e.rooms[roomID]
		if r == nil {
			return errNoSuchRoom
		}
		if p := r.play; p != nil {
			e.then(func() { p.running.Wake(name, encoded, func(err error) { done <- err }) })
		} else {
			done <- game.ErrStale
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	case <-e.ctx.Done():
		err = errClosed
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Code == game.CodeStale {
		return false, nil
	}
	return err == nil, err
}
