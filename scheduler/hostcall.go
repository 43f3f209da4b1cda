package scheduler

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// dispatch makes host calls once the step that began them is committed.
func (r *Room) dispatch(calls []game.Call) {
	for _, call := range calls {
		if r.calls == nil {
			r.calls = map[string]bool{}
		}
		r.calls[call.Key] = true
		r.send(commitItem{after: func() { r.scheduler.background.Go(func() { r.call(call) }) }})
	}
}

func (r *Room) call(call game.Call) {
	s := r.scheduler
	timeout := s.config.Timing.CallTimeout
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	// The function gets a goroutine of its own, so that one which ignores ctx
	// holds up nothing.
	returned := make(chan game.Input, 1)
	go func() { returned <- call.Reply(s.invoke(ctx, r.id, call)) }()
	var in game.Input
	select {
	case in = <-returned:
	case <-ctx.Done():
		in = call.Reply(nil, fmt.Errorf("%s timed out after %v", call.Name, timeout))
	}
	if s.ctx.Err() != nil {
		return // the next start makes the call again
	}
	r.postToGame(nil, func() {
		delete(r.calls, call.Key)
		// After a rewrite, another call may have the same number, but not the same key.
		if slices.ContainsFunc(r.game.Calls(), func(open game.Call) bool { return open.Key == call.Key }) {
			r.accept(in, nil)
		}
	})
}

func (s *Scheduler) invoke(ctx context.Context, gameID string, call game.Call) (result json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.config.Logger.Error("a host function panicked", "function", call.Name, "error", cause)
			err = fmt.Errorf("%s failed", call.Name)
		}
	}()
	return s.config.Call(ctx, gameID, call)
}
