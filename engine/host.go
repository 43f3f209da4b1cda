package engine

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/game"
)

// Table says which game something comes from.
type Table = hall.Table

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

func (f *Front) serveCall(ctx context.Context, table Table, call game.Call) (json.RawMessage, error) {
	fn := f.config.Functions[call.Name]
	limit := f.config.Limits.StepBytes
	posted := fn == nil && f.webhooks.TakesCalls()
	if posted {
		fn = func(ctx context.Context, _ Call, _ json.RawMessage) (json.RawMessage, error) {
			return f.webhooks.Call(ctx, table, call, limit)
		}
	}
	if fn == nil {
		return nil, fmt.Errorf("there is no host function named %q", call.Name)
	}
	if table.GameID == "" { // the room or the engine is closing; no answer must be stored
		<-ctx.Done()
		return nil, ctx.Err()
	}
	result, err := fn(ctx, Call{table, call.Key}, call.Args)
	if err != nil {
		return nil, err
	}
	if err := checkResult(result, limit); err != nil {
		if posted {
			f.webhooks.LogFault(table, call, err)
		}
		return nil, err
	}
	return result, nil
}

func checkResult(result json.RawMessage, limit int) error {
	if len(result) > limit {
		return fmt.Errorf("the result is too large (the limit step-bytes is %d)", limit)
	}
	if _, err := game.ParseUsable(result); err != nil {
		return fmt.Errorf("the host's result cannot be used: %w", err)
	}
	return nil
}
