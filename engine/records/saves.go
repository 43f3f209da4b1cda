package records

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/saved"
)

// ForgetSaves takes what deleted users had saved out of the journals of their finished games. Only the keys
// on which a game's steps depended stay, as the other players keep its replay.
func (r *Records) ForgetSaves(ctx context.Context) (failures error) {
	copies := store.CopiedSavesIn(r.store)
	for last := (store.CopiedSave{}); ; {
		page, err := copies.After(last)
		if err != nil || len(page) == 0 {
			return cmp.Or(err, failures)
		}
		for _, last = range page {
			err := r.replays.Run(ctx, "", func(pause func() error) error {
				kept, err := r.usedSave(last, pause)
				if err := cmp.Or(pause(), err); err != nil { // a replay that was cut short proves nothing
					return err
				}
				return copies.Clear(last, kept)
			})
			if ctx.Err() != nil {
				return nil
			}
			failures = cmp.Or(failures, err)
		}
	}
}

// usedSave is empty for a game that does not replay in any case.
func (r *Records) usedSave(copied store.CopiedSave, pause func() error) (json.RawMessage, error) {
	nothing := json.RawMessage(saved.Empty)
	recorded, err := r.store.Game(copied.GameID)
	if err != nil || recorded.Attempts >= scheduler.MaxAttempts {
		return nothing, orIfMissing(err, nil)
	}
	recorded.Mask = nil // the digests are of the real names
	loaded, err := r.load(recorded, pause)
	if err == nil {
		loaded.Header, err = game.WithoutUnusedSaves(loaded.rules, loaded.Record, func(seat int) bool { return seat == copied.Seat }, loaded.config)
	}
	if _, diverged := errors.AsType[*game.Divergence](err); diverged || errors.Is(err, store.ErrDamaged) {
		return nothing, nil
	} else if err != nil {
		return nil, err
	}
	return loaded.Header.Saved[copied.Seat-1], nil
}
