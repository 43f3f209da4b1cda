package records

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var errNotYourGame = &game.Refusal{Code: wire.CodeNotFound, Message: "you have no seat in such a game"}

// Recap returns what a player's seat was sent after a game time, or after their own
// last move if that is later: the whole view until then, and each step since. The
// game may still be running.
func (r *Records) Recap(ctx context.Context, reader account.Caller, gameID string, sinceMillis int64) (gameName string, steps []json.RawMessage, err error) {
	seat, err := r.store.SeatIn(gameID, reader.ID)
	if err != nil {
		return "", nil, orIfMissing(err, errNotYourGame)
	}
	recorded, err := r.store.Game(gameID)
	if err != nil {
		return "", nil, err
	}
	if recorded.Attempts >= scheduler.MaxAttempts {
		return "", nil, errNoReplay
	}
	err = r.replays.Run(ctx, reader.ID, func(pause func() error) error {
		steps, err = r.recap(recorded, seat, sinceMillis, pause)
		return err
	})
	return recorded.Game, steps, r.explain(gameID, err)
}

func (r *Records) recap(recorded store.Game, seat int, sinceMillis int64, pause func() error) ([]json.RawMessage, error) {
	loaded, err := r.load(recorded, pause)
	if err != nil {
		return nil, err
	}
	seen := 0 // the last step that they saw
	for step, entry := range loaded.Entries {
		if entry.At <= sinceMillis || entry.Seat == seat && slices.Contains([]game.Kind{game.Answer, game.Pass, game.Act}, entry.Kind) {
			seen = step
		}
	}
	return loaded.frames(seat, pause, func(step int, g *game.Game) []byte {
		switch {
		case step < seen:
			return nil
		case step == seen:
			return g.Snapshot(viewerFor(seat, g), max(sinceMillis, g.Now())) // never the time of a step that was hidden from them
		}
		return loaded.frameFor(seat, step, g)
	})
}
